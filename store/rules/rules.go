// Package rules stores translation rules under a trie of their source sides.
//
// A trie node's value is the offset of its block in units of 16 bytes, shifted
// left over a bit that says whether the node has children; offset 0 is an empty
// block. What search reads lies together in the block, as 32-bit words:
//
//	block   rule count, number of the first rule, source count (float), then its records
//	record  score (float), reordering row, target length | state length << 8 | backoff << 16,
//	        target words, language-model state
//
// The rest, which only feature values and alignments need, is in columns by rule number.
package rules

import (
	"math"

	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/trie"
)

// MaxLength is the most words on one side of a rule.
const MaxLength = 255

// A Group is the rules of one source side.
type Group struct {
	Source []uint32
	Count  float32 // how often the source side was extracted; 0 if unknown
	Rules  []Rule
}

// A Rule is a target side with its scores, which are natural logarithms.
type Rule struct {
	Target     []uint32
	Scores     []float32
	Reordering Reordering
	Links      Links
	Prepared
}

// Reordering holds the backward scores of the three orientations, then the forward ones.
type Reordering = [6]float32

// Links is a rule's word alignment: a source position and a target position, a byte each, for every link.
type Links string

// Prepared is what the decoder derives for a rule from the weights and the language model.
type Prepared struct {
	Score   float32  // the weighted sum of all that does not depend on context
	LM      float32  // the language model's part of it, unweighted
	Backoff float32  // the part of LM that is backoffs, charged in advance for the next word; kept to about 0.004
	State   []uint32 // the language model's state after the target
}

// A Table is a read-only set of rules.
type Table struct {
	roots      []uint32 // the value of each one-word node
	levels     []trie.Level
	blocks     []uint32
	reordering []Reordering // the distinct rows; row 0 is all zeros

	// Exactly one of these holds the scores: wide only if narrow would round them.
	narrow []int16
	wide   []float32

	lm         []float32
	links      []uint32 // where each rule's alignment starts in alignments
	alignments []byte   // the distinct ones, each a count of links and the links
}

// A Node is a source side in the trie, or a prefix of one.
type Node struct{ id, value uint32 }

// Root returns the node of a one-word source side.
func (t *Table) Root(word uint32) Node { return Node{word, t.roots[word]} }

// Extends says whether any longer source side starts with n.
func (n Node) Extends() bool { return n.value&1 != 0 }

// HasRules says whether n is a whole source side.
func (n Node) HasRules() bool { return n.value > 1 }

// Hash spreads the nodes that have rules over its high bits.
func (n Node) Hash() uint64 { return uint64(n.value) * 0x9E3779B97F4A7C15 }

// Seek starts to look for the child of n, a node of length words that Extends.
func (t *Table) Seek(n Node, length int, word uint32) trie.Probe {
	l := &t.levels[length-1]
	probe := l.Locate(n.id, word)
	l.Prefetch(probe)
	return probe
}

// Child ends that search. An absent child neither Extends nor HasRules.
func (t *Table) Child(probe trie.Probe, length int) Node {
	if id, value, found := t.levels[length-1].Find(probe); found {
		return Node{id, value}
	}
	return Node{}
}

// Prefetch starts to load the first rules of n.
func (t *Table) Prefetch(n Node) {
	const line = 16
	at := n.block()
	store.Prefetch(&t.blocks[at])
	store.Prefetch(&t.blocks[min(at+line, len(t.blocks)-1)])
}

// Blocks start at multiples of blockStep words, so that 31 bits reach 32 GiB of them.
const blockHeader, blockStep = 3, 4

func (n Node) block() int { return int(n.value>>1) * blockStep }

// Block returns how many rules n has, the number of the first, and its record.
func (t *Table) Block(n Node) (count int, first uint32, record Record) {
	block := t.blocks[n.block():]
	return int(block[0]), block[1], block[blockHeader:]
}

// A Record starts with what search needs of one rule.
type Record []uint32

const (
	recordHeader = 3
	unit         = 256 // of the fixed-point numbers
)

// Round returns the nearest score that a table stores in half the space.
func Round(score float32) float32 { return float32(fixed(score)) / unit }

func fixed(x float32) int16 {
	return int16(max(math.MinInt16, min(math.MaxInt16, math.Round(float64(x)*unit))))
}

// AppendRecord encodes the record of a rule.
func AppendRecord(to Record, target []uint32, reordering uint32, p Prepared) Record {
	sizes := uint32(len(target)) | uint32(len(p.State))<<8 | uint32(fixed(p.Backoff))<<16
	to = append(to, math.Float32bits(p.Score), reordering, sizes)
	return append(append(to, target...), p.State...)
}

// Score is Prepared.Score.
func (r Record) Score() float32 { return math.Float32frombits(r[0]) }

// Backoff is Prepared.Backoff.
func (r Record) Backoff() float32 { return float32(int16(r[2]>>16)) * (1.0 / unit) }

// Target is the rule's target side.
func (r Record) Target() []uint32 { return r[recordHeader:][:r[2]&0xff] }

// State is Prepared.State.
func (r Record) State() []uint32 { return r[recordHeader+r[2]&0xff:][:r[2]>>8&0xff] }

// Next is the record that follows r in its block.
func (r Record) Next() Record { return r[recordHeader+r[2]&0xff+r[2]>>8&0xff:] }

// Reordering returns the reordering scores of a record.
func (t *Table) Reordering(r Record) *Reordering { return &t.reordering[r[1]] }

// Len is the number of rules.
func (t *Table) Len() int { return len(t.lm) }

// MaxSource is the length of the longest source side.
func (t *Table) MaxSource() int { return len(t.levels) + 1 }

// HasScores says whether each rule has n scores.
func (t *Table) HasScores(n int) bool { return len(t.narrow)+len(t.wide) == n*t.Len() }

// AddScores adds the scores of a rule to sums, which has a place for each.
func (t *Table) AddScores(sums []float32, rule uint32) {
	from := int(rule) * len(sums)
	for i := range sums {
		if t.wide != nil {
			sums[i] += t.wide[from+i]
		} else {
			sums[i] += float32(t.narrow[from+i]) * (1.0 / unit)
		}
	}
}

// LM is a rule's Prepared.LM.
func (t *Table) LM(rule uint32) float32 { return t.lm[rule] }

// Links returns a copy of a rule's word alignment.
func (t *Table) Links(rule uint32) Links {
	alignment := t.alignments[t.links[rule]:]
	return Links(alignment[1:][:2*int(alignment[0])])
}

// Store adds t to a model file, in sections whose names start with name.
func (t *Table) Store(f *store.File, name string) {
	store.Put(f, name+".roots", t.roots)
	trie.Store(f, name+".trie", t.levels)
	store.Put(f, name+".blocks", t.blocks)
	store.Put(f, name+".reordering", t.reordering)
	store.Put(f, name+".scores.narrow", t.narrow)
	store.Put(f, name+".scores.wide", t.wide)
	store.Put(f, name+".lm", t.lm)
	store.Put(f, name+".links", t.links)
	store.Put(f, name+".alignments", t.alignments)
}

// Load reads the table that Store wrote, in place.
func Load(f *store.File, name string) (*Table, error) {
	levels, err := trie.Load(f, name+".trie")
	if err != nil {
		return nil, err
	}
	t := &Table{
		roots:      store.Get[uint32](f, name+".roots"),
		levels:     levels,
		blocks:     store.Get[uint32](f, name+".blocks"),
		reordering: store.Get[Reordering](f, name+".reordering"),
		narrow:     store.Get[int16](f, name+".scores.narrow"),
		wide:       store.Get[float32](f, name+".scores.wide"),
		lm:         store.Get[float32](f, name+".lm"),
		links:      store.Get[uint32](f, name+".links"),
		alignments: store.Get[byte](f, name+".alignments"),
	}
	if t.roots == nil || len(t.blocks) < blockHeader || t.reordering == nil || len(t.links) != len(t.lm) {
		return nil, f.Malformed("rule table")
	}
	return t, nil
}
