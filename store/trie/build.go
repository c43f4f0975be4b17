package trie

import (
	"fmt"
	"math/bits"

	"github.com/targum-mt/targum/store"
)

// MaxWords bounds the word ids of a trie.
const MaxWords = 1 << (32 - hopBits)

// load is the share of slots that Build fills.
const load = 0.88

// A DuplicateError is the index of an edge that repeats an earlier one.
type DuplicateError int

func (e DuplicateError) Error() string { return fmt.Sprintf("trie edge %d is a duplicate", int(e)) }

// Build makes a level from edges whose parents and words lie below
// the given bounds, and returns each edge's node. The layout does not depend on
// the order of edges.
func Build(edges []Edge, parents, words int) (Level, []uint32, error) {
	if words > MaxWords {
		return Level{}, nil, fmt.Errorf("%d distinct words are more than the limit of %d", words, MaxWords)
	}
	maxShift := 32 - hopBits - bits.Len(uint(words-1))
	size := max(int(float64(len(edges))/(lanes*load)), (parents-1)>>maxShift) + 1
	for ; uint64(size)*lanes < empty; size += size/16 + 1 {
		l := Level{buckets: store.Make[bucket](size)}
		for (parents-1)>>l.shift >= size {
			l.shift++
		}
		if placed, err := l.place(edges); err != nil {
			return Level{}, nil, err
		} else if placed {
			return l, l.settle(edges), nil
		}
	}
	return Level{}, nil, fmt.Errorf("%d entries are too many for one trie level", len(edges))
}

// place inserts the keys, with each edge's index for a value. It fails if one has to hop too often.
func (l *Level) place(edges []Edge) (bool, error) {
	const ahead = 16
	for i := range l.buckets {
		l.buckets[i] = bucket{empty, empty, empty, empty, empty, empty, empty, empty}
	}
	for i, e := range edges {
		if i+ahead < len(edges) {
			l.Prefetch(l.Locate(edges[i+ahead].Parent, edges[i+ahead].Word))
		}
		p, index := l.Locate(e.Parent, e.Word), uint32(i)
		for {
			b := &l.buckets[p.bucket]
			if b[rank(b, p.key)] == p.key {
				return false, DuplicateError(i)
			}
			p.key, index = insert(b, p.key, index)
			if p.key == empty {
				break
			}
			if p.key&hopMask == maxHops {
				return false, nil
			}
			p = l.hop(p)
		}
	}
	return true, nil
}

// insert puts an entry in its sorted place and returns the largest, which no longer fits.
func insert(b *bucket, key, value uint32) (uint32, uint32) {
	carried := uint64(key)<<32 | uint64(value)
	for lane := range lanes {
		held := uint64(b[lane])<<32 | uint64(b[lanes+lane])
		kept := min(held, carried)
		carried = max(held, carried)
		b[lane], b[lanes+lane] = uint32(kept>>32), uint32(kept)
	}
	return uint32(carried >> 32), uint32(carried)
}

// settle replaces indexes with values and reports where each edge came to rest.
func (l *Level) settle(edges []Edge) []uint32 {
	nodes := store.Make[uint32](len(edges))
	for i := range l.buckets {
		b := &l.buckets[i]
		for lane := 0; lane < lanes && b[lane] != empty; lane++ {
			index := b[lanes+lane]
			nodes[index], b[lanes+lane] = uint32(i*lanes+lane), edges[index].Value
		}
	}
	return nodes
}
