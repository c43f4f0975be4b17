package inline

import (
	"slices"

	"github.com/targum-mt/targum/internal/format/lines"
)

// A Protection follows the marks that forbid or allow translation through the texts of a unit.
// The mark that opened last decides, and <sm> may stay open from one segment into the next.
type Protection struct {
	Default bool // whether text under no mark is protected

	open  []*mark
	byKey map[string]*mark
}

type mark struct{ protects, closed bool }

// Apply notes in each piece of the unit's next text whether it is protected.
func (p *Protection) Apply(pieces []Piece) {
	var elements []*mark // nil for one that says nothing
	for i, piece := range pieces {
		before := p.protects()
		var closing *mark
		switch piece.Role {
		case startTag:
			elements = append(elements, p.enter(piece))
		case opener:
			if p.byKey == nil {
				p.byKey = map[string]*mark{}
			}
			p.byKey[piece.key] = p.enter(piece)
		case endTag:
			last := len(elements) - 1
			closing, elements = elements[last], elements[:last]
		case closer:
			closing = p.byKey[piece.key]
		}
		if closing != nil {
			closing.closed = true
		}
		pieces[i].frozen = before || p.protects()
	}
}

func (p *Protection) enter(piece Piece) *mark {
	if !piece.protected && !piece.released {
		return nil
	}
	m := &mark{protects: piece.protected}
	p.open = append(p.open, m)
	return m
}

func (p *Protection) protects() bool {
	for ; len(p.open) > 0; p.open = p.open[:len(p.open)-1] {
		if last := p.open[len(p.open)-1]; !last.closed {
			return last.protects
		}
	}
	return p.Default
}

// Translatable reports whether any words are not protected.
func Translatable(pieces []Piece) bool {
	return slices.ContainsFunc(pieces, func(p Piece) bool {
		return p.Role == Words && !p.frozen && !lines.Blank(p.text)
	})
}
