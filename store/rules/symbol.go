package rules

import "github.com/targum-mt/targum/store/vocab"

// MaxGaps is the most gaps in a rule. A phrase is a rule with none.
const MaxGaps = 6

// A source side consists of words and these symbols, which use ids that no source word has. In a model of trees it is
// a fragment in prefix order, in which a subtree without gaps is just its words, and trailing Closes are left out.
const (
	SourceGap   = vocab.Begin // a gap with no label
	SourceClose = vocab.End   // ends the innermost constituent
)

// SourceOpen starts a constituent, in a model of so many source words.
func SourceOpen(words int, label uint32) uint32 { return uint32(words) + 2*label }

// SourceLabelled is a gap that only a constituent with that label fits.
func SourceLabelled(words int, label uint32) uint32 { return SourceOpen(words, label) + 1 }

// A target side is words and gaps, and in a tree-to-tree model the brackets around them.
const (
	gapBit     = 1 << 31
	bracketBit = 1 << 30
	// Close ends the innermost constituent.
	Close = bracketBit | (bracketBit - 1)
)

// Gap stands for the translation of the k-th gap of the source side, which should have the label.
func Gap(k int, label uint32) uint32 { return gapBit | label<<3 | uint32(k) }

// Open starts a constituent.
func Open(label uint32) uint32 { return bracketBit | label<<3 }

// IsWord says whether a target symbol is neither a gap nor a bracket.
func IsWord(symbol uint32) bool { return symbol < bracketBit }

// IsGap says whether a target symbol came from Gap.
func IsGap(symbol uint32) bool { return symbol >= gapBit }

// GapOf is the k of a Gap.
func GapOf(symbol uint32) int { return int(symbol & 7) }

// LabelOf is the label of a Gap or an Open.
func LabelOf(symbol uint32) uint32 { return symbol % bracketBit >> 3 }

// Symbols is the bound on the ids in source sides.
func (t *Table) Symbols() int { return len(t.roots) }
