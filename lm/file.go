package lm

import (
	"errors"
	"fmt"

	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/vocab"
)

// VocabName is the name of a language model's vocabulary in a model file. A translator's rules share it.
const VocabName = "target"

// A File is a language model and its vocabulary: built from a Listing, or mapped from a file of their own or from a
// translator's. Close releases the mapping.
type File struct {
	*Model
	Words *vocab.Vocab
	*store.File
}

// Open maps a model file and checks it.
func Open(path string) (*File, error) {
	file, err := store.Open(path)
	if err != nil {
		return nil, err
	}
	f, err := LoadFile(file)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return f, nil
}

// ErrNoLM reports a model file of another kind.
var ErrNoLM = errors.New("this file holds no language model")

// LoadFile is Open for a file that is already open.
func LoadFile(file *store.File) (*File, error) {
	if !file.Has(Name + ".counts") {
		return nil, fmt.Errorf("%s: %w", file.Name(), ErrNoLM)
	}
	model, err := Load(file, Name)
	words, wordsErr := vocab.Load(file, VocabName)
	return &File{model, words, file}, errors.Join(err, wordsErr)
}

// Save writes a file that holds only the language model and its vocabulary.
func (f *File) Save(path string) error {
	var file store.File
	f.Words.Store(&file, VocabName)
	f.Store(&file, Name)
	return file.Save(path)
}
