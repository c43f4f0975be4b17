package markup

import (
	"regexp"
	"strings"
)

// lookahead is how far, in bytes, the scanner looks for the end of a code span, a destination or BBCode.
const lookahead = 2000

const (
	textTagName    = `[\pL\d][\w:.-]*`
	textAttributes = `(?:[\s=](?:[^<>"']|"[^<"]*"|'[^<']*')*)?`
)

var (
	textTagPattern = regexp.MustCompile(`^<(?:` + textTagName + textAttributes + `|/` + textTagName + `\s*)>`)
	bbCodePattern  = regexp.MustCompile(`^(?:\[[A-Za-z]\w*(?:[= ][^\[\]\n]*)?\]|\[/[A-Za-z]\w*\])`)

	bbCodeTraits = byName(map[trait]string{
		breaksRun: "list quote table td th tr", untranslated: "code img", superscript: "sup", subscript: "sub",
	})
)

// tag reads what may be a tag of HTML or XML, or a numbered one.
func (s *textScanner) tag(at int) int {
	tag := textTagPattern.FindString(s.text[at:])
	if tag == "" {
		return at + 1
	}
	if !strings.HasSuffix(tag, "/>") {
		s.addTag(Span{at, at + len(tag)}, textTraits(tag))
	}
	return at + len(tag)
}

// textTraits are HTML's, less those of names such as link and button, which a message may give to any words.
func textTraits(tag string) trait {
	t := traits[tagName(tag)]
	if t&endsParagraph == 0 {
		t &^= breaksRun
	}
	if strings.Contains(tag, "translate") {
		t |= optOutTraits(tag)
	}
	return t
}

// bbCode reads a tag of BBCode, and returns its length, or 0.
// Only an end tag further on tells one from a word in brackets.
func (s *textScanner) bbCode(at int) int {
	tag := bbCodePattern.FindString(s.text[at:])
	if tag == "" || tag[1] != '/' && !hasEndTag(head(s.text[at:], lookahead), tagName(tag)) {
		return 0
	}
	s.addTag(Span{at, at + len(tag)}, bbCodeTraits[tagName(tag)])
	return len(tag)
}

func hasEndTag(text, name string) bool {
	for found := true; found; {
		_, text, found = strings.Cut(text, "[/")
		if strings.EqualFold(firstWord(text), name) {
			return true
		}
	}
	return false
}

func tagName(tag string) string {
	name := strings.TrimPrefix(tag[1:], "/")
	return name[:strings.IndexAny(name, htmlSpace+"=>]")]
}

func (s *textScanner) addTag(span Span, t trait) {
	tag := span.of(s.text)
	if tag[1] != '/' {
		s.push(opener{Span: span, kind: tag[0], name: tagName(tag), traits: t})
	} else if index := s.innermost(tag[0], tagName(tag)); index >= 0 {
		s.pair(index, span)
	}
}

// bidiLead is the first byte of every bidi control.
const bidiLead = "\xE2"

// bidiControl reads what may open or close an isolate, an embedding or an override.
func (s *textScanner) bidiControl(at int) {
	const isolate, embedding = "isolate", "embedding"
	control := firstRune(s.text[at:])
	span := Span{at, at + len("\u2066")}
	closeOne := func(name string) {
		if index := s.innermost(bidiLead[0], name); index >= 0 {
			s.pair(index, span)
		} else {
			s.add(span, objectNode, clings)
		}
	}
	switch control {
	case '\u2066', '\u2067', '\u2068':
		s.push(opener{Span: span, kind: bidiLead[0], name: isolate})
	case '\u202A', '\u202B', '\u202D', '\u202E':
		s.push(opener{Span: span, kind: bidiLead[0], name: embedding})
	case '\u2069':
		closeOne(isolate)
	case '\u202C':
		closeOne(embedding)
	}
}
