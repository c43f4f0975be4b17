// Package inline reads the inline codes of TMX and XLIFF segments, and carries them through translation as HTML.
package inline

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/orisano/gosax"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/xmlscan"
)

// A Piece is a run of text or an inline code, in a TMX or XLIFF segment.
type Piece struct {
	lines.Span
	Role      Role
	text      string // what a reader sees of it
	key       string // shared by a marker that opens and the one that closes it
	protected bool   // whether what it opens must not be translated
	released  bool   // whether what it opens is to be translated, even inside protected text
	frozen    bool   // whether it lies in protected text, or at its edge; Protection sets it
	fixed     bool   // whether it must keep its place among the codes
	segment   bool   // whether it is a <mrk mtype="seg">, whose mid is then its key
}

// A Role tells text from codes, and says how a code pairs with another.
type Role uint8

// The roles of a piece.
const (
	Words Role = iota
	Standalone
	startTag // of an element such as <g>, which always nests
	endTag
	opener // such as <bpt>, whose closer may overlap others or lie in another segment
	closer
)

const maxPieces = 100_000

// Read reads the rest of the current element into pieces.
func Read(x *xmlscan.Scanner, pieces []Piece) []Piece {
	for depth := x.Depth(); x.Within(depth); {
		if len(pieces) == maxPieces {
			x.Fail(fmt.Sprintf("a segment has over %d codes and runs of text", maxPieces))
		}
		switch x.Event {
		case gosax.EventStart:
			pieces = append(pieces, readCode(x))
		case gosax.EventEnd:
			pieces = append(pieces, Piece{Span: x.Span, Role: endTag})
		case gosax.EventText, gosax.EventCData:
			pieces = append(pieces, Piece{Span: x.Span, text: x.Characters()})
		}
	}
	return pieces
}

// breaksWords matches the type or native content of a code that stands for white space.
var breaksWords = regexp.MustCompile(`^(?:(?:xlf:|x-)?(?:lb|pb|cb|br|tab)|\s+|\\[nt]|\\(?:par|line|tab) ?)$|` +
	`(?i)<(?:br|/?p|/?li|/?div|/?td)\b`)

// readCode reads an inline element: only its start tag if it holds text, and all of it if it holds native code.
func readCode(x *xmlscan.Scanner) Piece {
	mtype, translate, reorder := x.Attribute("mtype"), x.Attribute("translate"), x.Attribute("canReorder")
	p := Piece{
		Span:      x.Span,
		Role:      Standalone,
		protected: mtype == "protected" || translate == "no",
		released:  translate == "yes",
		fixed:     reorder == "no" || reorder == "firstNo",
		segment:   mtype == "seg" && string(x.Name()) == "mrk",
	}
	if p.segment {
		p.key = x.Attribute("mid")
	}
	switch string(x.Name()) {
	case "bpt", "bx", "sc", "sm":
		p.Role = opener
	case "ept", "ex", "ec", "em":
		p.Role = closer
	case "cp":
		r, err := strconv.ParseInt(x.Attribute("hex"), 16, 32)
		p.text = string(rune(r))
		if err != nil || r == 0 || !utf8.ValidRune(rune(r)) {
			p.text = ""
		}
	case "ph", "x", "it", "ut":
	default:
		if mtype == "x-sdl-deleted" || x.Attribute("mq:tctype") == "del" { // a tracked deletion is no longer text
			skipElement(x)
			p.To = x.To
			return p
		}
		if !x.Empty {
			p.Role = startTag
			return p
		}
	}
	if p.Role != Standalone {
		p.key = cmp.Or(x.Attribute("startRef"), x.Attribute("rid"), x.Attribute("id"))
	}
	class, native := cmp.Or(x.Attribute("subType"), x.Attribute("ctype"), x.Attribute("type")), ""
	for depth := x.Depth(); x.Within(depth); {
		if len(native) < 64 { // its start says what it is
			native += x.Characters()
		}
	}
	p.To = x.To
	if breaksWords.MatchString(class) || breaksWords.MatchString(native) {
		p.text = " "
	}
	return p
}

func skipElement(x *xmlscan.Scanner) {
	for depth, within := x.Depth(), true; within; {
		within = x.Within(depth)
	}
}

// HasCodes reports whether there is anything but words.
func HasCodes(pieces []Piece) bool {
	return slices.ContainsFunc(pieces, func(p Piece) bool { return p.Role != Words })
}

// Plain is the text of pieces, without their codes.
func Plain(pieces []Piece) string {
	if len(pieces) == 1 {
		return pieces[0].text
	}
	var b strings.Builder
	for _, p := range pieces {
		b.WriteString(p.text)
	}
	return b.String()
}
