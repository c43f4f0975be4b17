package markup

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// reverse is a translator that turns each sentence around and writes it in capitals.
func reverse(plain string) (translation string, links []Link) {
	var out strings.Builder
	write := func(source Span) {
		word := strings.ToUpper(source.of(plain))
		if out.Len() > 0 && word != "." {
			out.WriteByte(' ')
		}
		links = append(links, Link{source, Span{out.Len(), out.Len() + len(word)}})
		out.WriteString(word)
	}
	for tokens := tokenSpans(plain); len(tokens) > 0; {
		n := slices.IndexFunc(tokens, func(s Span) bool { return s.of(plain) == "." })
		if n < 0 {
			n = len(tokens)
		}
		for _, token := range slices.Backward(tokens[:n]) {
			write(token)
		}
		if n < len(tokens) {
			write(tokens[n])
			n++
		}
		tokens = tokens[n:]
	}
	return out.String(), links
}

// reversed translates pieces as the decoder does, by reverse.
func reversed(pieces []Piece) string {
	var out strings.Builder
	for _, piece := range pieces {
		if piece.Run == nil {
			out.WriteString(piece.Raw)
			continue
		}
		var insets []string
		for _, inset := range piece.Run.Insets {
			insets = append(insets, reversed(inset.Pieces))
		}
		translation, links := reverse(piece.Run.Plain)
		rendering := piece.Run.Render(translation, links, links, insets)
		if rendering.IsSound() || piece.Run.Pinned() == nil {
			out.WriteString(rendering.Text)
		} else {
			out.WriteString(reversed(piece.Run.Pinned()))
		}
	}
	return out.String()
}

var markedTexts = map[string]string{
	"a **b** *c* __d__ _e_ ~~f~~":            "~~F~~ _E_ __D__ *C* **B** A",
	"a ***b*** **c *d***":                    "***D* C** ***B*** A",
	"***a** b* c":                            "C *B **A***",
	"**H**ello un**believ**able":             "**UNBELIEVABLE** **HELLO**",
	"## a b\n> - [ ] c d\n  12. e f":         "## B A\n> - [ ] D C\n  12. F E",
	`a [b c](d_(e) "f g") [h][1] [i j][]`:    `[J I][] [H][1] [C B](d_(e) "G F") A`,
	"[1]: https://a.org/b\n[^1]: a b":        "[1]: https://a.org/b\n[^1]: B A",
	"![a b](c.png) De f":                     "![B A](c.png) F DE",
	"a [![b c](d)](e) f":                     "F [![C B](d)](e) A",
	"a[^1] b.[^2]":                           "B A[^1].[^2]",
	"a <b>b</b> <0>c</0> <x:y z='>'>d</x:y>": "<x:y z='>'>D</x:y> <0>C</0> <b>B</b> A",
	"a [b][I]b[/i][/b] [url=c]d[/url]":       "[url=c]D[/url] [b][I]B[/i][/b] A",
	"<p>a b</p><p>c & d</p>":                 "<p>B A</p><p>D & C</p>",
	"a \u2068b\u2069 \u202Bc d\u202C":        "\u202BD C\u202C \u2068B\u2069 A",
	"a\u2069 b":                              "B A\u2069",
	`a <a href="%s">b</a> [c](%s)`:           `A <a href="%s">B</a> [C](%s)`,
	`a <a href="%s">b</a> [c](d)`:            `[C](d) <a href="%s">B</a> A`,

	"a {n, plural, offset:1 =0 {} other {# *b*}} c":        "C {n, plural, offset:1 =0 {} other {*B* #}} A",
	"{g,select,x{a {n,selectordinal,one{b #}}}other{c d}}": "{g,select,x{{n,selectordinal,one{# B}} A}other{D C}}",
	"{n, plural, other {a '{b}' c''d}}":                    "{n, plural, other {D '' C '{b}' A}}",
	"{n, plural, other {'a}}":                              "{n, plural, other {A ''}}",
}

func TestMarksInText(t *testing.T) {
	for text, want := range markedTexts {
		if got := reversed(ParseText(text, Rules{})); got != want {
			t.Errorf("%q gives %q, not %q", text, got, want)
		}
	}
}

func TestWithoutMarks(t *testing.T) {
	for line, want := range map[string]string{
		"## A **red** [car](a) <b>here": "A red car <b>here",
		"Type <code>a *b*</code> now":   "Type " + Object + " now",
		"- ":                            "- ",
	} {
		if got := WithoutMarks(line); got != want {
			t.Errorf("%q gives %q, not %q", line, got, want)
		}
	}
}

var unmarkedTexts = []string{
	"", "I have a red car.", "It’s “fine” — really…", "2 * 3 * 4", "2*3*4", "2**3**4", "*.txt and *.md", "(*.a;*.b)",
	"/usr/*/lib/*", "char *a, *b", "f(*args, **kwargs)", "/* a */", "%*d and %.*s", "*** Error ***", `\*a\*`, "`*a*`",
	"__init__", "__FILE__", "__foo__()", "snake_case_name", "_a_b_", "_Open _File", "~/a and ~/b", "a < b > c", "<b>a",
	"a</b>", "<br/>", "<b>a</i>", "[OK]", "[OK][Cancel]", "[-a][-b]", "a[i][j]", "a[i](x)", "[1][2]", "[b]a",
	"#1 a", "-5 a", "1.5 a",
	"{a} {*b*} {n, number}", "{n, plural, one a}", "[Note]: done.", "[a-z]([0-9]|b)", "[a:][b]",
}

func TestWhatOnlyLooksLikeMarksIsText(t *testing.T) {
	for _, text := range unmarkedTexts {
		if pieces := ParseText(text, Rules{}); pieces != nil {
			t.Errorf("%q has the runs %q", text, Plains(pieces))
		}
	}
}

// checkPieces fails unless the pieces make up the text, as those of each inset do its span.
func checkPieces(t *testing.T, text string, pieces []Piece) {
	t.Helper()
	var whole strings.Builder
	for _, piece := range pieces {
		whole.WriteString(piece.Raw)
		if piece.Run == nil {
			continue
		}
		for _, inset := range piece.Run.Insets {
			checkPieces(t, inset.of(piece.Raw), inset.Pieces)
		}
		if pinned := piece.Run.Pinned(); pinned != nil {
			checkPieces(t, piece.Raw, pinned)
		}
	}
	if whole.String() != text {
		t.Errorf("the pieces of %q make %q", text, whole.String())
	}
}

func FuzzText(f *testing.F) {
	for text := range markedTexts {
		f.Add(text)
	}
	for _, text := range unmarkedTexts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		pieces := ParseText(text, Rules{})
		if pieces == nil || !utf8.ValidString(text) {
			return
		}
		checkPieces(t, text, pieces)
		got := reversed(pieces)
		for _, mark := range "*_~[]<>{}#%\u2068\u2069" {
			if strings.Count(got, string(mark)) != strings.Count(text, string(mark)) {
				t.Errorf("%q gives %q", text, got)
			}
		}
	})
}
