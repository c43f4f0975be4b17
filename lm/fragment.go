package lm

import (
	"math/bits"

	"github.com/targum-mt/targum/store/vocab"
)

// A Fragment is what a model needs to know of some words in order to put others on either side
// of them (Heafield et al. 2011). Equal Fragments of one Joiner behave alike in every context.
type Fragment struct{ left, right int32 }

// Hash is equal for equal fragments.
func (f Fragment) Hash() uint64 { return uint64(f.left)<<32 | uint64(f.right)<<10 }

// A leftState is the longest start of a fragment that is an n-gram and could end a longer one.
type leftState struct {
	words [MaxOrder - 1]uint32
	node  uint32
	n     uint8
	whole bool  // the fragment has no more words
	right int32 // if so, its rightState
}

// A rightState is the history that a fragment leaves.
type rightState struct {
	State
	whole int32 // the fragment's leftState, if that is whole; or else 0
}

// A Joiner concatenates fragments. It numbers their states, and remembers the joins of those
// numbers, because a search repeats them. It is one goroutine's scratch.
type Joiner struct {
	// Probes counts the trie lookups made so far.
	Probes int

	model    *Model
	lefts    []leftState
	rights   []rightState
	backoffs []float32 // of each rightState
	numbers  []number  // open addressing
	joins    []join    // direct-mapped
}

type number struct {
	key uint64
	id  int32
}

// A join is what happens where a right state meets a left state.
type join struct {
	meeting uint64
	gain    float32
	result  Fragment // a side is -1 if the fragment on that side keeps its own
}

const (
	joinBits = 15
	// Reset forgets all once there are more states than this, so that they stay in the cache.
	manyStates = 1 << 13
)

// Reset prepares j for m. Fragments from before are void.
func (j *Joiner) Reset(m *Model) {
	if j.model == m && len(j.lefts)+len(j.rights) < manyStates {
		return
	}
	if j.joins == nil {
		j.joins, j.numbers = make([]join, 1<<joinBits), make([]number, 4*manyStates)
	}
	j.numbers = j.numbers[:4*manyStates]
	clear(j.joins)
	clear(j.numbers)
	j.model, j.lefts, j.rights = m, append(j.lefts[:0], leftState{}), append(j.rights[:0], rightState{})
	j.backoffs = append(j.backoffs[:0], 0)
}

// Backoff is the sum of the backoffs at the end of f. Joining a word after f may cancel some of them.
func (j *Joiner) Backoff(f Fragment) float32 { return j.backoffs[f.right] }

// Word returns the fragment of one word.
func (j *Joiner) Word(word uint32) Fragment {
	word = j.model.Known(word)
	slot := j.slot(1<<63 | uint64(word))
	if slot.meeting != 1<<63|uint64(word) {
		var left int32
		if word != vocab.Begin && len(j.model.levels) > 0 {
			left = j.numberLeft(&leftState{words: [MaxOrder - 1]uint32{word}, node: word, n: 1, whole: true})
		}
		r := rightState{whole: left}
		r.add(0, word, j.model.follows[word], j.model.unigrams[2*word+1])
		*slot = join{1<<63 | uint64(word), 0, Fragment{left, j.numberRight(&r)}}
	}
	return slot.result
}

func (j *Joiner) slot(meeting uint64) *join {
	return &j.joins[meeting*0x9E3779B97F4A7C15>>(64-joinBits)]
}

// Join returns the fragment of a followed by b, and the log10 gains and backoffs of the n-grams
// that cross between them.
func (j *Joiner) Join(a, b Fragment) (Fragment, float32) {
	meeting := uint64(a.right+1)<<32 | uint64(b.left)
	slot := j.slot(meeting)
	if slot.meeting != meeting {
		*slot = j.meet(meeting, a.right, b.left)
	}
	joined := slot.result
	if joined.left < 0 {
		joined.left = a.left
	}
	if joined.right < 0 {
		joined.right = b.right
	}
	return joined, slot.gain
}

// meet extends each suffix of the left fragment by the words of the right one, as long as there are such n-grams.
func (j *Joiner) meet(meeting uint64, right, left int32) join {
	m, history, next := j.model, j.rights[right], j.lefts[left]
	result := join{meeting, 0, Fragment{-1, -1}}
	start := j.lefts[history.whole] // grows while the whole left fragment is among the suffixes
	own, open := int(start.n), history.Len()
	var backoffs [MaxOrder]float32
	for k, word := range next.words[:next.n] {
		var follow uint64
		found := 0
		for ; found < open && uint8(history.follow>>(8*found))&followBit(word) != 0; found++ {
			l := &m.levels[found+k]
			j.Probes++
			node, value, ok := l.Find(l.Locate(history.nodes[found], word))
			if !ok {
				break
			}
			gain, backoff := l.weights(node, value)
			result.gain += gain
			if word != vocab.End {
				result.gain += backoff
			}
			history.nodes[found], backoffs[found], follow = node, backoff, follow|uint64(followOf(value))<<(8*found)
		}
		open, history.follow = found, follow
		if own > 0 && own == found && int(start.n) < len(m.levels) {
			start.words[start.n], start.node = word, history.nodes[own-1]
			start.n++
		}
	}
	if own > 0 {
		start.whole = next.whole && int(start.n) == own+int(next.n)
		result.result.left = j.numberLeft(&start)
	}
	if next.whole {
		r := j.rights[next.right]
		r.whole = 0
		if start.whole {
			r.whole = result.result.left
		}
		for i := range open {
			r.add(int(next.n)+i, history.nodes[i], uint8(history.follow>>(8*i)), backoffs[i])
		}
		result.result.right = j.numberRight(&r)
	}
	return result
}

// add records the node of the history's last i+1 words, unless nothing follows it.
func (r *rightState) add(i int, node uint32, follow uint8, backoff float32) {
	if follow != 0 {
		r.nodes[i%MaxOrder], r.follow, r.Backoff = node, r.follow|uint64(follow)<<(8*i), r.Backoff+backoff
	}
}

func (j *Joiner) numberLeft(l *leftState) int32 {
	key := 1<<63 | uint64(l.n)<<33 | uint64(l.node)
	if l.whole {
		key |= 1 << 32
	}
	id := j.number(key, len(j.lefts))
	if int(id) == len(j.lefts) {
		j.lefts = append(j.lefts, *l)
	}
	return id
}

func (j *Joiner) numberRight(r *rightState) int32 {
	id := j.number(1<<62|uint64(r.whole)<<36|r.Key(), len(j.rights))
	if int(id) == len(j.rights) {
		j.rights, j.backoffs = append(j.rights, *r), append(j.backoffs, r.Backoff)
		if r.whole != 0 {
			j.lefts[r.whole].right = id
		}
	}
	return id
}

// number returns the id of a key, which is fresh if it is new.
func (j *Joiner) number(key uint64, fresh int) int32 {
	if 2*(len(j.lefts)+len(j.rights)) > len(j.numbers) {
		old := j.numbers
		j.numbers = make([]number, 4*len(old))
		for _, n := range old {
			if n.key != 0 {
				*j.find(n.key) = n
			}
		}
	}
	n := j.find(key)
	if n.key == 0 {
		*n = number{key, int32(fresh)}
	}
	return n.id
}

func (j *Joiner) find(key uint64) *number {
	home := int(key * 0x9E3779B97F4A7C15 >> bits.LeadingZeros64(uint64(len(j.numbers)-1)))
	for at := home; ; at = (at + 1) & (len(j.numbers) - 1) {
		if n := &j.numbers[at]; n.key == key || n.key == 0 {
			return n
		}
	}
}
