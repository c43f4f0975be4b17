package docx

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/targum-mt/targum/internal/format/inline"
	"github.com/targum-mt/targum/internal/format/lines"
)

type token = inline.Token[code]

// A code is what a token has besides text.
type code struct {
	pieces []piece
	style  string // the w:rPr element of text, or of the text in a pair of codes
	look   string // of text: its style without what a reader cannot see
	isMark bool   // whether it is a start or an end of a range, and has no partner in a pair
}

// A piece is XML that is copied.
type piece struct {
	lines.Span
	boxed []*Paragraph
	inRun bool
	style string // of its run
}

func (e *element) piece() piece { return piece{Span: e.Span, boxed: e.boxed} }

func coded(kind inline.TokenType, pieces ...piece) token {
	return token{Type: kind, Code: code{pieces: pieces}}
}

// merged makes one code of several tokens.
func merged(kind inline.TokenType, tokens []token) token {
	t := token{Type: kind}
	for _, each := range tokens {
		t.Code.pieces = append(t.Code.pieces, each.Code.pieces...)
	}
	return t
}

// A sequence gathers the tokens of sibling elements.
type sequence struct {
	*part
	out    []token
	starts []start // the innermost last
}

// A start is the first mark of a range or a field whose end has not come.
type start struct {
	at          int    // in the tokens
	key         string // of a range; "" for a field
	instruction []byte
	result      int // where a field's result starts in the tokens, or 0
}

// maxStarts is above Word's own limit on nested fields. Deeper ones stay in place.
const maxStarts = 64

func isRangeMark(name string) bool {
	kind := strings.TrimSuffix(strings.TrimSuffix(name, "Start"), "End")
	return kind == "bookmark" || kind == "perm" || strings.HasSuffix(kind, "Range")
}

func (p *part) tokens(elements []*element) []token {
	s := sequence{part: p}
	for _, e := range elements {
		switch {
		case e.name == "proofErr": // Word checks the new text afresh
		case e.name == "r":
			s.run(e)
		case isRangeMark(e.name):
			s.rangeMark(e)
		default:
			s.container(e)
		}
	}
	for _, unended := range s.starts {
		if unended.key == "" { // a field of several paragraphs, such as a table of contents
			s.fix(unended.at, max(unended.result, unended.at+1))
		}
	}
	return s.out
}

// fix keeps the objects among some tokens in their places.
func (s *sequence) fix(from, to int) {
	for i := from; i < to; i++ {
		if s.out[i].Type == inline.Object {
			s.out[i].Type = inline.Break
		}
	}
}

// wordsField matches the instruction of a field whose result is words of the sentence.
var wordsField = regexp.MustCompile(`(?i)^\s*(?:HYPERLINK|REF)\b`)

// computedControls are the properties of a content control whose text Word chooses itself.
var computedControls = []string{"dataBinding", "date", "dropDownList", "citation"}

// holder returns the element whose children are the words of e, or nil if e has none to translate.
func holder(e *element) *element {
	switch e.name {
	case "hyperlink", "ins", "moveTo", "smartTag", "customXml", "dir", "bdo":
		return e
	case "fldSimple":
		if wordsField.MatchString(e.value) {
			return e
		}
	case "sdt":
		isComputed := func(property *element) bool { return slices.Contains(computedControls, property.name) }
		if !slices.ContainsFunc(e.child("sdtPr").children, isComputed) {
			return e.child("sdtContent")
		}
	}
	return nil
}

func (s *sequence) container(e *element) {
	var inner []token
	var first, last piece
	if h := holder(e); h != nil {
		children := h.children
		first.Span = lines.Span{From: e.From, To: h.inner.From}
		last.Span = lines.Span{From: h.inner.To, To: e.To}
		if len(children) > 0 && children[0].name == h.name+"Pr" {
			first.To, children = children[0].To, children[1:]
		}
		inner = s.tokens(children)
	}
	if !inline.HasLetters(inner) {
		s.out = append(s.out, coded(s.typeOf(e), e.piece()))
		return
	}
	s.out = append(s.out, coded(inline.Open, first))
	s.out = append(s.out, inner...)
	s.out = append(s.out, coded(inline.Close, last))
}

// typeOf tells an element that is read as a word from a note's mark, a deletion or a floating drawing.
func (p *part) typeOf(e *element) inline.TokenType {
	floats := e.boxed != nil || e.name == "drawing" && strings.Contains(e.Of(p.content), ":anchor ")
	if floats || strings.HasSuffix(e.name, "Reference") || e.name == "del" || e.name == "moveFrom" {
		return inline.Attachment
	}
	return inline.Object
}

// symbolFont matches the fonts that draw letters as pictures.
var symbolFont = regexp.MustCompile(`^(?:Symbol|W(?:ing|eb)dings.*)$`)

// xmlBreaks are shown as spaces; a line break or a tab is an element.
var xmlBreaks = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ")

const noBreakHyphen = "\u2011"

func (s *sequence) run(r *element) {
	properties := r.child("rPr")
	style, look := properties.Of(s.content), s.look(properties)
	verbatim := codeStyle.MatchString(properties.child("rStyle").value) ||
		symbolFont.MatchString(properties.child("rFonts").value)
	for _, e := range r.children {
		p := piece{Span: e.Span, boxed: e.boxed, inRun: true, style: style}
		words := token{Code: code{pieces: []piece{p}, style: style, look: look}}
		switch e.name {
		case "rPr", "lastRenderedPageBreak", "softHyphen": // the last two were for the old words
		case "t":
			words.Text = xmlBreaks.Replace(e.value)
			if verbatim {
				words = coded(inline.Object, p)
			}
			s.out = append(s.out, words)
		case "noBreakHyphen":
			words.Text = noBreakHyphen
			s.out = append(s.out, words)
		case "tab", "ptab", "br", "cr", "footnoteRef", "endnoteRef", "annotationRef":
			s.out = append(s.out, coded(inline.Break, p))
		case "fldChar", "instrText":
			s.fieldPart(e, p)
		default:
			s.out = append(s.out, coded(s.typeOf(e), p))
		}
	}
}

// look leaves out the properties that Word changes as one types.
func (p *part) look(properties *element) string {
	var look strings.Builder
	for _, e := range properties.children {
		xml := e.Of(p.content)
		isHint := e.name == "rFonts" && strings.Count(xml, "=") == 1 && strings.Contains(xml, "hint=")
		if e.name != "lang" && e.name != "noProof" && !isHint {
			look.WriteString(xml)
		}
	}
	return look.String()
}

// fieldPart reads a mark or an instruction of a field. It stays in place unless the field ends among its siblings.
func (s *sequence) fieldPart(e *element, p piece) {
	s.out = append(s.out, coded(inline.Break, p))
	if e.name == "fldChar" && e.value == "begin" {
		if len(s.starts) >= maxStarts {
			s.starts = nil
		}
		s.starts = append(s.starts, start{at: len(s.out) - 1})
		return
	}
	for len(s.starts) > 0 && s.starts[len(s.starts)-1].key != "" {
		s.starts = s.starts[:len(s.starts)-1]
	}
	if len(s.starts) == 0 {
		return
	}
	field := &s.starts[len(s.starts)-1]
	switch {
	case e.name == "instrText":
		field.instruction = append(field.instruction, e.value...)
	case e.value == "separate":
		field.result = len(s.out)
	default:
		s.end(field.result, field.result > 0 && wordsField.Match(field.instruction))
	}
}

// rangeMark reads the start or the end of a bookmark, a comment's range or the like.
func (s *sequence) rangeMark(e *element) {
	mark := coded(inline.Attachment, e.piece())
	mark.Code.isMark = true
	s.out = append(s.out, mark)
	kind, starts := strings.CutSuffix(e.name, "Start")
	key := strings.TrimSuffix(kind, "End") + " " + e.value
	switch open := len(s.starts); {
	case starts && open < maxStarts:
		s.starts = append(s.starts, start{at: len(s.out) - 1, key: key})
	case !starts && open > 0 && s.starts[open-1].key == key:
		s.end(s.starts[open-1].at+1, true)
	}
}

// end joins the innermost start and the last token: as a pair around the words from index words on, or as one object.
func (s *sequence) end(words int, translatable bool) {
	first, last := s.starts[len(s.starts)-1], len(s.out)-1
	s.starts = s.starts[:len(s.starts)-1]
	if translatable && inline.HasLetters(s.out[words:]) {
		s.out[last] = merged(inline.Close, s.out[last:])
		s.out = slices.Replace(s.out, first.at, words, merged(inline.Open, s.out[first.at:words]))
		return
	}
	whole := merged(inline.Object, s.out[first.at:])
	if first.key != "" && last == words { // an empty range
		whole.Type, whole.Code.isMark = inline.Attachment, true
	}
	s.out = append(s.out[:first.at], whole)
}

// withWholeWords moves the marks of ranges out of words, where Word leaves one at the last edit.
func withWholeWords(tokens []token) (whole []token) {
	var waiting []token
	for _, t := range tokens {
		if t.Code.isMark {
			waiting = append(waiting, t)
			continue
		}
		if last := len(whole) - 1; waiting != nil && last >= 0 && whole[last].Type == inline.Text {
			rest := strings.TrimLeftFunc(t.Text, unicode.IsLetter)
			if rest != t.Text && strings.TrimRightFunc(whole[last].Text, unicode.IsLetter) != whole[last].Text {
				whole = append(whole, token{Text: strings.TrimSuffix(t.Text, rest), Code: t.Code})
				t.Text = rest
			}
		}
		if t.Type != inline.Text || t.Text != "" {
			whole = append(append(whole, waiting...), t)
			waiting = nil
		}
	}
	return append(whole, waiting...)
}

// styled returns the plainest style of a paragraph, and its tokens with a pair of codes around text that looks
// otherwise. Any other pair has a plainest style of its own, so that a link needs just one.
func styled(tokens []token) (out []token, style string) {
	tokens = withWholeWords(tokens)
	plainest := plainestCodes(tokens)
	enclosing := []code{plainest[-1]}
	for i, t := range tokens {
		switch t.Type {
		case inline.Open:
			enclosing = append(enclosing, plainest[i])
			t.Code.style = plainest[i].style
		case inline.Close:
			enclosing = enclosing[:len(enclosing)-1]
		}
		if t.Type != inline.Text || t.Code.look == enclosing[len(enclosing)-1].look {
			out = append(out, t)
			continue
		}
		if i > 0 && tokens[i-1].Type == inline.Text && tokens[i-1].Code.look == t.Code.look {
			out = out[:len(out)-1]
		} else {
			out = append(out, token{Type: inline.Open, Code: code{style: t.Code.style}})
		}
		out = append(out, t, token{Type: inline.Close})
	}
	return out, plainest[-1].style
}

// plainestCodes finds the words with the fewest properties in each pair, by its opener's index, and at -1 in none.
func plainestCodes(tokens []token) map[int]code {
	plainest, openers := map[int]code{}, []int{-1}
	for i, t := range tokens {
		opener := openers[len(openers)-1]
		switch {
		case t.Type == inline.Open:
			openers = append(openers, i)
		case t.Type == inline.Close:
			openers = openers[:len(openers)-1]
		case inline.HasLetters(tokens[i : i+1]):
			if best, found := plainest[opener]; !found || len(t.Code.look) < len(best.look) {
				plainest[opener] = t.Code
			}
		}
	}
	return plainest
}
