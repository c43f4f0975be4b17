package feature

import "github.com/targum-mt/targum/store/rules"

// An Origin says where a rule comes from.
type Origin uint8

// The origins. Only a rule from a table has scores of its own.
const (
	FromTable   Origin = iota
	FromCopy           // it copies a word that has no rule
	FromTerm           // it gives the translation that the caller asked for
	FromGlue           // it joins two translations in order
	FromMarker         // it adds the start or the end of the sentence
	FromNetwork        // it is no rule: a network wrote the step's Generated
)

// A Rule is one of a table's, or one that a Preparer made.
type Rule struct {
	Record rules.Record
	Origin Origin
	// These are set if it is FromTable. A copy has a Table only for its reordering scores, if it has any.
	Part   uint8  // which table's feature scores it
	Number uint32 // in Table
	Table  *rules.Table
}

// Advance makes r the next rule of its source side.
func (r *Rule) Advance() {
	r.Record = r.Record.Next()
	r.Number++
}

var noReordering rules.Reordering

// Reordering returns the rule's reordering scores.
func (r *Rule) Reordering() *rules.Reordering {
	if r.Table == nil {
		return &noReordering
	}
	return r.Table.Reordering(r.Record)
}

// Links returns the word alignment of a rule that is FromTable.
func (r *Rule) Links() rules.Links { return r.Table.Links(r.Number) }

// A Span is the source tokens from Start up to but not including End.
type Span struct{ Start, End int32 }

// A Step is one rule applied in a derivation. Steps come in target order, each after those in its gaps.
type Step struct {
	Span
	Rule
	Gaps  []Span // in source order
	Label uint32 // of the constituent that it translates, if any

	Jump        int32 // how far it starts from the end of the step before
	Orientation Orientation
	Mismatches  uint8   // how many of its gaps got another label than they ask for
	LM          float32 // log10: what the first language model adds here to the rule's own probability
	Network     float32 // the network's score. That of a whole derivation lies on its last step

	Generated []Generated
}

// A Generated is a word that a network wrote, or an item or a term of the source that it carried over.
type Generated struct {
	Text      string
	Attention []float32 // on each token of the sentence; nil if there is none
	Source    int       // the token that it attends to most
	Copied    bool      // it is that token
}
