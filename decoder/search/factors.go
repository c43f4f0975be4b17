package search

import (
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/vocab"
)

// Factors generate a factor, such as a word class, from each target word, and have a language model of those.
type Factors struct {
	Table []uint16 // by word
	LM    *lm.Model
}

// Of returns the factor of a word. The markers are their own factors.
func (f *Factors) Of(word uint32) uint32 {
	if int(word) >= len(f.Table) {
		return vocab.Unknown
	}
	return uint32(f.Table[word])
}

// Advance returns the log10 probability of the factors of some words after a history, and appends them to it.
func (f *Factors) Advance(history *lm.State, words ...uint32) (prob float32) {
	for _, word := range words {
		prob += f.LM.Advance(history, f.Of(word))
	}
	return prob
}

const factorsName = "factors"

// Store adds f to a model file.
func (f *Factors) Store(file *store.File) {
	store.Put(file, factorsName, f.Table)
	f.LM.Store(file, factorsName)
}

// LoadFactors reads the Factors that Store wrote, in place.
func LoadFactors(file *store.File) (*Factors, error) {
	model, err := lm.Load(file, factorsName)
	return &Factors{store.Get[uint16](file, factorsName), model}, err
}
