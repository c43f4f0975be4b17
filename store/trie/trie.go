// Package trie is a read-only trie over word ids, one hash table a depth. It
// holds both the language model's n-grams and the source sides of rules.
//
// A node is a slot, found by hashing (parent, word) to a bucket of one cache
// line. The bucket's position implies the high bits of the parent, so an exact
// key fits in 32 bits:
//
//	tag    = word, then the low bits of parent
//	bucket = (high bits of parent + hash(tag) + 1 + 2 + … + hops) mod buckets
//	key    = tag, then hops
//
// A bucket keeps its eight smallest keys, in order, and the others hop on (the
// ordered hashing of Amble and Knuth, 1974). So a search for an absent key
// nearly always ends in its first bucket, and frequent words, which have small
// ids, stay in theirs.
package trie

import (
	"fmt"
	"math"

	"github.com/targum-mt/targum/store"
)

const (
	lanes   = 8
	hopBits = 6
	hopMask = 1<<hopBits - 1
	maxHops = hopMask - 1 // so that no key equals empty
	empty   = math.MaxUint32
)

// A bucket is eight keys, then their values.
type bucket = [2 * lanes]uint32

// A Level holds the edges from one depth of a trie to the next.
type Level struct {
	buckets []bucket
	shift   uint32 // how many low bits of the parent a key holds
}

// An Edge leads from a node of the level above, by a word, to a node with a value.
type Edge struct{ Parent, Word, Value uint32 }

// A Probe says where to look for an edge.
type Probe struct{ bucket, key uint32 }

// Nodes is the bound on this level's node numbers.
func (l *Level) Nodes() int { return len(l.buckets) * lanes }

// Locate needs no memory access, so a caller can Prefetch many probes before it
// follows any. parent and word must be within the bounds given to Build.
func (l *Level) Locate(parent, word uint32) Probe {
	shift := l.shift & 31
	tag := word<<shift | parent&(1<<shift-1)
	at := parent>>shift + l.scatter(tag)
	size := uint32(len(l.buckets))
	at -= size &^ uint32(int32(at-size)>>31) // mod size, with no branch to mispredict
	return Probe{at, tag << hopBits}
}

func (l *Level) scatter(tag uint32) uint32 {
	return uint32(uint64(tag*0x9E3779B1) * uint64(len(l.buckets)) >> 32)
}

// Prefetch starts to load the bucket of p.
func (l *Level) Prefetch(p Probe) { store.Prefetch(&l.buckets[p.bucket][0]) }

// Find returns the node that p leads to and its value. If it finds none, they
// are those of some other slot, so that a caller need not branch.
func (l *Level) Find(p Probe) (node, value uint32, found bool) {
	for {
		b := &l.buckets[p.bucket]
		if b[lanes-1] >= p.key || p.key&hopMask == maxHops {
			lane := rank(b, p.key)
			return p.bucket*lanes + lane, b[lanes+lane], b[lane] == p.key
		}
		p = l.hop(p)
	}
}

// rank is the first lane whose key is not below key, or else the last lane: a
// binary search by arithmetic, because its branches would be coin flips.
func rank(b *bucket, key uint32) uint32 {
	k := uint64(key)
	lane := (uint64(b[3]) - k) >> 63 << 2
	lane |= (uint64(b[lane|1]) - k) >> 63 << 1
	lane |= (uint64(b[lane]) - k) >> 63
	return uint32(lane) % lanes
}

func (l *Level) hop(p Probe) Probe {
	p.key++
	p.bucket = (p.bucket + p.key&hopMask) % uint32(len(l.buckets))
	return p
}

// Used says whether an edge leads to node.
func (l *Level) Used(node uint32) bool { return l.buckets[node/lanes][node%lanes] != empty }

// Edge returns the edge that leads to a Used node.
func (l *Level) Edge(node uint32) Edge {
	b, size := &l.buckets[node/lanes], uint32(len(l.buckets))
	tag, hops := b[node%lanes]>>hopBits, b[node%lanes]&hopMask
	high := (node/lanes + size - (l.scatter(tag)+hops*(hops+1)/2)%size) % size
	return Edge{high<<l.shift | tag&(1<<l.shift-1), tag >> l.shift, b[lanes+node%lanes]}
}

// Store adds the levels of one trie to a model file.
func Store(f *store.File, name string, levels []Level) {
	shifts := make([]uint32, len(levels))
	for i, l := range levels {
		shifts[i] = l.shift
		store.Put(f, levelName(name, i), l.buckets)
	}
	store.Put(f, name+".shifts", shifts)
}

// Load reads the levels that Store put under name, in place.
func Load(f *store.File, name string) ([]Level, error) {
	var levels []Level
	for i, shift := range store.Get[uint32](f, name+".shifts") {
		levels = append(levels, Level{store.Get[bucket](f, levelName(name, i)), shift})
		if levels[i].buckets == nil {
			return nil, f.Malformed(name)
		}
	}
	return levels, nil
}

// levelName numbers a level by its depth; words themselves are the nodes of depth 1.
func levelName(name string, i int) string { return fmt.Sprintf("%s.%d", name, i+2) }
