package decoder

import "github.com/targum-mt/targum/decoder/internal/render"

// A Translation shares no memory with the model. The fields after Score are set if Options ask for them.
type Translation struct {
	Text        string
	Score       float64
	Features    []float32 // Model.NameFeatures tells them apart. Their weighted sum is Score
	Alignment   *Alignment
	Tree        string      // in Penn brackets
	Hypergraph  *Hypergraph // the first translation has it
	Explanation string      // likewise: for people to read
}

// An Alignment says which parts of a translation came from which parts of its source.
//
//	Phrases, Words []Link         in target order; a phrase with no partner has an empty other side
//	Unknown        []Span         the source words that had no translation, and were copied
//	Derivation     []Application  rules with gaps, each before those in its gaps
//	Attention      []Weighted     where a neural model looked for each word
type Alignment = render.Alignment

// A Link joins a Source Span of the text as it was given with a Target Span of its translation.
type Link = render.Link

// A Span is the bytes from Start up to but not including End.
type Span = render.Span

// A Weighted is a Link with a Weight from 0 to 1.
type Weighted = render.Weighted

// An Application is a rule in a derivation: its Link, the Rule for people to read, and its Depth from 0.
type Application = render.Application

// A Hypergraph is all derivations that a search has kept: the source's Tokens, a number of Nodes, and Edges.
// Nodes count from 0, tails before heads, and the last is the goal. Its method Dot writes it for Graphviz.
type Hypergraph = render.Hypergraph

// A Hyperedge is a Rule over a Span of tokens, applied to the translations at its Tails to make one at its Head.
// A derivation's score is the sum of its edges' Score.
type Hyperedge = render.Hyperedge

// Weights returns a copy of the weights that rank translations under the zero Options, by the features' names.
// Package training makes a model with other weights.
func (m *Model) Weights() map[string][]float32 { return m.NameFeatures(m.weights(Options{})) }

func (m *Model) weights(o Options) []float32 {
	if rescoring := m.parts.Features.Rescoring(); rescoring != nil && !o.NoRescoring {
		return rescoring
	}
	return m.parts.Features.Weights()
}

// NameFeatures returns the parts of a Translation's Features by their names.
func (m *Model) NameFeatures(values []float32) map[string][]float32 {
	return m.parts.Features.Named(values)
}

// SpellFeatures writes a Translation's Features as Moses's n-best lists have them: "LM0= -12.6 Distortion0= 0".
func (m *Model) SpellFeatures(values []float32) string {
	return m.parts.Features.Spell(values, -1, " ")
}
