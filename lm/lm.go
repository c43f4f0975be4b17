package lm

import (
	"math/bits"

	"github.com/targum-mt/targum/store/trie"
	"github.com/targum-mt/targum/store/vocab"
)

// For an n-gram cw, a model stores not the probability but the gain over backing off
// to the shorter context c', all in log10:
//
//	gain(cw) = p(w|c) - backoff(c) - p(w|c')
//
// Then p(w|history) = p(w) + Σ backoff(c) + Σ gain(cw), over the suffixes c of
// the history, with 0 for what the model lacks. A text's score is thus a plain
// sum over the n-grams that it contains, and putting two scored phrases side by
// side only adds the n-grams that cross the boundary.

// MaxOrder is the longest n-gram that a model can hold.
const MaxOrder = 8

// A Model is safe for concurrent use. Words are ids of the vocabulary that it
// was built with; any larger id counts as vocab.Unknown.
type Model struct {
	unigrams []float32 // for each word: probability, backoff
	follows  []uint8   // for each word: its follow set
	levels   []level   // bigrams first
	counts   []uint32  // of n-grams, by order
}

// A State is what a model needs to know of a history. The zero State is no history.
type State struct {
	// Backoff is the sum of the history's backoffs, which its next word pays.
	Backoff float32

	nodes [MaxOrder]uint32 // of the history's last 1, 2, … words
	// follow has a byte for each node: the union of followBit over the words
	// that extend it. It spares most probes that would fail.
	follow uint64
}

func followBit(word uint32) uint8 { return 1 << (word % 8) }

// Len is how many words of the history can still matter.
func (s *State) Len() int { return (bits.Len64(s.follow) + 7) / 8 }

// Key is equal for states that give every continuation the same score, Backoff apart.
func (s *State) Key() uint64 {
	if s.follow == 0 {
		return 0
	}
	n := s.Len()
	return uint64(n)<<32 | uint64(s.nodes[(n-1)%MaxOrder])
}

// Order is the length of the model's longest n-grams.
func (m *Model) Order() int { return len(m.levels) + 1 }

// Counts gives the number of n-grams of each order.
func (m *Model) Counts() []uint32 { return m.counts }

// Known returns word, or vocab.Unknown if the model lacks it.
func (m *Model) Known(word uint32) uint32 {
	if int(word) >= len(m.follows) {
		return vocab.Unknown
	}
	return word
}

// Begin returns the state at the start of a sentence.
func (m *Model) Begin() (s State) {
	m.Advance(&s, vocab.Begin)
	return s
}

// Advance returns log10 p(word | s) and appends word to the history s.
func (m *Model) Advance(s *State, word uint32) float32 {
	word = m.Known(word)
	var probes [MaxOrder]trie.Probe
	n := 0
	for open := s.follow >> (word % 8); open&1 != 0 && n < len(m.levels); open >>= 8 {
		l := &m.levels[n]
		probes[n%MaxOrder] = l.Locate(s.nodes[n%MaxOrder], word)
		l.Prefetch(probes[n%MaxOrder])
		n++
	}
	prob := s.Backoff + m.unigrams[2*word]
	backoff, follow := m.unigrams[2*word+1], uint64(m.follows[word])
	s.nodes[0] = word
	for i, probe := range probes[:n] {
		l := &m.levels[i]
		node, value, found := l.Find(probe)
		if !found {
			break
		}
		gain, more := l.weights(node, value)
		prob, backoff = prob+gain, backoff+more
		s.nodes[(i+1)%MaxOrder] = node
		follow |= uint64(followOf(value)) << (8 * (i + 1) & 63)
	}
	s.Backoff, s.follow = backoff, follow
	return prob
}

// Phrase returns the log10 probability of words with no history, and the state after them.
func (m *Model) Phrase(words []uint32) (prob float32, s State) {
	for _, word := range words {
		prob += m.Advance(&s, word)
	}
	return prob, s
}

// Nodes returns the part of s that Restore needs.
func (s *State) Nodes() []uint32 { return s.nodes[:s.Len()] }

// Restore makes s the state that had these Nodes, with a Backoff of 0.
func (m *Model) Restore(s *State, nodes []uint32) {
	*s = State{}
	for i, node := range nodes {
		s.nodes[i%MaxOrder] = node
	}
	if len(nodes) > 0 { // longer histories' follow sets lie within the last word's
		s.follow = uint64(m.follows[nodes[0]]) * (0x0101010101010101 >> (64 - 8*len(nodes)))
	}
}
