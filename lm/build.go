package lm

import (
	"fmt"
	"slices"

	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/trie"
)

// Grams is a model as plain lists, unigrams first. A unigram's index is its word.
type Grams [][]Gram

// A Gram is an n-gram with its log10 probability and backoff.
type Gram struct {
	Context       uint32 // the index, one order down, of the n-gram without its last word
	Suffix        uint32 // likewise, without its first word
	Word          uint32 // its last word
	Prob, Backoff float32
}

// Precision says how a model stores its numbers.
type Precision bool

// The two precisions.
const (
	Quantized Precision = false // 12 bits a value
	Exact     Precision = true  // float32, in twice the space
)

// CheckOrder says whether a model can have that order.
func CheckOrder(order int) error {
	if order < 1 || order > MaxOrder {
		return fmt.Errorf("the order is %d, but must be from 1 to %d", order, MaxOrder)
	}
	return nil
}

// Build makes a model. It overwrites the values in grams with those that the model will return.
func Build(grams Grams, precision Precision) (*Model, error) {
	if err := CheckOrder(len(grams)); err != nil {
		return nil, err
	}
	m := &Model{levels: make([]level, len(grams)-1), follows: followSets(grams, 0)}
	for i := range grams[len(grams)-1] {
		grams[len(grams)-1][i].Backoff = 0
	}
	for _, g := range grams[0] {
		m.unigrams = append(m.unigrams, g.Prob, g.Backoff)
	}
	for _, order := range grams {
		m.counts = append(m.counts, uint32(len(order)))
	}

	// One order is encoded while the one before it is placed in the trie.
	encoded := make(chan encodedOrder, 1)
	encode := func(i int) {
		if i < len(m.levels) {
			encoded <- m.levels[i].encode(grams, i+1, precision)
		}
	}
	encode(0)
	var parents []uint32 // the node of each context
	bound := len(m.follows)
	for i := range m.levels {
		order := <-encoded
		go encode(i + 1)
		if parents != nil {
			for j := range order.edges {
				order.edges[j].Parent = parents[order.edges[j].Parent]
			}
		}
		l := &m.levels[i]
		var err error
		if l.Level, parents, err = trie.Build(order.edges, bound, len(m.follows)); err != nil {
			return nil, err
		}
		bound = l.Nodes()
		if order.exactGains != nil {
			l.exact = store.Make[float32](2 * bound)
			for j, node := range parents {
				l.exact[2*int(node)], l.exact[2*int(node)+1] = order.exactGains[j], grams[i+1][j].Backoff
			}
		}
	}
	return m, nil
}

type encodedOrder struct {
	edges      []trie.Edge // their parents are still indexes into the order below
	exactGains []float32
}

// encode chooses the level's grids and codes grams[n]. Gains are taken over the
// already rounded lower orders, so that their errors cancel instead of adding up.
func (l *level) encode(grams Grams, n int, precision Precision) encodedOrder {
	const part = 1 << 16
	lower, order, follows := grams[n-1], grams[n], followSets(grams, n)
	gains := store.Make[float32](len(order))
	parallel.Ranges(len(order), part, func(from, to int) {
		for i, g := range order[from:to] {
			gains[from+i] = g.Prob - lower[g.Context].Backoff - lower[g.Suffix].Prob
		}
	})
	var low, high float32
	for _, g := range order {
		low, high = min(low, g.Backoff), max(high, g.Backoff)
	}
	l.backoff, l.gain = gridOver(low, high), gridOver(0, 0)
	if len(gains) > 0 {
		l.gain = gridOver(slices.Min(gains), slices.Max(gains))
	}
	exact := precision == Exact || max(l.gain.step, l.backoff.step) > coarsestStep

	out := encodedOrder{edges: store.Make[trie.Edge](len(order))}
	parallel.Ranges(len(order), part, func(from, to int) {
		for i := from; i < to; i++ {
			g, value := &order[i], uint32(follows[i])<<(2*codeBits)
			if !exact {
				gain, backoff := l.gain.code(gains[i]), l.backoff.code(g.Backoff)
				value |= backoff<<codeBits | gain
				g.Prob, g.Backoff = g.Prob+(l.gain.value(gain)-gains[i]), l.backoff.value(backoff)
			}
			out.edges[i] = trie.Edge{Parent: g.Context, Word: g.Word, Value: value}
		}
	})
	if exact {
		out.exactGains = gains
	}
	return out
}

func followSets(grams Grams, n int) []uint8 {
	sets := store.Make[uint8](len(grams[n]))
	if n+1 < len(grams) {
		for _, g := range grams[n+1] {
			sets[g.Context] |= followBit(g.Word)
		}
	}
	return sets
}

// Grams lists the model's n-grams: the inverse of Build.
func (m *Model) Grams() Grams {
	grams := make(Grams, m.Order())
	for word := range uint32(len(m.follows)) {
		grams[0] = append(grams[0], Gram{Word: word, Prob: m.unigrams[2*word], Backoff: m.unigrams[2*word+1]})
	}
	var indexes []uint32  // of the nodes one order down
	var suffixes []uint32 // the suffix node of each gram one order down
	for i := range m.levels {
		l, lower := &m.levels[i], grams[i]
		order := make([]Gram, 0, m.counts[i+1])
		nextIndexes, nextSuffixes := make([]uint32, l.Nodes()), make([]uint32, 0, m.counts[i+1])
		for node := range uint32(l.Nodes()) {
			if !l.Used(node) {
				continue
			}
			edge := l.Edge(node)
			g, suffix := Gram{Context: edge.Parent, Suffix: edge.Word, Word: edge.Word}, edge.Word
			if i > 0 {
				g.Context = indexes[edge.Parent]
				suffix, _, _ = m.levels[i-1].Find(m.levels[i-1].Locate(suffixes[g.Context], edge.Word))
				g.Suffix = indexes[suffix]
			}
			g.Prob, g.Backoff = l.weights(node, edge.Value)
			g.Prob += lower[g.Context].Backoff + lower[g.Suffix].Prob
			nextIndexes[node] = uint32(len(order))
			order, nextSuffixes = append(order, g), append(nextSuffixes, suffix)
		}
		grams[i+1], indexes, suffixes = order, nextIndexes, nextSuffixes
	}
	return grams
}
