// Package engine is the second stage of translating: a sentence goes in, and a forest of its derivations comes out.
//
// The packages below it each have their own inner loop, behind one interface that is crossed once a sentence.
// This one holds what they share: the options, the result, the sources of rules, and the beams.
package engine

import "github.com/targum-mt/targum/decoder/internal/source"

// An Engine searches with one model. It is safe for concurrent use.
type Engine interface {
	// Abilities says which options the engine honours, given the others in o.
	Abilities(o Options) Abilities
	// MaxWords is the length of the longest sentence that it takes.
	MaxWords() int
	NewSearch() Search
}

// A Search is one worker's scratch.
type Search interface {
	// Run translates a sentence of at least one word. The result lasts until the next call.
	Run(s source.Sentence, o *Options) *Result
}

// Options say how to search. The fields mean what those of decoder.Options do.
type Options struct {
	PopLimit     int // never 0
	NBest        int
	Beam, Sample int
	Seed         uint64

	// Alternatives has the forest hold every derivation that search finds, and not only the best.
	Alternatives   bool
	SumDerivations bool
	NoRescoring    bool
	Estimates      bool // asks for Result.Estimates
	// Memory is about the most bytes that a search may hold. It narrows its beams where it has to.
	Memory int
}

// Abilities is a set of things that only some engines can do.
type Abilities uint

// The abilities.
const (
	Pruning     Abilities = 1 << iota // it has a pop limit
	Generating                        // it has a beam, and can sample
	Terms                             // it obeys a glossary and marked terms
	LongLists                         // it can list more than MaxBeam translations
	Derivations                       // its forest is of rules, to be shown or summed
	Explaining                        // its translations are made of rules, even if a network ranks them
	TargetTrees
	OptionalNetwork

	// OfRules is what every search over rules can do.
	OfRules = Pruning | Terms | LongLists | Derivations | Explaining
)

// The widths of a network's own search.
const (
	DefaultBeam = 5
	MaxBeam     = 200
)
