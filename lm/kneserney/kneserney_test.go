package kneserney

import (
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/vocab"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const clean = "b a a\na <s> b a\n"

func TestWordsAreNumberedByFrequency(t *testing.T) {
	listing := must(Estimate(strings.NewReader(clean), Options{}))
	if got := listing.Words[vocab.Reserved:]; !slices.Equal(got, []string{"a", "b", "<s>"}) {
		t.Errorf("the words are %q", got)
	}
	if len(listing.Grams) != DefaultOrder {
		t.Errorf("the order is %d", len(listing.Grams))
	}
}

func TestACompressedUntidyFileGivesTheSameModel(t *testing.T) {
	file := must(os.Create(filepath.Join(t.TempDir(), "text.gz")))
	compressed := gzip.NewWriter(file)
	must(fmt.Fprint(compressed, "\ufeffb  a a\r\n\r\na <s>\tb a"))
	must(0, errors.Join(compressed.Close(), file.Close()))

	file = must(os.Open(file.Name()))
	got := must(Estimate(file, Options{}))
	must(0, file.Close())
	if want := must(Estimate(strings.NewReader(clean), Options{})); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, not %v", got, want)
	}
}

func TestAModelSurvivesSavingAndARPA(t *testing.T) {
	built := must(must(Estimate(strings.NewReader(clean), Options{Order: 3})).Build(lm.Exact))
	path := filepath.Join(t.TempDir(), "lm.tgm")
	must(0, built.Save(path))
	saved := must(lm.Open(path))
	var arpa strings.Builder
	must(0, saved.Listing().WriteARPA(&arpa))
	read := must(must(lm.ReadARPA(strings.NewReader(arpa.String()))).Build(lm.Exact))

	sentence := []string{"a", "<s>", "new", "b", "a"}
	got, want := fmt.Sprintf("%.4v", read.Score(sentence)), fmt.Sprintf("%.4v", built.Score(sentence))
	if got != want || read.Score(sentence).Unknown != 1 {
		t.Errorf("it scores %s, not %s", got, want)
	}
	must(0, errors.Join(built.Close(), saved.Close()))
}

func TestBadInputIsNamed(t *testing.T) {
	for _, c := range []struct {
		text    string
		options Options
		want    string
	}{
		{" \n", Options{}, "input: it holds no text"},
		{"a\n\xff\n", Options{}, "input:2: invalid UTF-8"},
		{clean, Options{Order: 9}, "the order is 9"},
		{clean, Options{Prune: []int{0, 2, 1}}, "never fall"},
		{clean, Options{Order: 1, Prune: []int{0, 1}}, "too many"},
	} {
		_, err := Estimate(strings.NewReader(c.text), c.options)
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("want %s, got %v", c.want, err)
		}
	}
}
