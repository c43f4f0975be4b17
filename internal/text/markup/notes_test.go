package markup

import (
	"slices"
	"testing"
	"unicode/utf8"
)

var knowsPets = Rules{IsWord: func(word string) bool {
	return slices.Contains([]string{"dog", "cat", "car", "pet", "carpet"}, word)
}}

var documentsWithinWords = map[string]string{
	"a 10<sup>3</sup> b":                              "B 10<sup>3</sup> A",
	"a H<sub>2</sub>o b":                              "B H<sub>2</sub>o A",
	"a x<sup>2</sup> b":                               "B x<sup>2</sup> A",
	"a <sup>14</sup>c b":                              "B <sup>14</sup>c A",
	"one<sup><a>1</a></sup><sup>2</sup> two":          "TWO ONE<sup><a>1</a></sup><sup>2</sup>",
	"one<a><sup>1</sup></a> two<a>[2]</a> three":      "THREE TWO<a>[2]</a> ONE<a><sup>1</sup></a>",
	"one two.<sup>[see this]</sup> three":             "TWO ONE.<sup>] THIS SEE [</sup> THREE",
	"<b>one two</b><sup>1</sup> three":                "THREE <b>TWO ONE</b><sup>1</sup>",
	"one <sup>1</sup> two":                            "TWO ONE <sup>1</sup>",
	"<sup>1</sup> One two":                            "<sup>1</sup> TWO ONE",
	"a <ruby>b c<rp>(<rt>d<rp>)</ruby> e":             "E <ruby>C B<rp>(<rt>d<rp>)</ruby> A",
	"a be<wbr>st 12<wbr>34":                           "12<wbr>34 BEST<wbr> A",
	"<i>Dog</i><i>Cat</i>":                            "<i>DOG</i><i>CAT</i>",
	"<i>dog</i><i>cat</i><i>12</i><i>34</i>":          "<i>DOG</i><i>CAT</i><i>12</i><i>34</i>",
	"a <i>car</i><i>pet</i>":                          "<i>CAR</i><i>PET</i> A",
	"a <b>H</b>ello":                                  "<b>HELLO</b> A",
	"<img> <i></i> One two":                           "<img> <i></i> TWO ONE",
	"one <a><svg></svg> Two three</a>":                "<a><svg></svg> THREE TWO</a> ONE",
	"One. <img>Two three":                             "ONE. <img>THREE TWO",
	"<img> is here":                                   "HERE IS <img>",
	`<p TITLE='a "b'>c <img alt=d src=e></p>`:         `<p TITLE='B " A'><img alt="D" src=e> C</p>`,
	`<input placeholder="a &quot;" value="b">`:        `<input placeholder="&quot; A" value="b">`,
	`<input type=submit value="a"><i aria-label=b>`:   `<input type=submit value="A"><i aria-label="B">`,
	`<meta name=description content="a b">`:           `<meta name=description content="B A">`,
	`<textarea placeholder="a">b</textarea>`:          `<textarea placeholder="A">b</textarea>`,
	`<p translate=no title="a"><img alt="b"></p>`:     `<p translate=no title="a"><img alt="b"></p>`,
	`<a href="/wiki/Red_car" title="A red car">b</a>`: `<a href="/wiki/Red_car" title="A red car">B</a>`,
	`<a href="/car" title="Sell car">b</a>`:           `<a href="/car" title="CAR SELL">B</a>`,
}

func TestHTMLWithinWordsAndTags(t *testing.T) {
	for document, want := range documentsWithinWords {
		if got := reversed(ParseHTML(document, knowsPets)); got != want {
			t.Errorf("%q gives %q, not %q", document, got, want)
		}
	}
}

func TestXMLWithinWords(t *testing.T) {
	const document = "<p><icon/> One<sup>1</sup> h<sub>2</sub>o <i>car</i><i>pet</i></p>"
	const want = "<p><icon/> <i>CAR</i><i>PET</i> h<sub>2</sub>o ONE<sup>1</sup></p>"
	if got := reversed(ParseXML(document, knowsPets)); got != want {
		t.Errorf("got %q", got)
	}
}

func FuzzWithinWords(f *testing.F) {
	for document := range documentsWithinWords {
		f.Add(document)
	}
	f.Fuzz(func(t *testing.T, document string) {
		for _, pieces := range [][]Piece{ParseHTML(document, knowsPets), ParseXML(document, knowsPets)} {
			checkPieces(t, document, pieces)
			if got := reversed(pieces); utf8.ValidString(document) && !utf8.ValidString(got) {
				t.Errorf("%q gives %q", document, got)
			}
		}
	})
}
