package neural

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/internal/text"
)

// An Engine has a model's network write the translations. Each is a derivation of one step.
type Engine struct{ model *model.Parts }

// New returns the engine for a neural model.
func New(p *model.Parts) Engine { return Engine{p} }

// Abilities are a beam and sampling.
func (Engine) Abilities(engine.Options) engine.Abilities { return engine.Generating }

// MaxWords is the length of the longest pair in training.
func (Engine) MaxWords() int { return 100 }

// NewSearch returns scratch for one goroutine.
func (e Engine) NewSearch() engine.Search {
	return &generator{model: e.model, session: e.model.Network.NewSession()}
}

type generator struct {
	engine.Result
	model    *model.Parts
	session  *network.Session
	sentence source.Sentence
	source   sourcePieces
}

func (g *generator) Run(s source.Sentence, o *engine.Options) *engine.Result {
	g.Reset()
	g.sentence = s
	recalled := s.Words[s.From].Term != nil
	if recalled || !slices.ContainsFunc(s.Tokens[s.From:s.To], func(t text.Token) bool { return t.IsWord() }) {
		var words []feature.Generated
		for i := s.From; i < s.To; i++ {
			words = append(words, feature.Generated{Source: i, Copied: true})
		}
		g.add(network.Hypothesis{}, words)
	} else {
		for _, h := range g.search(o) {
			g.add(h, g.placeItems(g.joinPieces(h)))
		}
	}
	g.Goal = g.Forest.AddNode()
	return &g.Result
}

func (g *generator) add(h network.Hypothesis, words []feature.Generated) {
	step := feature.Step{
		Span:      feature.Span{Start: int32(g.sentence.From), End: int32(g.sentence.To)},
		Rule:      feature.Rule{Origin: feature.FromNetwork},
		Network:   h.Score,
		Generated: words,
	}
	g.Forest.AddEdge(nil, h.Score, h.Pieces, g.Add(step))
}

func (g *generator) search(o *engine.Options) []network.Hypothesis {
	s := g.sentence
	g.source.cut(g.model, s)
	pieces := g.source.pieces
	// A hypothesis keeps its attention, which has a float for each source piece at each step, in an array that doubles.
	widest := max(1, o.Memory/(2*4*len(pieces)*network.Longest(len(pieces))))
	if o.Sample == 0 {
		return g.session.Beam(pieces, min(max(cmp.Or(o.Beam, engine.DefaultBeam), o.NBest), widest))
	}
	// The sentence seeds the draws too, so that its place in a file changes nothing.
	spelling := s.Plain[s.Tokens[s.From].Start:s.Tokens[s.To-1].End]
	random := rand.New(rand.NewPCG(o.Seed, xxhash.Sum64String(spelling)))
	return g.session.Sample(pieces, min(max(o.NBest, 1), widest), o.Sample, random)
}

// joinPieces makes words of pieces.
func (g *generator) joinPieces(h network.Hypothesis) (words []feature.Generated) {
	target := g.model.Network.Target
	for first, end := 0, 0; first < len(h.Pieces); first = end {
		start := string(target.Word(h.Pieces[first]))
		// Letters after a symbol such as % would invent a placeholder.
		symbol := g.model.TargetWords.StyleOf(start).IsItem() && !unicode.IsDigit(rune(start[0]))
		end++
		for !symbol && end < len(h.Pieces) && target.IsInner(h.Pieces[end]) {
			end++
		}
		word := g.attend(h, first, end)
		for _, piece := range h.Pieces[first:end] {
			word.Text += strings.TrimPrefix(string(target.Word(piece)), network.Inner)
		}
		words = append(words, word)
	}
	return words
}

// attend returns a word, as yet without text, that is aligned by the mean attention of its pieces.
// A network without attention aligns along the diagonal.
func (g *generator) attend(h network.Hypothesis, first, end int) feature.Generated {
	from, tokens := g.sentence.From, g.sentence.To-g.sentence.From
	if h.Attention == nil {
		return feature.Generated{Source: from + first*tokens/len(h.Pieces)}
	}
	attention := make([]float32, tokens)
	for _, weights := range h.Attention[first:end] {
		for i, weight := range weights {
			attention[g.source.tokens[i]] += weight / float32(end-first)
		}
	}
	peak := max(0, slices.Index(attention, slices.Max(attention)))
	return feature.Generated{Attention: attention, Source: from + peak}
}
