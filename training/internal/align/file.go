package align

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/trie"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// A File is an Aligner, and how its text was read.
type File struct {
	*Aligner
	corpus.Languages
	Tokenized bool
}

// ErrNoAligner reports a model file of another kind.
var ErrNoAligner = errors.New("this file holds no aligner; `targum align --save` writes one")

const settingsSection = "aligner"

type settings struct {
	Source    string     `json:"source"`
	Target    string     `json:"target"`
	Tokenized bool       `json:"tokenized"`
	Method    string     `json:"method"`
	Tension   [2]float32 `json:"tension"`
}

func sectionName(side int, part string) string {
	return settingsSection + [...]string{".source.", ".target."}[side] + part
}

func tableName(side, table int) string { return sectionName(side, fmt.Sprintf("table.%d", table)) }

// Save writes a model file atomically.
func (f *File) Save(path string) error {
	tension := [2]float32{f.directions[0].tension, f.directions[1].tension}
	header, err := json.Marshal(settings{f.Source, f.Target, f.Tokenized, f.Method.String(), tension})
	if err != nil {
		return err
	}
	var file store.File
	store.Put(&file, settingsSection, header)
	trie.Store(&file, settingsSection+".trie", []trie.Level{f.lexicon.index})
	store.Put(&file, settingsSection+".probs", f.lexicon.probs)
	store.Put(&file, settingsSection+".common", f.lexicon.common)
	for side := range f.directions {
		d := &f.directions[side]
		f.stems[side].Store(&file, sectionName(side, "stems"))
		store.Put(&file, sectionName(side, "null"), d.null)
		store.Put(&file, sectionName(side, "classes"), d.classes)
		for i := range d.tables {
			store.Put(&file, tableName(side, i), d.tables[i].weights)
		}
	}
	return file.Save(path)
}

// Load reads the aligner that Save wrote, in place.
func Load(file *store.File) (*File, error) {
	if !file.Has(settingsSection) {
		return nil, fmt.Errorf("%s: %w", file.Name(), ErrNoAligner)
	}
	var s settings
	a := new(Aligner)
	levels, err := trie.Load(file, settingsSection+".trie")
	header := store.Get[byte](file, settingsSection)
	if err != nil || len(levels) != 1 || json.Unmarshal(header, &s) != nil || a.Method.Set(s.Method) != nil {
		return nil, file.Malformed(settingsSection)
	}
	a.lexicon = lexicon{
		index:  levels[0],
		probs:  store.Get[float32](file, settingsSection+".probs"),
		common: store.Get[uint32](file, settingsSection+".common"),
	}
	for side := range a.directions {
		if a.stems[side], err = vocab.Load(file, sectionName(side, "stems")); err != nil {
			return nil, err
		}
		classes := store.Get[uint8](file, sectionName(side, "classes"))
		d := newDirection(classes, store.Get[uint8](file, sectionName(1-side, "classes")))
		d.null, d.tension = store.Get[float32](file, sectionName(side, "null")), s.Tension[side]
		for i := range d.tables {
			t, weights := &d.tables[i], store.Get[float32](file, tableName(side, i))
			if len(weights) != len(t.weights) || len(d.null) != a.stems[side].Len() {
				return nil, file.Malformed(settingsSection)
			}
			t.weights = weights
			t.sum()
		}
		a.directions[side] = d
	}
	return &File{a, corpus.Languages{Source: s.Source, Target: s.Target}, s.Tokenized}, nil
}

// Cells is the number of stem pairs that the model knows to translate each other.
func (a *Aligner) Cells() int { return len(a.lexicon.probs) / 2 }
