// Package render is the last stage of translating: it turns the derivations
// of a text's sentences into text, alignments, feature values and explanations.
package render

import (
	"github.com/cespare/xxhash/v2"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
)

// A Translation is a decoder.Translation. It shares no memory with the model or with any scratch.
type Translation struct {
	Text        string
	Score       float64
	Features    []float32
	Alignment   *Alignment
	Tree        string
	Hypergraph  *Hypergraph
	Explanation string
}

// Options say what to render. The fields mean what those of decoder.Options do.
type Options struct {
	NBest                                              int
	Features, Alignment, Tree, Hypergraph, Explanation bool
	// Weights are those that the derivations were ranked under. An explanation shows them.
	Weights feature.Vector
}

// A Renderer is one goroutine's scratch. It takes a text's sentences one at a time,
// and keeps no more of their forests than the translations that are wanted.
type Renderer struct {
	options Options
	text    *source.Text
	draft   draft

	lists        []list // of each sentence, if there are several and a list is wanted
	seen         map[uint64]bool
	translations []Translation
	hypergraph   *Hypergraph
	explanation  explanation
}

// NewRenderer returns scratch for a model.
func NewRenderer(m *model.Parts) *Renderer {
	return &Renderer{draft: newDraft(m), seen: map[uint64]bool{}}
}

// Start begins the translations of a text.
func (r *Renderer) Start(text *source.Text, o Options) {
	o.Features = o.Features || o.Explanation
	r.options, r.text = o, text
	r.lists, r.translations, r.hypergraph, r.explanation = nil, r.translations[:0], nil, explanation{}
	if o.Hypergraph {
		r.hypergraph = newHypergraph(text)
	}
	r.draft.start(text, o)
}

// Add takes what search has found for the text's next sentence.
func (r *Renderer) Add(s source.Sentence, found *engine.Result) {
	describer := describer{r.draft.model, r.text}
	if r.options.Hypergraph {
		r.hypergraph.add(describer, found)
	}
	if r.options.Explanation {
		r.explanation.addSearch(describer, s, found)
	}
	switch {
	case r.options.NBest <= 1:
		best, _ := found.Best(0) // there always is one
		r.draft.add(s, best)
	case s.Whole():
		r.eachDistinct(s, found, r.options, func(engine.Derivation) { r.keepDraft() })
	default:
		l := list{sentence: s}
		r.eachDistinct(s, found, Options{}, func(d engine.Derivation) {
			l.derivations = append(l.derivations, d.Clone())
		})
		r.lists = append(r.lists, l)
	}
}

// Finish returns at least one translation, best first. The next Start reuses the slice.
func (r *Renderer) Finish() []Translation {
	if r.lists != nil {
		r.combine()
	}
	if len(r.translations) == 0 {
		r.keepDraft()
	}
	first := &r.translations[0]
	first.Hypergraph = r.hypergraph
	if r.options.Explanation {
		first.Explanation = r.explanation.finish(r.draft.model.Features, r.options.Weights, first.Features)
	}
	return r.translations
}

func (r *Renderer) keepDraft() { r.translations = append(r.translations, r.draft.finish()) }

// triesPerTranslation bounds the derivations that are read for each translation of a list.
// Different tokens can read the same, as "The" and "the" do at the start.
const triesPerTranslation = 10

// eachDistinct drafts a sentence's derivations by themselves, and calls use for the best NBest that read differently.
func (r *Renderer) eachDistinct(s source.Sentence, found *engine.Result, o Options, use func(engine.Derivation)) {
	clear(r.seen)
	for rank := 0; r.wantsMore(rank); rank++ {
		derivation, ok := found.Best(rank)
		if !ok {
			return
		}
		r.draft.start(r.text, o)
		r.draft.add(s, derivation)
		if r.isNew() {
			use(derivation)
		}
	}
}

// wantsMore says whether a list is still short after so many tries.
func (r *Renderer) wantsMore(tries int) bool {
	return len(r.seen) < r.options.NBest && tries < triesPerTranslation*r.options.NBest
}

// isNew says whether the draft reads differently from those before it, and remembers it.
func (r *Renderer) isNew() bool {
	known := len(r.seen)
	r.seen[xxhash.Sum64(r.draft.writer.Line)] = true
	return len(r.seen) > known
}
