// Package model is what a translation model consists of, and how it lies in a model file.
// Training assembles the parts, and the decoder reads them.
package model

import (
	"cmp"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// Settings are the choices that a model file remembers.
type Settings struct {
	Kind        Kind   `json:"kind"`
	Source      string `json:"source"` // language codes
	Target      string `json:"target"`
	Tokenized   bool   `json:"tokenized"`            // text is split on spaces and otherwise left alone
	SourceTrees bool   `json:"sourceTrees,omitzero"` // what is translated is trees, as Penn brackets or CoNLL-U
	// ReadStems has an unknown word read as a stem or as a compound, where it can be.
	ReadStems bool `json:"backOff,omitzero"`
	// KeepsNames has a word with a capital within a sentence taken for a name.
	KeepsNames bool        `json:"keepsNames,omitzero"`
	Habits     text.Habits `json:"habits,omitzero"` // of the target language

	DistortionLimit int                `json:"distortionLimit"` // or NoLimit
	Reordering      feature.Reordering `json:"reordering,omitzero"`
	Hierarchical    bool               `json:"hierarchical,omitzero"` // orientations are between blocks of phrases
	MaxSpan         int                `json:"maxSpan,omitzero"`      // of a hierarchical rule
	Binarization    tree.Binarization  `json:"binarization,omitzero"`
	// TableLimits has, for each table, how many rules of a source side take part; 0 is all.
	TableLimits []int `json:"tableLimits,omitzero"`
	PopLimit    int   `json:"popLimit"` // the default search effort; 0 until tuning has chosen one

	Features feature.List `json:"features"`
}

// The limits of a model of rules.
const (
	// MaxWords is the most words that are searched at a time.
	MaxWords = 256
	// NoLimit is the DistortionLimit that lets phrases be translated in any order.
	NoLimit = -1
	// MaxDistortion is the highest other one. With NoLimit it also takes the place of MaxWords.
	MaxDistortion = 64
	// MaxPhrase is the longest source phrase that search looks up.
	MaxPhrase = 20
	// MaxTables is the most tables of any model.
	MaxTables = 256
)

// UntunedPopLimit is the default effort of a model whose Settings have none.
const UntunedPopLimit = 400

// DefaultPopLimit is the effort of a search that asks for none.
func (s *Settings) DefaultPopLimit() int { return cmp.Or(s.PopLimit, UntunedPopLimit) }

// SourceSplitter tokenises source text as training did.
func (s *Settings) SourceSplitter() text.Splitter {
	return text.Splitter{Language: s.Source, Tokenized: s.Tokenized, Counted: s.Target}
}

// TargetSplitter tokenises target text as training did.
func (s *Settings) TargetSplitter() text.Splitter {
	return text.Splitter{Language: s.Target, Tokenized: s.Tokenized, IsTarget: true, Counted: s.Target}
}

// Parts are what a model consists of. All are read-only, so a copy shares them.
type Parts struct {
	Settings
	SourceWords, TargetWords Lexicon
	Labels                   *vocab.Vocab // of both sides' trees
	// A neural model has no Tables and no LMs. Only a neural or hybrid one has a Network.
	Tables  []*rules.Table
	LMs     []feature.LM
	Network *network.Model
	// Copies pairs source words that have no rule with themselves, to give their copies reordering scores.
	// It holds no other score, so it needs no ranking. It is nil unless an imported model has such words.
	Copies *rules.Table
}

// Scoring returns the features with the parts that they read.
func (p *Parts) Scoring() *feature.Model {
	return &feature.Model{
		Features: p.Features, Tables: p.Tables, LMs: p.LMs, Reordering: p.Reordering, Sequential: !p.Kind.hasGaps(),
	}
}

// Translates says whether some rule translates a source word by itself.
func (p *Parts) Translates(word uint32) bool {
	for _, table := range p.Tables {
		if table.Root(word).HasRules() {
			return true
		}
	}
	return false
}

// Rules is the number of rules in all tables.
func (p *Parts) Rules() (n int) {
	for _, table := range p.Tables {
		n += table.Len()
	}
	return n
}
