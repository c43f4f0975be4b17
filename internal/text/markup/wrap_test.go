package markup

import (
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/lines"
)

func TestJoinWrapped(t *testing.T) {
	// ~ is a line break that wraps a sentence.
	for _, c := range []string{
		"\nI like the~red car.\n\nIt is~new\n",
		"I like <b>the</b>~<i>red</i> car.",
		"The program could not find any of the files that you gave to~Tom.",
		"The program could not find any of the files that you named\nTry again.",
		"Fruit:\n- red apples\n- green pears\n1. plums",
		"red apples\ngreen pears",
		"Options\nthese are all.",
		"Usage: tool [OPTION] file\nor tool dir.",
		"The name  the size\nsome file  12.",
		"Could not open it\nreason: it is gone.",
	} {
		if got := JoinWrapped(strings.ReplaceAll(c, "~", "\n")).Text; got != strings.ReplaceAll(c, "~", " ") {
			t.Errorf("%q gives %q", c, got)
		}
	}
}

func TestRewrap(t *testing.T) {
	full := "  " + strings.Repeat("word ", 10) + "more"
	wrapped := JoinWrapped("It is\nshort.\n" + full + "\n  words.\n")
	if got, want := wrapped.Rewrap(wrapped.Text), "It is short.\n"+full+"\n  words.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWholeSentences(t *testing.T) {
	batches := []lines.Batch{{Lines: []string{"Dogs", "I like <b>the</b>"}}, {Lines: []string{"red car.", "cats"}}}
	var got []string
	for batch := range WholeSentences(slices.Values(batches)) {
		got = append(got, batch.Lines...)
	}
	if want := []string{"Dogs", "I like <b>the</b>\nred car.", "cats"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrappedLinesOutsideElements(t *testing.T) {
	got := Plains(ParseHTML("I like the\n<b>red</b> car.\nDogs\ncats", Rules{}))
	if want := []string{"I like the red car.\nDogs\ncats"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
