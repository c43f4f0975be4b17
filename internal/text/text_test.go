package text

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/targum-mt/targum/store/vocab"
)

func spaced(tokens []Token) string {
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.Form()
	}
	return strings.Join(words, " ")
}

func TestSplit(t *testing.T) {
	for _, c := range [][3]string{
		{"en", `He said: "It's 3.5%, isn’t it?"`, `He said : " It 's @number@ % , isn 't it ? "`},
		{"en-GB", "the workers' well-being - i.e. pay, etc., matters.",
			"the workers ' well @-@ being - i.e. pay , etc. , matters ."},
		{"fr", "M. Dupont n'a-t-il qu’un avis sur l' Europe\u00a0?",
			"M. Dupont n' a @-@ t @-@ il qu' un avis sur l' Europe ?"},
		{"fr", "Il dit 'non' à l'idée.", `Il dit " non " à l' idée .`},
		{"es", "¿Qué?\t¡No!", "¿ Qué ? ¡ No !"},
		{"en", "a ||| [X] <s>", "a @placeholder@ [ X ] @placeholder@"},
		{"ja", "猫が2匹。", "猫 が 2 匹 。"},
		{"en", " \t ", ""},
		{"en", "“inter\u00adesting” cafe\u0301\u2009क्या", `" interesting " café क्या`},
		{"en", "Mr. Smith has 1 car, since 1999.", "Mr. Smith has 1 car , since @year@ ."},
		{"es", "-Mí casa, 20%-30%", "- Mí casa , @number@ % - @number@ %"},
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
			ids = append(ids, words.Add(t.Form()))
		}
		survey.Observe(line, tokens, ids)
	}
	styles := survey.Styles(words.Words)
	return func(line string) (string, string) {
		var w Writer
		tokens := splitter.Split(nil, line)
		for i := range tokens {
			if t := &tokens[i]; t.Opens {
				w.Begin("", " "[:min(i, 1)], Setting{Capitalize: !StartsLower(tokens[i:])})
			}
			id := Lookup(&tokens[i], words, styles)
			if t := &tokens[i]; t.Quote != 0 {
				w.Quote(t.Text, t.Quote&Closing != 0)
			} else if id == vocab.Unknown {
				w.Copy(tokens[i].Spelling(line), tokens, i, Lower)
			} else {
				tokens[i].Text = words.Words[id]
				w.Word([]byte(words.Words[id]), styles[id], Lower)
			}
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
	for line, want := range map[string]int{
		"a b": 2, "a b c d . f , h i": 5, "a . c d e , g h i": 6, "a b c d e f g h i": 8,
	} {
		if got := Break(Splitter{Tokenized: true}.Split(nil, line), 8); got != want {
			t.Errorf("%q breaks at %d, not %d", line, got, want)
		}
	}
}

func TestItemsAreWholeTokens(t *testing.T) {
	for kind, items := range map[Item][]string{
		Placeholder: {
			"%s", "%-10.3lf", "%1$s", "%(n)d", "%%", "%<PRIu64>", "%.*s", "%1", "%HOME%",
			"%user_name%", "$t(menu.open)", "%{x}", "%s/%s.txt", "{}",
			"{0:>3}", "{{ user.name }}",
			"{n, plural, one {# a} other {# b}}", "${HOME}", "$HOME", "#{x}", "[X12X]", "[[a b]]", `<a href="x y">`,
			"</b>", "&amp;", `\n`, "--dry-run", ".gitignore", ":name", "@ana", "`a b`", "|||",
		},
		Address: {
			"https://example.org/a_(b)?c=1&d=é#e", "www.example.org", "example.org/a", "ana.diaz+x@mail.example.org",
			"/var/log/app.log", "~/.ssh/", "../a", `C:\Users\a.txt`, "src/main.go",
		},
		Number: {"417,350.25", "18:45", "2026-03-07", "20 000", "-5", "$5", "1/2", "٣٤"},
		Identifier: {"MBps", "PostgreSQL", "BE0123888456", "snake_case", "app.log", "v1.2.3", "A5-0123/2000",
			"COVID-19", "__init__"},
		Emoji: {"😆", "👨‍👩‍👧", "🇫🇷", "❤️", "👍🏽👍"},
	} {
		for _, item := range items {
			for _, around := range [][2]string{{"See ", " now"}, {"(", ")"}, {"See ", "."}, {"見て", "。"}} {
				tokens := Splitter{Language: "en"}.Split(nil, around[0]+item+around[1])
				if got := tokens[len(tokens)-2]; got.Text != item || got.Item != kind {
					t.Errorf("%s%s%s: item %q of kind %d", around[0], item, around[1], got.Text, got.Item)
				}
			}
		}
	}
}

func TestSentences(t *testing.T) {
	for _, want := range []string{
		"It is Mr. J. Smith, i.e. No. 5.¦ He left!¦ “Why?” she said.",
		`He said "Go."¦ (It was 1999.)¦ 3 left... and so on.`,
		"Name¦\tI like dogs¦\u2028yes¦   and  no", "猫です。¦「犬？」¦はい", "1.¦ Open it.¦ ¿Qué?", "•¦ Good.¦ 😆¦ See you¦ 😆",
		"Go.¦\uFFFC is good.¦\uFFFC",
	} {
		line, got, from := strings.ReplaceAll(want, "¦", ""), []string{}, 0
		for _, sentence := range Sentences(Splitter{Language: "en"}.Split(nil, line)) {
			got, from = append(got, line[from:sentence[len(sentence)-1].End]), sentence[len(sentence)-1].End
		}
		if strings.Join(got, "¦") != want {
			t.Errorf(" got %s\nwant %s", strings.Join(got, "¦"), want)
		}
	}
}

func FuzzTokensTileTheLine(f *testing.F) {
	f.Add("l'a-b' \u0301 'x’s. e.g. 1,5 @-@ 猫 %s-{a} a@b.c _Open A5-20 000 20 000-3a")
	f.Fuzz(func(t *testing.T, line string) {
		if !utf8.ValidString(line) {
			return
		}
		for _, language := range []string{"en", "fr"} {
			end := 0
			for _, token := range append(Splitter{Language: language}.Split(nil, line), Token{Text: ".",
				Start: len(line)}) {
				lost := strings.ContainsFunc(
					line[end:token.Start],
					func(r rune) bool { return !isSpace(r) && !unicode.Is(unicode.Cf, r) },
				)
				if end = token.End; lost || token.Text == "" ||
					(token.Item == Identifier || token.Item <= Small) && strings.ContainsAny(token.Text, " \t\n\x00") ||
					token.Item != NoItem && token.Text != line[token.Start:end] {
					t.Fatalf("%q: something is lost at %+v", line, token)
				}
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
