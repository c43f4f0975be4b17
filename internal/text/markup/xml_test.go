package markup

import (
	"encoding/xml"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func plains(pieces []Piece) (runs []string) {
	for _, piece := range pieces {
		if piece.Run != nil {
			runs = append(runs, strings.ReplaceAll(piece.Run.Plain, Object, "@"))
		}
	}
	return runs
}

func TestParseXML(t *testing.T) {
	const items = "<item>Open it</item><item>Close it</item>"
	item, x := []string{"item"}, []string{"x"}
	for _, c := range []struct {
		document string
		rules    Rules
		want     []string
	}{
		{items, Rules{}, []string{"Open it", "Close it"}},
		{items, Rules{NoOutline: true}, []string{"Open it Close it"}},
		{items, Rules{NonSplitting: item}, []string{"Open it Close it"}},
		{items, Rules{NoOutline: true, Splitting: item}, []string{"Open it", "Close it"}},
		{"<p>a <item>b</item> c<br/>d</p>", Rules{Splitting: []string{"item", "br"}}, []string{"a", "b", "c", "d"}},
		{"Press <a><b>H</b>ere</a> now", Rules{}, []string{"Press Here now"}},
		{"<r><link>a</link><title>b <i>c</i></title><code>d</code></r>", Rules{}, []string{"a", "b c", "d"}},
		{`a <x id="1"></x><x id="2"></x> b <x>c</x> <X>d</X>`, Rules{Ignored: x}, []string{"a @@ b @ d"}},
		{`<n:p>a <n:x>b</n:x> <n:y its:translate="no">c</n:y></n:p>`, Rules{Ignored: x}, []string{"a @ @"}},
		{"<d><![CDATA[a > b &amp; <c>]]></d><d>e</d>", Rules{}, []string{"a > b &amp; <c>", "e"}},
		{`<?xml version="1.1"?><!DOCTYPE a [<!ENTITY e "b>c">]><a t=">">d<?p e>f?><!-- <g> --></a>`,
			Rules{}, []string{"d@@"}},
		{"a &lt;&#233;&#x41;&apos; &name;&#10; & 1 < 2", Rules{}, []string{"a <éA' @@ & 1 < 2"}},
		{"<p>a\n  b.\nc</p>", Rules{}, []string{"a\n  b.\nc"}},
		{"<p>a\n  b.\nc</p>", Rules{LineBreaks: Soft}, []string{"a b.\nc"}},
		{"a <![CDATA[b", Rules{}, []string{"a"}},
	} {
		if got := plains(ParseXML(c.document, c.rules)); !slices.Equal(got, c.want) {
			t.Errorf("%s with %+v: got %q, want %q", c.document, c.rules, got, c.want)
		}
	}
}

func TestRulesInHTML(t *testing.T) {
	rules := Rules{Splitting: []string{"B"}, NonSplitting: []string{"div"}, LineBreaks: Hard}
	got := plains(ParseHTML("<div>a\nb </div><div>c</div><b>d</b>", rules))
	if want := []string{"a\nb c", "d"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRenderCDATA(t *testing.T) {
	run := ParseXML("<![CDATA[a > b]]>", Rules{})[0].Run
	if got := run.Render("x < & ]]> y", nil, nil, nil).Text; got != "<![CDATA[x < & ]]]]><![CDATA[> y]]>" {
		t.Errorf("got %q", got)
	}
}

func TestUnwrap(t *testing.T) {
	if got := Unwrap("\na\r\n b.\nc\n\nd\n"); got != "\na b.\nc\n\nd\n" {
		t.Errorf("got %q", got)
	}
}

// directive matches what encoding/xml accepts within an element, though XML does not.
var directive = regexp.MustCompile(`<![^-\[]`)

func isWellFormed(fragment string) bool {
	if directive.MatchString(fragment) {
		return false
	}
	var whole struct {
		End *struct{} `xml:"the-end"`
	}
	return xml.Unmarshal([]byte("<whole>"+fragment+"<the-end/></whole>"), &whole) == nil && whole.End != nil
}

func FuzzXMLStaysWellFormed(f *testing.F) {
	for seed := range uint64(30) {
		f.Add("<a>b ]] <![CDATA[c > ] ] d & <e>]]> &lt; <f g='>'>h <i/> ]</f>&gt;<?j k?></a><a><!--l--> m</a>", seed)
	}
	f.Fuzz(func(t *testing.T, document string, seed uint64) {
		var raw, out strings.Builder
		for _, piece := range ParseXML(document, Rules{NoOutline: seed%2 == 0}) {
			raw.WriteString(piece.Raw)
			if piece.Run != nil {
				translation, words, phrases := scramble(seeded(seed), piece.Run.Plain)
				piece.Raw = piece.Run.Render(translation, words, phrases, nil).Text
			}
			out.WriteString(piece.Raw)
		}
		if raw.String() != document {
			t.Errorf("the pieces make %q", raw.String())
		}
		if isWellFormed(document) && !isWellFormed(out.String()) {
			t.Errorf("%q is malformed", out.String())
		}
	})
}
