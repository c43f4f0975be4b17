package model

import (
	"encoding/json"
	"slices"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store"
)

// Format 1 has one table, keeps its weights in one array by position, and has a second
// language model, if any, under the name "factors". It has no habits. Only this file knows that.

type settings1 struct {
	Settings
	TableLimit int            `json:"tableLimit"`
	Factored   bool           `json:"factored"`
	Weights    feature.Vector `json:"weights"`
	Rescoring  feature.Vector `json:"rescoring"`
}

// The positions of the weights.
const (
	lm1 = iota
	distortion1
	wordPenalty1
	phrasePenalty1
	unknown1
	glue1
	mismatch1
	network1
	factors1
	reordering1
	table1 = reordering1 + 2*feature.Orientations
)

func (p *Parts) loadVersion1(f *store.File) error {
	var s settings1
	err := json.Unmarshal(store.Get[byte](f, settingsName), &s)
	if err != nil || len(s.Weights) < table1 || s.Rescoring != nil && len(s.Rescoring) != len(s.Weights) {
		return f.Malformed(settingsName)
	}
	p.Settings = s.Settings
	p.SourceTrees = s.Kind == TreeToString || s.Kind == TreeToTree
	if s.Kind != Neural {
		p.TableLimits = []int{s.TableLimit}
	}
	p.Features = s.features(s.Weights, false) // the factors' sections are read below
	if err := p.loadSections(f); err != nil {
		return err
	}
	p.inferHabits()
	p.Features = s.features(s.Weights, s.Factored)
	if s.Rescoring != nil {
		p.Features = p.Features.WithRescoring(s.features(s.Rescoring, s.Factored).Weights())
	}
	if !s.Factored {
		return nil
	}
	var factors feature.LM
	for _, id := range store.Get[uint16](f, "factors") {
		factors.IDs = append(factors.IDs, uint32(id))
	}
	factors.Model, err = lm.Load(f, "factors")
	p.LMs = append(p.LMs, factors)
	return err
}

// inferHabits works out from the vocabularies what later formats store.
func (p *Parts) inferHabits() {
	if p.Tokenized {
		return
	}
	words := &p.TargetWords
	words.Styles = slices.Clone(words.Styles)
	for id, style := range words.Styles {
		words.Styles[id] = style.Guarded(string(words.Word(uint32(id))))
	}
	p.Habits = text.HabitsOfVocabulary(p.Target, words.Vocab, words.Styles)
	p.KeepsNames = p.SourceWords.CapitalsMarkNames(p.Source)
}

// features names those of some weights that the model's kind uses.
func (s *settings1) features(w feature.Vector, factored bool) (list feature.List) {
	add := func(used bool, f feature.Feature) {
		if used {
			list = append(list, f)
		}
	}
	if s.Kind == Neural {
		return feature.List{feature.Network.New(0, w[network1])}
	}
	var reordering feature.Vector
	for _, column := range s.Reordering.Columns() {
		reordering = append(reordering, w[reordering1+column])
	}
	gaps := s.Kind.hasGaps()
	add(true, feature.Table.New(0, w[table1:]...))
	add(gaps, feature.Glue.New(1, w[glue1]))
	add(s.Kind == TreeToTree, feature.Mismatch.New(0, w[mismatch1]))
	add(s.Rescoring != nil, feature.Network.New(0, w[network1]))
	add(!gaps, feature.LexicalReordering.New(0, reordering...))
	add(true, feature.LanguageModel.New(0, w[lm1]))
	add(factored, feature.LanguageModel.New(1, w[factors1]))
	add(!gaps, feature.Distortion.New(0, w[distortion1]))
	add(true, feature.WordPenalty.New(0, w[wordPenalty1]))
	add(true, feature.PhrasePenalty.New(0, w[phrasePenalty1]))
	add(true, feature.Unknown.New(0, w[unknown1]))
	return list
}
