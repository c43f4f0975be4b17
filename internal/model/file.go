package model

// A translator's sections:
//
//	settings           Settings, as JSON
//	source.*, target.* the lexicons
//	labels.*           the names of the labels of trees
//	rules.*, rules1.*  the tables, one for each of Settings.TableLimits
//	copies.*           Parts.Copies, if there are any
//	lm.*, lm1.*        the language models; each after the first has its feature.LM.IDs in .ids
//	network, network.* the network

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// ErrNoTranslator reports a model file that holds nothing to translate with.
var ErrNoTranslator = errors.New("this file holds only a language model or an aligner, which cannot translate")

const (
	settingsName = "settings"
	sourceName   = "source"
	labelsName   = "labels"
	rulesName    = "rules"
	copiesName   = "copies"
)

// partName numbers all parts of a sort but the first.
func partName(name string, part int) string {
	if part == 0 {
		return name
	}
	return name + strconv.Itoa(part)
}

// File returns the sections of a model file, which share the parts' memory.
func (p *Parts) File() (*store.File, error) {
	settings, err := json.Marshal(p.Settings)
	if err != nil {
		return nil, err
	}
	f := new(store.File)
	store.Put(f, settingsName, settings)
	p.SourceWords.store(f, sourceName)
	p.TargetWords.store(f, lm.VocabName)
	cmp.Or(p.Labels, vocab.New(nil)).Store(f, labelsName)
	for part, model := range p.LMs {
		StoreLM(model, f, partName(lm.Name, part))
	}
	for part, table := range p.Tables {
		table.Store(f, partName(rulesName, part))
	}
	if p.Copies != nil {
		p.Copies.Store(f, copiesName)
	}
	if p.Network != nil {
		err = p.Network.Store(f)
	}
	return f, err
}

// Save writes a model file atomically.
func (p *Parts) Save(path string) error {
	f, err := p.File()
	if err != nil {
		return err
	}
	return f.Save(path)
}

// Load reads the parts of a model file of any released version, in place.
func Load(f *store.File) (*Parts, error) {
	if !f.Has(settingsName) {
		return nil, fmt.Errorf("%s: %w", f.Name(), ErrNoTranslator)
	}
	p := new(Parts)
	load := p.load
	if f.Version() == 1 {
		load = p.loadVersion1
	}
	if err := load(f); err != nil {
		return nil, err
	}
	if err := p.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name(), err)
	}
	return p, nil
}

func (p *Parts) load(f *store.File) error {
	if json.Unmarshal(store.Get[byte](f, settingsName), &p.Settings) != nil {
		return f.Malformed(settingsName)
	}
	return p.loadSections(f)
}

// loadSections reads all but the settings.
func (p *Parts) loadSections(f *store.File) (err error) {
	if p.SourceWords, err = loadLexicon(f, sourceName); err != nil {
		return err
	}
	if p.TargetWords, err = loadLexicon(f, lm.VocabName); err != nil {
		return err
	}
	if p.Labels, err = vocab.Load(f, labelsName); err != nil {
		return err
	}
	for part := range p.TableLimits {
		table, err := rules.Load(f, partName(rulesName, part))
		if err != nil {
			return err
		}
		p.Tables = append(p.Tables, table)
	}
	if f.Has(copiesName + ".roots") {
		if p.Copies, err = rules.Load(f, copiesName); err != nil {
			return err
		}
	}
	for part := 0; p.Features.Find(feature.LanguageModel, part) != nil; part++ {
		model, err := LoadLM(f, partName(lm.Name, part))
		if err != nil {
			return err
		}
		p.LMs = append(p.LMs, model)
	}
	if p.Features.Find(feature.Network, 0) != nil {
		p.Network, err = network.Load(f)
	}
	return err
}

// check returns an error unless an engine can search with the parts.
func (p *Parts) check() error {
	switch {
	case p.Kind == Neural && p.Network == nil:
		return errors.New("a neural model needs a network")
	case p.Kind != Neural && (len(p.Tables) == 0 || len(p.Tables) > MaxTables || len(p.LMs) == 0):
		return fmt.Errorf("a %s model needs from 1 to %d tables, and a language model", p.Kind, MaxTables)
	case p.Kind != Neural && p.Network != nil && len(p.Features.Rescoring()) != p.Features.Values():
		return errors.New("a hybrid model needs weights for rescoring")
	case p.Kind.hasGaps() && len(p.LMs) > 1:
		return fmt.Errorf("a %s model can have only one language model", p.Kind)
	}
	return p.Scoring().Check()
}

// StoreLM adds a language model to a model file, in sections whose names start with name.
func StoreLM(model feature.LM, f *store.File, name string) {
	model.Store(f, name)
	if model.IDs != nil {
		store.Put(f, name+".ids", model.IDs)
	}
}

// LoadLM reads what StoreLM wrote, in place.
func LoadLM(f *store.File, name string) (feature.LM, error) {
	model, err := lm.Load(f, name)
	return feature.LM{Model: model, IDs: store.Get[uint32](f, name+".ids")}, err
}
