package decoder

import (
	"cmp"
	"errors"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"github.com/targum-mt/targum/decoder/chart"
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/forest"
	"github.com/targum-mt/targum/decoder/phrase"
	"github.com/targum-mt/targum/decoder/search"
	"github.com/targum-mt/targum/internal/markup"
	"github.com/targum-mt/targum/internal/tree"
)

// A Translator is one goroutine's scratch for translating with a model.
type Translator struct {
	model *Model
	// One of these searches serves the model's kind. found is its result.
	phraseModel phrase.Model
	phrases     phrase.Search
	chartModel  chart.Model
	chart       chart.Search
	found       *search.Result
	maxInput    int

	parse     tree.Parse
	projector tree.Projector
	starts    []int
	source
	output

	listed  map[uint64]bool
	results []Translation
}

// NewTranslator returns scratch for one goroutine.
func (m *Model) NewTranslator() *Translator {
	t := &Translator{model: m, phraseModel: m.Phrases(), listed: map[uint64]bool{}}
	t.copies, t.writer.Language = map[string]uint32{}, m.Target
	if t.found, t.maxInput = &t.phrases.Result, t.phraseModel.MaxInput(); m.Kind.HasGaps() {
		t.chartModel = chart.Model{Model: m.Search(), MaxSpan: m.MaxSpan, SourceWords: m.SourceWords.Len()}
		t.projector = tree.Projector{Binarization: m.Binarization, ID: m.Labels.ID}
		t.found, t.maxInput = &t.chart.Result, chart.MaxWords
	}
	return t
}

// Counts is the work that t has done so far.
func (t *Translator) Counts() search.Counts { return t.found.Counts }

// Translate returns at least one translation of a text, best first. The slice
// is reused by the next call; its elements are the caller's.
func (t *Translator) Translate(text string, o Options) ([]Translation, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	if !utf8.ValidString(text) {
		return nil, errors.New("the text is not valid UTF-8")
	}
	o.PopLimit = cmp.Or(o.PopLimit, t.model.DefaultPopLimit())
	if o.Tree && t.model.Kind != TreeToTree {
		return nil, errors.New("only a tree-to-tree model makes target trees")
	}
	if t.model.Kind.ReadsTrees() {
		return t.translateTrees(text, o)
	}
	return t.translateFormat(text, o)
}

func (t *Translator) translateFormat(text string, o Options) ([]Translation, error) {
	switch o.Format {
	case HTML:
		return t.translateHTML(text, o)
	case Moses:
		return t.translateMoses(text, o)
	}
	return t.translatePlain(text, nil, o)
}

// translatePlain translates text without markup, in which terms force some translations.
func (t *Translator) translatePlain(text string, terms []markup.Term, o Options) ([]Translation, error) {
	const wider, widest = 16, 20_000
	var stopped error
	err := t.model.file.Guard(func() {
		t.encode(text, terms, o)
		for {
			var goal forest.Node
			if goal, stopped = t.run(o); stopped != nil {
				return
			}
			if t.list(goal, o); len(t.results) >= o.NBest || len(t.words) == 0 || o.PopLimit >= widest {
				return
			}
			o.PopLimit = min(o.PopLimit*wider, widest)
		}
	})
	if err = cmp.Or(err, stopped); err != nil {
		return nil, err
	}
	return t.results, nil
}

// run searches each sentence, in pieces if it is very long, and returns the goal of their joint forest.
func (t *Translator) run(o Options) (forest.Node, error) {
	gaps, alternatives := t.model.Kind.HasGaps(), o.NBest > 1 || o.Hypergraph
	if gaps {
		t.chart.Reset(&t.chartModel, o.PopLimit, alternatives)
	} else {
		t.phrases.Reset(&t.phraseModel, o.PopLimit, alternatives)
	}
	goal := forest.None
	for from, to := range t.pieces() {
		if o.Pause != nil {
			if err := o.Pause(); err != nil {
				return goal, err
			}
		}
		var piece forest.Node
		if gaps {
			piece = t.chart.Run(t.words[from:to], t.treeOver(from, to, o.syntax), from)
		} else {
			piece = t.phrases.Run(t.words[from:to], from)
		}
		if goal == forest.None {
			goal = piece
		} else {
			goal = t.found.Forest.Concatenate(goal, piece)
		}
	}
	return goal, nil
}

// list reads the best derivations out of the forest.
func (t *Translator) list(goal forest.Node, o Options) {
	t.results = t.results[:0]
	var vectors feature.Vector
	wanted := max(o.NBest, 1)
	defer clear(t.listed)
	for rank := 0; len(t.results) < wanted && rank < 10*wanted; rank++ {
		var result Translation
		t.order = t.order[:0]
		if goal != forest.None {
			var ok bool
			if result.Score, ok = t.found.Forest.Best(goal, rank); !ok {
				break
			}
			t.order = t.found.Forest.AppendLabels(t.order, goal, rank)
		} else if rank > 0 {
			break
		}
		// Different tokens can read the same, as "The" and "the" do at the start.
		if t.write(o.Alignment); wanted > 1 {
			key := xxhash.Sum64(t.writer.Line)
			if t.listed[key] {
				continue
			}
			t.listed[key] = true
		}
		result.Text = string(t.writer.Line)
		if o.Alignment {
			result.Alignment = t.align()
		}
		if o.Tree {
			result.Tree = t.bracket()
		}
		if o.Hypergraph && rank == 0 {
			result.Hypergraph = t.hypergraph()
		}
		if o.Features {
			width := len(t.model.Weights)
			if len(vectors) == 0 {
				vectors = make(feature.Vector, width*min(wanted, 32))
			}
			result.Features, vectors = vectors[:width:width], vectors[width:]
			feature.Replay(result.Features, t.model.Rules, t.found.Steps, t.order)
		}
		t.results = append(t.results, result)
	}
}
