package bitext

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/orisano/gosax"
)

// A piece is a run of text or an inline code, in a TMX or XLIFF segment.
type piece struct {
	span
	kind      pieceKind
	text      string // what a reader sees of it
	key       string // shared by a marker that opens and the one that closes it
	protected bool   // whether what it opens must not be translated
}

type pieceKind uint8

const (
	words pieceKind = iota
	standalone
	startTag // of an element such as <g>, which always nests
	endTag
	opener // such as <bpt>, whose closer may overlap others or lie in another segment
	closer
)

const maxPieces = 100_000

// inline reads the rest of the current element into pieces.
func (x *xmlScanner) inline(pieces []piece) []piece {
	for depth := len(x.open); x.within(depth); {
		if len(pieces) == maxPieces {
			x.fail(fmt.Sprintf("a segment has over %d codes and runs of text", maxPieces))
		}
		switch x.kind {
		case gosax.EventStart:
			pieces = append(pieces, x.code())
		case gosax.EventEnd:
			pieces = append(pieces, piece{span: x.span, kind: endTag})
		case gosax.EventText, gosax.EventCData:
			pieces = append(pieces, piece{span: x.span, text: x.characters()})
		}
	}
	return pieces
}

// breaksWords matches the type or native content of a code that stands for white space.
var breaksWords = regexp.MustCompile(`^(?:(?:xlf:|x-)?(?:lb|pb|cb|br|tab)|\s+|\\[nt]|\\(?:par|line|tab) ?)$|(?i)<(?:br|/?p|/?li|/?div|/?td)\b`)

// code reads an inline element: only its start tag if it holds text, and all of it if it holds native code.
func (x *xmlScanner) code() piece {
	p := piece{span: x.span, kind: standalone, protected: x.attribute("mtype") == "protected" || x.attribute("translate") == "no"}
	switch string(x.name()) {
	case "bpt", "bx", "sc", "sm":
		p.kind = opener
	case "ept", "ex", "ec", "em":
		p.kind = closer
	case "cp":
		r, err := strconv.ParseInt(x.attribute("hex"), 16, 32)
		if p.text = string(rune(r)); err != nil || r == 0 || !utf8.ValidRune(rune(r)) {
			p.text = ""
		}
	case "ph", "x", "it", "ut":
	default:
		if !x.empty {
			p.kind = startTag
			return p
		}
	}
	if p.kind != standalone {
		p.key = cmp.Or(x.attribute("startRef"), x.attribute("rid"), x.attribute("id"))
	}
	class, native := cmp.Or(x.attribute("subType"), x.attribute("ctype"), x.attribute("type")), ""
	for depth := len(x.open); x.within(depth); {
		if len(native) < 64 { // its start says what it is
			native += x.characters()
		}
	}
	if p.to = x.to; breaksWords.MatchString(class) || breaksWords.MatchString(native) {
		p.text = " "
	}
	return p
}

// plain is the text of pieces, without their codes.
func plain(pieces []piece) string {
	if len(pieces) == 1 {
		return pieces[0].text
	}
	var b strings.Builder
	for _, p := range pieces {
		b.WriteString(p.text)
	}
	return b.String()
}
