package metric

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The tokens, joined by spaces, are those of sacreBLEU 2.6.0.
var lines13a = []struct{ line, tokens string }{
	{"", ""},
	{"Hello, world!", "Hello , world !"},
	{"It's a well-known fact (isn't it?).", "It's a well-known fact ( isn't it ? ) ."},
	{"$1,234.50, or 3.5%.", "$ 1,234.50 , or 3.5 % ."},
	{"pages 10-12, -3 and 1--2", "pages 10 - 12 , -3 and 1 - -2"},
	{"1.,2", "1 . , 2"},
	{"a..b", "a . . b"},
	{"a..1 a...1 1..1 1...1", "a . .1 a . . . 1 1 . . 1 1 . . .1"},
	{".5 and 5.", ". 5 and 5 ."},
	{"&quot;a&quot; &amp;lt; &amp;quot; &apos;", `" a " < & quot ; & apos ;`},
	{"a<skipped>b hy-\nphen\nc", "ab hyphen c"},
	{"«été», 今日。 ٣.٤", "«été» , 今日。 ٣ . ٤"},
	{"a\u00a0b\u001cc\u0085d\u3000e\u200bf", "a b c d e\u200bf"},
}

func TestTokenize13a(t *testing.T) {
	for _, c := range lines13a {
		if got, want := Tokenize13a(c.line), strings.Fields(c.tokens); !slices.Equal(got, want) {
			t.Errorf("Tokenize13a(%q) = %q, want %q", c.line, got, want)
		}
	}
}

func TestSplitSpaces(t *testing.T) {
	got := SplitSpaces(" a,\tb\u00a0c\x1fd\u200be\x1b &amp;\r\n")
	if want := []string{"a,", "b", "c", "d\u200be\x1b", "&amp;"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// rules13a states 13a as substitutions, applied in order to a padded line.
var rules13a = []struct {
	pattern     *regexp.Regexp
	replacement string
}{
	{regexp.MustCompile(`<skipped>`), ""},
	{regexp.MustCompile(`-\n`), ""},
	{regexp.MustCompile(`&quot;`), `"`},
	{regexp.MustCompile(`&amp;`), "&"},
	{regexp.MustCompile(`&lt;`), "<"},
	{regexp.MustCompile(`&gt;`), ">"},
	{regexp.MustCompile(`[^[:^punct:]',.-]`), " $0 "},
	{regexp.MustCompile(`(\D)([.,])`), "$1 $2 "},
	{regexp.MustCompile(`([.,])(\D)`), " $1 $2"},
	{regexp.MustCompile(`(\d)-`), "$1 - "},
	{regexp.MustCompile(`[\t-\r\x1c-\x1f\x85\pZ]`), " "},
}

func FuzzTokenize13a(f *testing.F) {
	for _, c := range lines13a {
		f.Add(c.line)
	}
	f.Add("\xff.\xc2,1")
	f.Fuzz(func(t *testing.T, line string) {
		spaced := " " + line + " "
		for _, rule := range rules13a {
			spaced = rule.pattern.ReplaceAllString(spaced, rule.replacement)
		}
		if got, want := Tokenize13a(line), strings.Fields(spaced); !slices.Equal(got, want) {
			t.Errorf("Tokenize13a(%q) = %q, want %q", line, got, want)
		}
	})
}
