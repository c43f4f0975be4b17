package decoder

import (
	"math"
	"strings"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/forest"
	"github.com/targum-mt/targum/decoder/neural"
	"github.com/targum-mt/targum/store/vocab"
)

// Rescored is how many translations of a sentence a hybrid model rescores, unless more are asked for.
const Rescored = 100

// rescoringMargin is how far, in the network's log probability, a translation may trail before it is given up, if only the best is wanted.
const rescoringMargin = 18

// lists are the translations that were scored outside the search's forest: a node for each sentence, and an edge for each entry.
type lists struct {
	session *neural.Session
	forest  forest.Forest
	entries []entry
	chosen  []int32 // the entries of the current translation

	labels       []int32 // the entries' derivations, end to end
	yield        []uint32
	sourcePieces []uint32
	tokenOf      []int      // for each of those
	targetPieces [][]uint32 // of each entry of the current sentence
	cut          [][]uint32 // the pieces of each target word, once it has come up
	scores       []float32
	vector       feature.Vector
}

type entry struct {
	neural, others float32      // the network's score, and the weighted sum of the other features
	from, to       int          // its labels; or for a neural model, its tokens
	words          []neuralWord // for a neural model
	yield          []uint32
}

// cutSource finds the pieces of some tokens.
func (t *Translator) cutSource(from, to int) []uint32 {
	l, m := &t.lists, t.model
	l.sourcePieces, l.tokenOf = l.sourcePieces[:0], l.tokenOf[:0]
	for i := from; i < to; i++ {
		switch token := &t.tokens[i]; {
		case t.words[i].Source != vocab.Unknown:
			l.sourcePieces = m.Network.Source.Append(l.sourcePieces, string(m.SourceWords.Word(t.words[i].Source)))
		case t.words[i].Term != nil: // it may be several words
			for word := range strings.FieldsSeq(t.text[token.Start:token.End]) {
				l.sourcePieces = m.Network.Source.Append(l.sourcePieces, word)
			}
		default:
			l.sourcePieces = m.Network.Source.Append(l.sourcePieces, token.Form())
		}
		for len(l.tokenOf) < len(l.sourcePieces) {
			l.tokenOf = append(l.tokenOf, i-from)
		}
	}
	if len(l.sourcePieces) == 0 {
		l.sourcePieces, l.tokenOf = append(l.sourcePieces, vocab.Unknown), append(l.tokenOf, 0)
	}
	return l.sourcePieces
}

// appendPieces cuts a target word, which may be a copy of a source token.
func (t *Translator) appendPieces(pieces []uint32, word uint32) []uint32 {
	m := t.model
	if int(word) >= m.TargetWords.Len() {
		return m.Network.Target.Append(pieces, t.copied[int(word)-m.TargetWords.Len()])
	}
	if t.lists.cut[word] == nil { // a marker has no spelling, and so no pieces
		t.lists.cut[word] = m.Network.Target.Append([]uint32{}, string(m.TargetWords.Word(word)))
	}
	return append(pieces, t.lists.cut[word]...)
}

// rescore makes a node of a search's best translations of some tokens, under the weights that include the network's.
func (t *Translator) rescore(goal forest.Node, from, to, wanted int) forest.Node {
	size := max(Rescored, wanted)
	l, found, first := &t.lists, &t.found.Forest, len(t.lists.entries)
	if l.cut == nil {
		l.cut, l.vector = make([][]uint32, t.model.TargetWords.Len()), make(feature.Vector, len(t.model.Weights))
	}
	for len(l.targetPieces) < size {
		l.targetPieces, l.scores = append(l.targetPieces, nil), append(l.scores, 0)
	}
	l.yield = l.yield[:0]
	for rank := range size {
		if _, ok := found.Best(goal, rank); !ok {
			break
		}
		labels, words := len(l.labels), len(l.yield)
		l.labels, l.yield, l.targetPieces[rank] = found.AppendLabels(l.labels, goal, rank), found.AppendYield(l.yield, goal, rank), l.targetPieces[rank][:0]
		for _, word := range l.yield[words:] {
			l.targetPieces[rank] = t.appendPieces(l.targetPieces[rank], word)
		}
		l.entries = append(l.entries, entry{from: labels, to: len(l.labels), yield: l.yield[words:]})
	}
	// A translation's other features give it a head start, in units of the network's weight.
	entries, weight, margin := l.entries[first:], t.model.Rescoring[feature.Neural], float32(rescoringMargin)
	if wanted > 1 || weight < 1e-3 {
		margin = math.MaxFloat32
	}
	start := func(e *entry) float32 { return e.others / max(weight, 1e-3) }
	for rank := range entries {
		e := &entries[rank]
		t.replay(l.vector, l.labels[e.from:e.to], 0)
		e.others = t.model.Rescoring.Dot(l.vector)
		l.scores[rank] = start(e) - start(&entries[0])
	}
	l.session.Score(l.scores, t.cutSource(from, to), l.targetPieces[:len(entries)], margin)
	for rank := range entries {
		e := &entries[rank]
		if e.neural = l.scores[rank] - (start(e) - start(&entries[0])); e.neural > -math.MaxFloat32 {
			l.forest.AddEdge(nil, e.others+weight*e.neural, int32(first+rank), nil, e.yield)
		}
	}
	return l.forest.AddNode()
}

// choose makes the entries in t.order current, and puts their derivations in their place. It returns their neural score.
func (t *Translator) choose() (score float32) {
	l := &t.lists
	l.chosen, t.order = append(l.chosen[:0], t.order...), t.order[:0]
	for _, i := range l.chosen {
		if score += l.entries[i].neural; t.model.Kind != Neural {
			t.order = append(t.order, l.labels[l.entries[i].from:l.entries[i].to]...)
		}
	}
	return score
}
