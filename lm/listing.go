package lm

import (
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/vocab"
)

// A Listing is a model's n-grams and words as plain lists. ReadARPA and kneserney.Estimate make one.
type Listing struct {
	Grams Grams
	Words []string // by id; the spellings of the reserved ids are not used
}

// Build makes a model that can be queried and saved. If it quantises, it also rounds the values in l.
func (l *Listing) Build(precision Precision) (*File, error) {
	model, err := Build(l.Grams, precision)
	if err != nil {
		return nil, err
	}
	return &File{Model: model, Words: vocab.New(l.Words), File: new(store.File)}, nil
}

// Listing is the inverse of Listing.Build.
func (f *File) Listing() *Listing {
	words := make([]string, f.Words.Len())
	for id := range words {
		words[id] = string(f.Words.Word(uint32(id)))
	}
	return &Listing{Grams: f.Grams(), Words: words}
}
