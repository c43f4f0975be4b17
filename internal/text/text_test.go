package text

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/targum-mt/targum/store/vocab"
)

func spaced(tokens []Token) string {
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.Text
	}
	return strings.Join(words, " ")
}

func TestSplit(t *testing.T) {
	for _, c := range [][3]string{
		{"en", `He said: "It's 3.5%, isn’t it?"`, `He said : " It 's 3.5 % , isn 't it ? "`},
		{"en-GB", "the workers' well-being - i.e. pay, etc., matters.", "the workers ' well @-@ being - i.e. pay , etc. , matters ."},
		{"fr", "M. Dupont n'a-t-il qu’un avis sur l' Europe\u00a0?", "M. Dupont n' a @-@ t @-@ il qu' un avis sur l' Europe ?"},
		{"fr", "Il dit 'non' à l'idée.", "Il dit ' non ' à l' idée ."},
		{"es", "¿Qué?\t¡No!", "¿ Qué ? ¡ No !"},
		{"en", "a ||| [X] <s>", "a | | | [ X ] < s >"},
		{"ja", "猫が2匹。", "猫 が 2 匹 。"},
		{"en", " \t ", ""},
	} {
		if got := spaced(Splitter{Language: c[0]}.Split(nil, c[1])); got != c[2] {
			t.Errorf("%q\n got %s\nwant %s", c[1], got, c[2])
		}
	}
	if got := spaced(Splitter{Tokenized: true}.Split(nil, " It's\ta\u00a0b  <s>, ")); got != "It's a\u00a0b <s>," {
		t.Errorf("tokenised text became %q", got)
	}
}

// learn surveys lines, and returns a function that takes a line to ids and back.
func learn(language string, lines ...string) func(line string) (truecased, restored string) {
	splitter, words := Splitter{Language: language}, vocab.NewBuilder()
	var survey Survey
	for _, line := range lines {
		var ids []uint32
		tokens := splitter.Split(nil, line)
		for _, t := range tokens {
			ids = append(ids, words.Add(t.Text))
		}
		survey.Observe(tokens, ids)
	}
	styles := survey.Styles(words.Words)
	return func(line string) (string, string) {
		var w Writer
		tokens := splitter.Split(nil, line)
		w.Reset(!StartsLower(tokens))
		for i, t := range tokens {
			id := words.ID(t.Text)
			if t.Initial {
				id = Truecase(t.Text, words, styles)
			}
			if id == vocab.Unknown {
				w.Copy(tokens, i)
				continue
			}
			tokens[i].Text = words.Words[id]
			w.Word([]byte(words.Words[id]), styles[id])
		}
		return spaced(tokens), string(w.Line)
	}
}

func TestCaseAndSpacingAreLearned(t *testing.T) {
	french := learn("fr", `Il voit l'eau de Paris ?`, `Paris, dit-il, "voit" la pierre (de Pierre) et Pierre.`)
	spanish := learn("es", "Dime, ¿qué es? No, no es.")
	for _, c := range []struct {
		roundTrip       func(string) (string, string)
		line, truecased string
	}{
		{french, `L'eau (de "Paris") voit-il Pierre ?`, `l' eau ( de " Paris " ) voit @-@ il Pierre ?`},
		{french, `Pierre dit. "La pierre", dit Zoé; il voit.`, `Pierre dit . " la pierre " , dit Zoé ; il voit .`},
		{french, "la pierre", "la pierre"},
		{spanish, "¿Qué es? No, ¿es?", "¿ qué es ? no , ¿ es ?"},
	} {
		if truecased, restored := c.roundTrip(c.line); truecased != c.truecased || restored != c.line {
			t.Errorf("%s\n became %s\n and then %s", c.line, truecased, restored)
		}
	}
}

func TestBreakPrefersSentenceEnds(t *testing.T) {
	for line, want := range map[string]int{"a b": 2, "a b c d . f , h i": 5, "a . c d e , g h i": 6, "a b c d e f g h i": 8} {
		if got := Break(Splitter{Tokenized: true}.Split(nil, line), 8); got != want {
			t.Errorf("%q breaks at %d, not %d", line, got, want)
		}
	}
}

func FuzzSplitLosesNothing(f *testing.F) {
	f.Add("l'a-b' \u0301 'x’s. e.g. 1,5 @-@ 猫")
	plain := strings.NewReplacer("’", "'")
	f.Fuzz(func(t *testing.T, line string) {
		for _, language := range []string{"en", "fr"} {
			var w Writer
			tokens := Splitter{Language: language}.Split(nil, line)
			for i := range tokens {
				w.Copy(tokens, i)
			}
			squeeze := func(s string) string { return plain.Replace(strings.Join(strings.Fields(s), "")) }
			if utf8.ValidString(line) && squeeze(string(w.Line)) != squeeze(line) {
				t.Errorf("%q became %q", line, w.Line)
			}
		}
	})
}

func BenchmarkSplit(b *testing.B) {
	const line = "Monsieur le Président, l'Union européenne doit-elle, selon vous, accepter ce règlement en 2001 ?"
	var tokens []Token
	b.SetBytes(int64(len(line)))
	for b.Loop() {
		tokens = Splitter{Language: "fr"}.Split(tokens, line)
	}
}
