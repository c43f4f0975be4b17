// Package decoder translates text with a Targum model.
//
// Open maps a model file; Model.Translate turns text into text, and is safe
// for concurrent use. A Translator gives one goroutine more control: search
// effort, HTML, glossaries, alternatives, feature values and alignments.
package decoder

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/neural"
	"github.com/targum-mt/targum/decoder/phrase"
	"github.com/targum-mt/targum/decoder/search"
	"github.com/targum-mt/targum/internal/parallel"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/internal/tree"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// Settings are the choices that a model file remembers.
type Settings struct {
	Kind      Kind   `json:"kind"`
	Source    string `json:"source"` // language codes
	Target    string `json:"target"`
	Tokenized bool   `json:"tokenized"` // text is split on spaces and otherwise left alone

	DistortionLimit int                `json:"distortionLimit"` // or phrase.NoLimit
	Reordering      feature.Reordering `json:"reordering,omitzero"`
	Hierarchical    bool               `json:"hierarchical,omitzero"` // orientations are between blocks of phrases
	Factored        bool               `json:"factored,omitzero"`     // it has Parts.Factors
	BackOff         bool               `json:"backOff,omitzero"`      // unknown words are read as stems or compounds where they can be
	MaxSpan         int                `json:"maxSpan,omitzero"`      // of a hierarchical rule
	Binarization    tree.Binarization  `json:"binarization,omitzero"`
	TableLimit      int                `json:"tableLimit"` // or 0 for none
	Weights         feature.Vector     `json:"weights"`
	Rescoring       feature.Vector     `json:"rescoring,omitzero"` // a hybrid's weights for the lists that search finds
	PopLimit        int                `json:"popLimit"`           // the default search effort; 0 until tuning has chosen one
}

// A Lexicon is the words of one language, and how each is written.
type Lexicon struct {
	*vocab.Vocab
	Styles []text.Style
}

// Lookup returns the id of a token, as text.Lookup does.
func (l Lexicon) Lookup(token *text.Token, tokenized bool) uint32 {
	if tokenized {
		return l.ID(token.Text)
	}
	return text.Lookup(token, l.Vocab, l.Styles)
}

// Parts are what a model consists of. Training assembles them; all are read-only.
type Parts struct {
	Settings
	SourceWords, TargetWords Lexicon
	Labels                   *vocab.Vocab // of both sides' trees
	LM                       *lm.Model
	Factors                  *search.Factors
	Network                  *neural.Model // of a neural or hybrid model. A neural one has no LM and no Rules
	Rules                    *rules.Table
}

// A Model translates one language into another.
type Model struct {
	Parts

	file        *store.File
	translators sync.Pool
}

// ErrNoTranslator reports a model file that holds nothing to translate with.
var ErrNoTranslator = errors.New("this file holds only a language model or an aligner, which cannot translate")

const settingsSection, labelsName = "settings", "labels"

// Open maps a model file and checks it. Close it when no call is using it any more.
func Open(path string) (*Model, error) {
	file, err := store.Open(path)
	if err != nil {
		return nil, err
	}
	m, err := Load(file)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return m, nil
}

// Load reads a model from a file that is already open, and takes over closing it.
func Load(file *store.File) (*Model, error) {
	if !file.Has(settingsSection) {
		return nil, fmt.Errorf("%s: %w", file.Name(), ErrNoTranslator)
	}
	m := &Model{file: file}
	if json.Unmarshal(store.Get[byte](file, settingsSection), &m.Settings) != nil || len(m.Weights) < feature.Table {
		return nil, file.Malformed(settingsSection)
	}
	var errs [7]error
	m.SourceWords, errs[0] = loadLexicon(file, "source")
	m.TargetWords, errs[1] = loadLexicon(file, lm.VocabName)
	if m.Kind != Neural {
		m.LM, errs[2] = lm.Load(file, lm.Name)
		m.Rules, errs[3] = rules.Load(file)
	}
	if m.Factored {
		m.Factors, errs[6] = search.LoadFactors(file)
	}
	if m.Kind == Neural || m.Rescoring != nil {
		m.Network, errs[5] = neural.Load(file)
	}
	m.Labels, errs[4] = vocab.Load(file, labelsName)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	return m, nil
}

// New makes a model of parts in memory.
func New(parts Parts) *Model { return &Model{Parts: parts, file: new(store.File)} }

// Close unmaps the model. Text that it returned stays valid.
func (m *Model) Close() error { return m.file.Close() }

// Check returns an error if the model's file was changed in place since it was opened.
func (m *Model) Check() error { return m.file.Check() }

// Save writes a model file atomically.
func (p *Parts) Save(path string) error {
	settings, err := json.Marshal(p.Settings)
	if err != nil {
		return err
	}
	var file store.File
	store.Put(&file, settingsSection, settings)
	p.SourceWords.store(&file, "source")
	p.TargetWords.store(&file, lm.VocabName)
	cmp.Or(p.Labels, vocab.New(nil)).Store(&file, labelsName)
	if p.Kind != Neural {
		p.LM.Store(&file, lm.Name)
		p.Rules.Store(&file)
	}
	if p.Factored {
		p.Factors.Store(&file)
	}
	if p.Network != nil {
		if err := p.Network.Store(&file); err != nil {
			return err
		}
	}
	return file.Save(path)
}

// Search is the view of the parts that every search takes.
func (p *Parts) Search() search.Model {
	return search.Model{Rules: p.Rules, LM: p.LM, Factors: p.Factors, Weights: p.Weights, TableLimit: p.TableLimit, Sequential: !p.Kind.HasGaps()}
}

// Phrases is the view of the parts that phrase-based search takes.
func (p *Parts) Phrases() phrase.Model {
	return phrase.Model{Model: p.Search(), DistortionLimit: p.DistortionLimit, Hierarchical: p.Hierarchical}
}

func (l Lexicon) store(f *store.File, name string) {
	l.Store(f, name)
	store.Put(f, name+".styles", l.Styles)
}

func loadLexicon(f *store.File, name string) (Lexicon, error) {
	words, err := vocab.Load(f, name)
	if err != nil {
		return Lexicon{}, err
	}
	l := Lexicon{words, store.Get[text.Style](f, name+".styles")}
	if len(l.Styles) != l.Len() {
		return Lexicon{}, f.Malformed(name + " vocabulary")
	}
	return l, nil
}

// Translate returns the best translation of a text, at the model's default effort.
func (m *Model) Translate(text string) (string, error) {
	best, err := m.TranslateWith(text, Options{})
	if err != nil {
		return "", err
	}
	return best[0].Text, nil
}

// TranslateWith is Translator.Translate, but safe for concurrent use.
func (m *Model) TranslateWith(text string, o Options) ([]Translation, error) {
	t := m.borrow()
	defer m.translators.Put(t)
	list, err := t.Translate(text, o)
	return slices.Clone(list), err
}

// TranslateAll translates texts on all cores. For each it returns what a Translator would.
func (m *Model) TranslateAll(texts []string, o Options) ([][]Translation, error) {
	return parallel.Collect(len(texts), func(_ *struct{}, i int) ([]Translation, error) { return m.TranslateWith(texts[i], o) })
}

func (m *Model) borrow() *Translator {
	if t, ok := m.translators.Get().(*Translator); ok {
		return t
	}
	return m.NewTranslator()
}

// SourceSplitter tokenises source text as training did.
func (s *Settings) SourceSplitter() text.Splitter {
	return text.Splitter{Language: s.Source, Tokenized: s.Tokenized}
}

// TargetSplitter tokenises target text as training did.
func (s *Settings) TargetSplitter() text.Splitter {
	return text.Splitter{Language: s.Target, Tokenized: s.Tokenized, Typographic: true}
}
