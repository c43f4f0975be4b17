package neural

import (
	"math"
	"slices"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/model/network"
)

// Rescored is how many translations of a sentence are rescored, unless more are asked for.
const Rescored = 100

const (
	// margin is how far, in the network's log probability, a translation may trail before it is given up,
	// if only the best is wanted.
	margin = 18
	// leastWeight is the network's weight below which the other features' lead cannot be put in its units.
	leastWeight = 1e-3
)

// Rescoring wraps an engine, and ranks its best translations again with the network's score as one more feature.
func Rescoring(inner engine.Engine, p *model.Parts) engine.Engine {
	e := &rescoring{Engine: inner, model: p, scoring: p.Scoring(), weights: p.Features.Rescoring()}
	e.networkWeight = p.Features.Find(feature.Network, 0).Rescoring[0]
	return e
}

type rescoring struct {
	engine.Engine
	model         *model.Parts
	scoring       *feature.Model
	weights       feature.Vector
	networkWeight float32
}

func (e *rescoring) Abilities(o engine.Options) engine.Abilities {
	abilities := e.Engine.Abilities(o) | engine.OptionalNetwork
	if o.NoRescoring {
		return abilities
	}
	return abilities &^ engine.Derivations
}

func (e *rescoring) NewSearch() engine.Search {
	return &rescorer{rescoring: e, inner: e.Engine.NewSearch(), values: make(feature.Vector, len(e.weights))}
}

type rescorer struct {
	*rescoring
	inner   engine.Search
	options engine.Options
	session *network.Session
	source  sourcePieces
	cut     [][]uint32 // the pieces of each target word, once it has come up

	// These have an element for each translation.
	targets        [][]uint32
	others, scores []float32 // the weighted sum of the other features, and the network's score

	values feature.Vector
	yield  []uint32
	labels []int32
}

// Run adds a goal with an edge for each of the best translations.
func (s *rescorer) Run(sentence source.Sentence, o *engine.Options) *engine.Result {
	if o.NoRescoring {
		return s.inner.Run(sentence, o)
	}
	if s.session == nil {
		s.session = s.model.Network.NewSession()
		s.cut = make([][]uint32, s.model.TargetWords.Len())
	}
	s.options = *o
	s.options.Alternatives = true
	r := s.inner.Run(sentence, &s.options)
	s.list(r, sentence, max(Rescored, o.NBest))
	s.source.cut(s.model, sentence)
	s.score(o.NBest > 1)
	for rank, score := range s.scores {
		if score <= -math.MaxFloat32 {
			continue
		}
		s.labels = r.Forest.AppendLabels(s.labels[:0], r.Goal, rank)
		last := &s.labels[len(s.labels)-1]
		step := r.Steps[*last]
		step.Network = score
		*last = r.Add(step)
		r.Forest.AddEdge(nil, s.others[rank]+s.networkWeight*score, nil, s.labels...)
	}
	r.Goal = r.Forest.AddNode()
	r.Forest.Repeats = true // the edges are distinct translations, and carry no yields to show it
	return r
}

// list finds the pieces and the other features of the best n translations.
func (s *rescorer) list(r *engine.Result, sentence source.Sentence, n int) {
	s.targets, s.others = s.targets[:0], s.others[:0]
	for rank := range n {
		derivation, ok := r.Best(rank)
		if !ok {
			break
		}
		clear(s.values)
		s.scoring.Replay(s.values, derivation.Steps)
		s.others = append(s.others, s.weights.Dot(s.values))

		s.targets = slices.Grow(s.targets, 1)[:rank+1]
		pieces := s.targets[rank][:0]
		s.yield = r.Forest.AppendYield(s.yield[:0], r.Goal, rank)
		for i := 0; i < len(s.yield) && len(pieces) < network.MaxSource; i++ { // as much as it reads of the source
			pieces = s.appendWord(pieces, s.yield[i], sentence.Copies)
		}
		s.targets[rank] = pieces
	}
}

// appendWord cuts a target word, which may be a copy of a source token.
func (s *rescorer) appendWord(pieces []uint32, word uint32, copies []string) []uint32 {
	words, vocabulary := s.model.TargetWords, s.model.Network.Target
	if int(word) >= words.Len() {
		return appendPieces(pieces, vocabulary, copies[int(word)-words.Len()])
	}
	if s.cut[word] == nil { // a marker has no spelling, and so no pieces
		s.cut[word] = appendPieces([]uint32{}, vocabulary, string(words.Word(word)))
	}
	return append(pieces, s.cut[word]...)
}

// score finds the network's scores. Unless all are wanted, a translation that falls far behind gets minus infinity.
// For that, each starts with the lead that its other features give it, in the network's units.
func (s *rescorer) score(all bool) {
	within := float32(margin)
	if all || s.networkWeight < leastWeight {
		within = math.MaxFloat32
	}
	weight := max(s.networkWeight, leastWeight)
	lead := func(rank int) float32 { return s.others[rank]/weight - s.others[0]/weight }
	s.scores = reuse.Resized(s.scores, len(s.targets))
	for rank := range s.scores {
		s.scores[rank] = lead(rank)
	}
	s.session.Score(s.scores, s.source.pieces, s.targets, within)
	for rank := range s.scores {
		s.scores[rank] -= lead(rank)
	}
}
