package lm

import (
	"slices"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/store/trie"
	"github.com/targum-mt/targum/store/vocab"
)

// A Batch answers many queries together, one order at a time, so that their
// cache misses overlap. It is one goroutine's scratch; the zero Batch is ready.
type Batch struct {
	// Probes counts the trie lookups made so far.
	Probes int

	walks, next []walk
	matches     []match
}

// A walk follows the trie along the words of a query.
type walk struct {
	probe trie.Probe
	query int32
	word  int32 // the position of the word that probe looks for
}

// start queues the lookup of word under parent in level n.
func (m *Model) start(walks []walk, n int, parent, word uint32, query, position int32) []walk {
	l := &m.levels[n]
	probe := l.Locate(parent, word)
	l.Prefetch(probe)
	return append(walks, walk{probe, query, position})
}

// ScoreSentences sets probs[i] to the log10 probability of words[i]. words is
// whole sentences end to end, each from vocab.Begin, which scores 0, to vocab.End.
func (m *Model) ScoreSentences(b *Batch, words []uint32, probs []float32) {
	const window = 1024 // words; their scratch stays in the cache
	for len(words) > 0 {
		n := min(window, len(words))
		for n < len(words) && words[n] != vocab.Begin {
			n++
		}
		m.scoreWindow(b, words[:n], probs[:n])
		words, probs = words[n:], probs[n:]
	}
}

// A match is an n-gram of the text that the model has.
type match struct {
	end     int32 // the position of its last word
	node    uint32
	backoff float32
	follow  uint8
}

// scoreWindow filters by arithmetic, because a branch on whether an n-gram is found cannot be predicted.
func (m *Model) scoreWindow(b *Batch, words []uint32, probs []float32) {
	const ahead = 24 // prefetches in flight; more at once would only stall
	b.matches, b.walks = slices.Grow(b.matches[:0], len(words)), slices.Grow(b.walks[:0], len(words))
	matches := b.matches[:len(words)]
	for i, word := range words {
		word = m.Known(word)
		probs[i], matches[i] = m.unigrams[2*word], match{int32(i), word, m.unigrams[2*word+1], m.follows[word]}
	}
	for n := 0; len(matches) > 0; n++ {
		// An n-gram can extend only if the next one was found too, because that is the longer one's suffix.
		walks, open := b.walks[:len(matches)], 0
		for i, left := range matches {
			if next := left.end + 1; int(next) < len(words) {
				probs[next] += left.backoff
				walks[open].query, walks[open].word = int32(i), next
				open += kernel.OneIf(matches[min(i+1, len(matches)-1)].end == next) &
					int(left.follow>>(m.Known(words[next])%8)) &
					kernel.OneIf(words[next] != vocab.Begin)
			}
		}
		if open == 0 {
			break
		}
		l, found := &m.levels[n], 0
		for i := range walks[:open] {
			w := &walks[i]
			w.probe = l.Locate(matches[w.query].node, m.Known(words[w.word]))
			if i < ahead {
				l.Prefetch(w.probe)
			}
		}
		for i, w := range walks[:open] {
			l.Prefetch(walks[min(i+ahead, open-1)].probe)
			node, value, ok := l.Find(w.probe)
			gain, backoff := l.weights(node, value)
			probs[w.word] += float32(kernel.OneIf(ok)) * gain
			matches[found] = match{w.word, node, backoff, followOf(value)}
			found += kernel.OneIf(ok)
		}
		b.Probes, matches = b.Probes+open, matches[:found]
	}
	for i, word := range words {
		if word == vocab.Begin {
			probs[i] = 0
		}
	}
}

// A Join puts a phrase that was scored alone after a history.
type Join struct {
	Left  *State
	Words []uint32 // at least one
	// Right comes in as the state after Words alone, and goes out as the state after Left and Words.
	Right State
	// Gain grows by the gains and backoffs of the n-grams that cross the
	// boundary; Right.Backoff by those of the backoffs that the next word pays.
	Gain float32
}

// Join sets the Gain and the Right of each join. It serves a phrase-based search.
func (m *Model) Join(b *Batch, joins []Join) {
	walks, next := b.walks[:0], b.next[:0]
	for i := range joins {
		j := &joins[i]
		if word := m.Known(j.Words[0]); uint8(j.Left.follow)&followBit(word) != 0 {
			walks = m.start(walks, 0, j.Left.nodes[0], word, int32(i), 0)
		}
	}
	for n := 0; n < len(m.levels) && len(walks) > 0; n++ {
		l := &m.levels[n]
		b.Probes += len(walks)
		for _, w := range walks {
			node, value, found := l.Find(w.probe)
			if !found {
				continue
			}
			j := &joins[w.query]
			gain, backoff := l.weights(node, value)
			j.Gain += gain + backoff
			longer := (n + 1) % MaxOrder
			if w.word == 0 { // try one more word of the history
				if word := m.Known(j.Words[0]); uint8(j.Left.follow>>(8*longer))&followBit(word) != 0 {
					next = m.start(next, n+1, j.Left.nodes[longer], word, w.query, 0)
				}
			}
			if int(w.word)+1 == len(j.Words) {
				j.Right.nodes[longer] = node
				j.Right.follow |= uint64(followOf(value)) << (8 * longer)
				j.Right.Backoff += backoff
			} else if word := m.Known(j.Words[w.word+1]); followOf(value)&followBit(word) != 0 {
				next = m.start(next, n+1, node, word, w.query, w.word+1)
			}
		}
		walks, next = next, walks[:0]
	}
	b.walks, b.next = walks, next
}

// A Bigram asks for the first part of a Join. Its gain is usually the largest,
// and if it is not found, the Join gains nothing at all.
type Bigram struct {
	Left *State
	Word uint32 // one that is Known

	Gain  float32 // if Found
	Found bool
	probe trie.Probe
}

// Bigrams answers queries. About half are not found, unpredictably, so it takes no branch on that.
func (m *Model) Bigrams(b *Batch, queries []Bigram) {
	if len(m.levels) == 0 {
		for i := range queries {
			queries[i].Found = false
		}
		return
	}
	l := &m.levels[0]
	for i := range queries {
		q := &queries[i]
		q.probe = l.Locate(q.Left.nodes[0], q.Word)
		l.Prefetch(q.probe)
	}
	for i := range queries {
		q := &queries[i]
		node, value, found := l.Find(q.probe)
		q.Gain, _ = l.weights(node, value)
		q.Found = found
	}
	b.Probes += len(queries)
}
