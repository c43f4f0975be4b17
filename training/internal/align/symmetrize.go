package align

import (
	"fmt"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/kernel/reuse"
)

// A Symmetrization merges the links of the two directions (Koehn et al. 2003).
// The zero value is grow-diag-final-and.
type Symmetrization struct {
	base  base
	final final
}

type base int

const (
	growDiagonal base = iota // from the intersection, add neighbouring links of the union
	grow                     // likewise, but not diagonal neighbours
	intersection
	union
	forward // one direction alone: each target word has at most one link
	reverse // the other direction alone: each source word has at most one link
)

type final int

const (
	finalAnd final = iota // then add the links of the union whose words are both unlinked
	finalOr               // then add those of which at least one word is unlinked
	noFinal
)

var (
	baseNames = []string{
		growDiagonal: "grow-diag", grow: "grow", intersection: "intersection", union: "union",
		forward: "forward", reverse: "reverse",
	}
	finalNames = []string{finalAnd: "-final-and", finalOr: "-final", noFinal: ""}
)

func (s Symmetrization) String() string { return baseNames[s.base] + finalNames[s.final] }

// Set parses a name such as grow-diag-final-and.
func (s *Symmetrization) Set(name string) error {
	for f, suffix := range finalNames {
		if stem, ok := strings.CutSuffix(name, suffix); ok && slices.Contains(baseNames, stem) {
			*s = Symmetrization{base(slices.Index(baseNames, stem)), final(f)}
			return nil
		}
	}
	return fmt.Errorf("expected one of %s, alone or with -final or -final-and", strings.Join(baseNames, ", "))
}

// MarshalBinary gives the name.
func (s Symmetrization) MarshalBinary() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalBinary is Set.
func (s *Symmetrization) UnmarshalBinary(name []byte) error { return s.Set(string(name)) }

// Type names the values of Set in a command's help.
func (*Symmetrization) Type() string { return "NAME" }

type symmetrizer struct {
	best [2][]int // for each side's words: their partner, or unlinked

	chosen  []bool // by source and target position, with a border
	linked  [2][]bool
	pending []Link // of the union, but not of the intersection
}

// appendLinks appends the merged links in order.
func (y *symmetrizer) appendLinks(links []Link, how Symmetrization) []Link {
	sources, targets := len(y.best[sourceSide]), len(y.best[targetSide])
	width, first := targets+2, len(links)
	y.chosen, y.pending = reuse.Zeros(y.chosen, (sources+2)*width), y.pending[:0]
	y.linked = [2][]bool{reuse.Zeros(y.linked[sourceSide], sources), reuse.Zeros(y.linked[targetSide], targets)}
	place := func(l Link) int { return (int(l.Source)+1)*width + int(l.Target) + 1 }
	choose := func(l Link) {
		y.chosen[place(l)], y.linked[sourceSide][l.Source], y.linked[targetSide][l.Target] = true, true, true
		links = append(links, l)
	}
	for side, partners := range y.best {
		for position, partner := range partners {
			l := Link{uint16(position), uint16(partner)}
			if side == targetSide {
				l = Link{l.Target, l.Source}
			}
			switch {
			case partner == unlinked || y.chosen[place(l)]:
			case how.base == union || how.base == [2]base{reverse, forward}[side] ||
				y.best[1-side][partner] == position:
				choose(l)
			default:
				y.pending = append(y.pending, l)
			}
		}
	}

	neighbours := []int{-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1}
	if how.base == grow {
		neighbours = neighbours[:4]
	}
	for grown := how.base == grow || how.base == growDiagonal; grown; {
		grown = false
		for _, l := range y.pending {
			chosen := func(step int) bool { return y.chosen[place(l)+step] }
			if y.unlinkedWords(l) > 0 && slices.ContainsFunc(neighbours, chosen) {
				choose(l)
				grown = true
			}
		}
	}
	for _, l := range y.pending {
		if free := y.unlinkedWords(l); how.final == finalAnd && free == 2 || how.final == finalOr && free > 0 {
			choose(l)
		}
	}
	slices.SortFunc(links[first:], func(a, b Link) int { return place(a) - place(b) })
	return links
}

func (y *symmetrizer) unlinkedWords(l Link) (n int) {
	if !y.linked[sourceSide][l.Source] {
		n++
	}
	if !y.linked[targetSide][l.Target] {
		n++
	}
	return n
}
