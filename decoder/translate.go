package decoder

import (
	"cmp"
	"errors"
	"strings"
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
	explanation strings.Builder
	lists       lists
	maxInput    int

	parse     tree.Parse
	projector tree.Projector
	starts    []int
	source
	output

	seen    map[uint64]bool
	results []Translation
}

// NewTranslator returns scratch for one goroutine.
func (m *Model) NewTranslator() *Translator {
	t := &Translator{model: m, phraseModel: m.Phrases(), seen: map[uint64]bool{}}
	t.copies, t.writer.Language = map[string]uint32{}, m.Target
	if t.found, t.maxInput = &t.phrases.Result, t.phraseModel.MaxInput(); m.Kind.HasGaps() {
		t.chartModel = chart.Model{Model: m.Search(), MaxSpan: m.MaxSpan, SourceWords: m.SourceWords.Len()}
		t.projector = tree.Projector{Binarization: m.Binarization, ID: m.Labels.ID}
		t.found, t.maxInput = &t.chart.Result, chart.MaxWords
	}
	if m.Network != nil {
		t.lists.session = m.Network.NewSession()
	}
	if m.Kind == Neural {
		t.maxInput = maxNeuralInput
	}
	return t
}

// Counts is the work that t has done so far.
func (t *Translator) Counts() search.Counts { return t.found.Counts }

// Translate returns at least one translation of a text, best first. The slice
// is reused by the next call; its elements are the caller's.
func (t *Translator) Translate(text string, o Options) ([]Translation, error) {
	if err := t.model.Honours(o); err != nil {
		return nil, err
	}
	if !utf8.ValidString(text) {
		return nil, errors.New("the text is not valid UTF-8")
	}
	o.PopLimit = cmp.Or(o.PopLimit, t.model.DefaultPopLimit())
	if t.model.Kind.ReadsTrees() {
		return t.translateTrees(text, o)
	}
	return t.translateFormat(text, o)
}

func (t *Translator) translateFormat(text string, o Options) ([]Translation, error) {
	switch o.Format {
	case HTML, XML:
		return t.translateDocument(text, o)
	case Moses:
		return t.translateMoses(text, o)
	}
	return t.translatePlain(text, nil, o)
}

// translatePlain translates text without markup, in which terms force some translations.
func (t *Translator) translatePlain(text string, terms []markup.Term, o Options) ([]Translation, error) {
	const wider = 16
	widest := cmp.Or(o.MaxPopLimit, 20_000)
	var stopped error
	err := t.model.file.Guard(func() {
		t.encode(text, terms, o)
		for {
			var goal forest.Node
			if goal, stopped = t.run(o); stopped != nil {
				return
			}
			if t.list(goal, o); len(t.results) >= o.NBest || len(t.words) == 0 || o.PopLimit >= widest || t.model.Kind == Neural {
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
	kind, alternatives := t.model.Kind, o.NBest > 1 || o.Hypergraph || t.listed(o)
	if kind.ReadsTrees() && o.PopLimit < search.Exhaustive {
		o.PopLimit = o.PopLimit/4 + 1 // a word has two nodes, and nearly all get a whole beam
	}
	if kind.HasGaps() {
		t.chart.Reset(&t.chartModel, o.PopLimit, alternatives)
	} else if kind != Neural {
		t.phrases.Reset(&t.phraseModel, o.PopLimit, alternatives)
	}
	t.lists.forest.Reset()
	t.explanation.Reset()
	t.found.Forest.Repeats = o.SumDerivations
	t.lists.entries, t.lists.labels = t.lists.entries[:0], t.lists.labels[:0]
	goal := forest.None
	for from, to := range t.pieces() {
		if o.Pause != nil {
			if err := o.Pause(); err != nil {
				return goal, err
			}
		}
		if piece := t.search(from, to, o); goal == forest.None {
			goal = piece
		} else {
			goal = t.final(o).Concatenate(goal, piece)
		}
	}
	return goal, nil
}

// search returns the node of some tokens in the final forest.
func (t *Translator) search(from, to int, o Options) (goal forest.Node) {
	switch kind := t.model.Kind; {
	case kind == Neural:
		t.found.Counts.Words += to - from
		return t.generate(from, to, o)
	case kind.HasGaps():
		goal = t.chart.Run(t.words[from:to], t.treeOver(from, to, o.syntax), from)
	default:
		if goal = t.phrases.Run(t.words[from:to], from); o.Explanation {
			t.explainSearch(from, to)
		}
	}
	if o.SumDerivations {
		return t.sum(goal, max(Summed, o.NBest))
	}
	if t.model.usesNetwork(o) {
		return t.rescore(goal, from, to, o.NBest)
	}
	return goal
}

// listed says whether translations come from the entries of t.lists.
func (t *Translator) listed(o Options) bool { return t.model.usesNetwork(o) || o.SumDerivations }

// final is the forest that translations are read from.
func (t *Translator) final(o Options) *forest.Forest {
	if t.listed(o) {
		return &t.lists.forest
	}
	return &t.found.Forest
}

// list reads the best derivations out of the forest.
func (t *Translator) list(goal forest.Node, o Options) {
	t.results = t.results[:0]
	var vectors feature.Vector
	wanted := max(o.NBest, 1)
	defer clear(t.seen)
	for rank := 0; len(t.results) < wanted && rank < 10*wanted; rank++ {
		var result Translation
		t.order = t.order[:0]
		if goal != forest.None {
			var ok bool
			if result.Score, ok = t.final(o).Best(goal, rank); !ok {
				break
			}
			t.order = t.final(o).AppendLabels(t.order, goal, rank)
		} else if rank > 0 {
			break
		}
		var neural float32
		if t.listed(o) {
			neural = t.choose()
		}
		// Different tokens can read the same, as "The" and "the" do at the start.
		if t.write(o.Alignment); wanted > 1 {
			key := xxhash.Sum64(t.writer.Line)
			if t.seen[key] {
				continue
			}
			t.seen[key] = true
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
		if o.Features || o.Explanation {
			width := len(t.model.Weights)
			if len(vectors) == 0 {
				vectors = make(feature.Vector, width*min(wanted, 32))
			}
			result.Features, vectors = vectors[:width:width], vectors[width:]
			t.replay(result.Features, t.order, neural)
		}
		if o.Explanation && rank == 0 {
			result.Explanation = t.explain(result.Features, o)
		}
		t.results = append(t.results, result)
	}
}

// replay sets v to the features of a derivation, with its neural score.
func (t *Translator) replay(v feature.Vector, order []int32, neural float32) {
	clear(v)
	t.phraseModel.Replay(v, t.found.Steps, order)
	t.model.Reordering.Fold(v[feature.Backward:])
	v[feature.Neural] = neural
}
