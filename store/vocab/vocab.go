// Package vocab maps words to dense ids and back.
package vocab

import (
	"math/bits"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/targum-mt/targum/store"
)

// The reserved ids. No string maps to them, so a literal "<s>" is an ordinary word.
const (
	Unknown uint32 = iota
	Begin
	End
	Reserved // the first ordinary id
)

// A Vocab is a read-only vocabulary.
type Vocab struct {
	text   []byte   // the words, end to end
	starts []uint32 // where each word starts in text, then where the last ends
	table  []uint64 // linear probing; a slot is 32 bits of hash, then an id, or 0
}

// New gives each word its index as its id. The first Reserved words are ignored.
func New(words []string) *Vocab {
	v := &Vocab{starts: make([]uint32, Reserved+1), table: make([]uint64, 1<<bits.Len(uint(len(words)*3/2)))}
	mask := uint64(len(v.table) - 1)
	for id := int(Reserved); id < len(words); id++ {
		v.text = append(v.text, words[id]...)
		v.starts = append(v.starts, uint32(len(v.text)))
		hash := xxhash.Sum64String(words[id])
		slot := hash & mask
		for v.table[slot] != 0 {
			slot = (slot + 1) & mask
		}
		v.table[slot] = hash>>32<<32 | uint64(id)
	}
	return v
}

// Load reads the vocabulary that Store put under name, in place.
func Load(f *store.File, name string) (*Vocab, error) {
	v := &Vocab{
		text:   store.Get[byte](f, name+".text"),
		starts: store.Get[uint32](f, name+".starts"),
		table:  store.Get[uint64](f, name+".table"),
	}
	if v.Len() < int(Reserved) || bits.OnesCount(uint(len(v.table))) != 1 {
		return nil, f.Malformed(name + " vocabulary")
	}
	return v, nil
}

// Store adds v to a model file.
func (v *Vocab) Store(f *store.File, name string) {
	store.Put(f, name+".text", v.text)
	store.Put(f, name+".starts", v.starts)
	store.Put(f, name+".table", v.table)
}

// Len is the number of ids, the reserved ones included.
func (v *Vocab) Len() int { return len(v.starts) - 1 }

// Word returns the spelling of id, which may point into the mapped file: copy it to keep it.
func (v *Vocab) Word(id uint32) []byte { return v.text[v.starts[id]:v.starts[id+1]] }

// ID returns the id of word, or Unknown.
func (v *Vocab) ID(word string) uint32 {
	hash := xxhash.Sum64String(word)
	mask := uint64(len(v.table) - 1)
	for step := range uint64(len(v.table)) {
		slot := v.table[(hash+step)&mask]
		if slot == 0 {
			break
		}
		if slot>>32 == hash>>32 && string(v.Word(uint32(slot))) == word {
			return uint32(slot)
		}
	}
	return Unknown
}

// A Builder numbers words in the order in which it first sees them.
type Builder struct {
	Words []string // by id
	ids   map[string]uint32
}

// NewBuilder returns a Builder that holds only the reserved ids.
func NewBuilder() *Builder {
	return &Builder{Words: make([]string, Reserved), ids: map[string]uint32{}}
}

// ID returns the id of word, or Unknown.
func (b *Builder) ID(word string) uint32 { return b.ids[word] }

// Add returns the id of word, new if need be.
func (b *Builder) Add(word string) uint32 {
	id, ok := b.ids[word]
	if !ok {
		id = uint32(len(b.Words))
		word = strings.Clone(word) // or it would keep its whole line alive
		b.Words = append(b.Words, word)
		b.ids[word] = id
	}
	return id
}
