package markup

import (
	"slices"
	"strings"
	"testing"
)

func TestParseHTML(t *testing.T) {
	nest := func(depth int) string {
		return "a " + strings.Repeat("<b>", depth) + "b" + strings.Repeat("</b>", depth)
	}
	// The runs' Plain, joined by | and with @ for Object.
	for document, want := range map[string]string{
		"":                                    "",
		"I have a <b>red</b> <x-y>car</x-y>.": "I have a red car.",
		"<!DOCTYPE html><title>A <b></title><p>b<p>c": "A <b>|b|c",
		"Here.<br>There.<img src=a>":                  "Here.|There.@",
		"<p> - </p><p><img>&nbsp;</p>":                "",
		"a <code>b <i>c</i></code> d<!-- e -->.":      "a @ d@.",
		"a<!-- b > ":                                  "a",
		"a<script>x<y</script> <svg><g>b</g></svg>":   "a@ @",
		"a<pre>b</pre>c":                              "a|c",
		"<script src='a'/><p>b":                       "b",
		"a <i TRANSLATE=No>b<i>c</i>d</i> e":          "a @ e",
		"<p class='x notranslate'>a<div>b</div>":      "b",
		"<p class=notranslated>a":                     "a",
		"<li translate=no>a<ul><li>b</ul>c<li>d":      "d",
		"<table><tr translate=no><td>a<td>b<tr><td>c": "c",
		"<dl><dt translate=no>a<dd>b":                 "b",
		"<p>a <code>b</p>c":                           "a|c",
		"a <img translate=no> b":                      "a @ b",
		"a <a><img></a> <i></i>b&nbsp;c\uFFFC":        "a @ @b@c@",
		"a <b>b<br>c</b> d":                           "a|b|c|d",
		"a <b>b <i>c</b> d</i> e":                     "a|b|c|d|e",
		"<button>a</button><button>b</button>":        "a|b",
		"&lt;&eacute;&copy1 &#39s &no; & &fjlig;":     "<é©1 's &no; & fj",
		"<p>\n a\r\n  b\tc\n</p>":                     "a b c",
		"a\nb <i>c\nd</i>\n":                          "a\nb c d",
		"<name>a\nb":                                  "a\nb",
		"<a>\n a\n</a>":                               "a",
		"<a>a</a><a>b</a> <a>c</a>":                   "a|b c",
		"a <b c":                                      "a",
		nest(maxDepth):                                "a b",
		nest(maxDepth + 1):                            "a|b",
	} {
		var plains []string
		for _, piece := range ParseHTML(document, Rules{}) {
			if piece.Run != nil {
				plains = append(plains, strings.ReplaceAll(piece.Run.Plain, Object, "@"))
			}
		}
		if got := strings.Join(plains, "|"); got != want {
			t.Errorf("%q: got %q, want %q", document, got, want)
		}
	}
}

func TestSource(t *testing.T) {
	piece := ParseHTML("<p> A <b>caf&eacute;</b>\n  <img> z</p>", Rules{})[1]
	for plain, want := range map[string]string{
		"A": "A", "af": "af", "café": "caf&eacute;", "A c": "A <b>c", Object: "<img>", "z": "z", "": "",
	} {
		if got := piece.Run.Source(find(piece.Run.Plain, plain)).of(piece.Raw); got != want {
			t.Errorf("%q: got %q, want %q", plain, got, want)
		}
	}
}

func find(text, part string) Span {
	start := strings.Index(text, part)
	return Span{start, start + len(part)}
}

func TestSplitHTML(t *testing.T) {
	for document, want := range map[string][]string{
		"":                          nil,
		"\n":                        {""},
		"a\r\n\n<b>c</b>\r\n":       {"a", "", "<b>c</b>"},
		"<p>a\nb</p>\nc":            {"<p>a\nb</p>", "c"},
		"<html>\n<p>a\n<p>b\n":      {"<html>\n<p>a\n<p>b"},
		"<img\nsrc=a><!--\n-->\nb":  {"<img\nsrc=a><!--\n-->", "b"},
		"a<br>\na <name>\nb</i>\nc": {"a<br>", "a <name>", "b</i>", "c"},
	} {
		if got := SplitHTML(document); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", document, got, want)
		}
	}
}

func FuzzHTML(f *testing.F) {
	f.Add("<p>A <a href='x'>b <i>c</i><img></a> &amp; <code>d</code>&nbsp;e\n<li translate=no>f<li>g", uint64(1))
	f.Add("<b> a</b><i>b</i> <u>c<!-- d --></b></u>\uFFFC<title>&#39</title><e", uint64(2))
	f.Add("<img alt='a b' title=c> D<sub>2</sub>e<sup>3</sup> foot<a>[1]</a> <ruby>f<rt>g</ruby>h<wbr>i", uint64(3))
	f.Fuzz(func(t *testing.T, document string, seed uint64) {
		var whole strings.Builder
		for _, piece := range ParseHTML(document, Rules{}) {
			whole.WriteString(piece.Raw)
			if piece.Run == nil {
				continue
			}
			translation, words, phrases := scramble(seeded(seed), piece.Run.Plain)
			got := piece.Run.Render(translation, words, phrases, nil)
			for _, link := range words {
				if piece.Run.Source(link.Source).of(piece.Raw) == "" || got.Target(link.Target).of(got.Text) == "" {
					t.Errorf("link %v maps to nothing", link)
				}
			}
		}
		if whole.String() != document {
			t.Errorf("pieces make %q", whole.String())
		}
		SplitHTML(document)
		_, _, _ = ParseMoses(document)
	})
}
