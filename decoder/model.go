// Package decoder translates text with a Targum model.
//
// Open maps a model file. Model.Translate turns text into text, and is safe for concurrent use. Options give
// more control: search effort, HTML, glossaries, alternatives, feature values and alignments.
package decoder

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/internal/text/plural"
	"github.com/targum-mt/targum/store"
)

// A Model translates one language into another. It is safe for concurrent use.
type Model struct {
	// These describe the model. Changing them does not change how it translates.
	Source, Target string // language codes
	Tokenized      bool   // it splits text on spaces, and otherwise leaves it alone
	ReadsTrees     bool   // what it translates is trees, as Penn brackets or CoNLL-U

	file   *store.File
	parts  *model.Parts
	engine engine.Engine

	translators, searches sync.Pool

	learning  sync.Once
	agreement *plural.Agreement

	counting sync.Mutex
	counts   Counts
}

// ErrNoTranslator reports a model file that holds nothing to translate with.
var ErrNoTranslator = model.ErrNoTranslator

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
	parts, err := model.Load(file)
	if err != nil {
		return nil, err
	}
	return &Model{
		Source: parts.Source, Target: parts.Target, Tokenized: parts.Tokenized, ReadsTrees: parts.SourceTrees,
		file: file, parts: parts, engine: engineFor(parts),
	}, nil
}

// File returns the sections that the model reads. Close closes them.
func (m *Model) File() *store.File { return m.file }

// Save writes the model to a file atomically, in the current format.
func (m *Model) Save(path string) error { return m.parts.Save(path) }

// Close unmaps the model. Text that it returned stays valid.
func (m *Model) Close() error { return m.file.Close() }

// Check returns an error if the model's file was changed in place since it was opened.
func (m *Model) Check() error { return m.file.Check() }

// Counts is the work that m's own methods have done so far. A Translator counts its own.
func (m *Model) Counts() Counts {
	m.counting.Lock()
	defer m.counting.Unlock()
	return m.counts
}

// DefaultPopLimit is the effort that the zero Options stand for.
func (m *Model) DefaultPopLimit() int { return m.parts.DefaultPopLimit() }

// Translate returns the best translation of a text, at the model's default effort.
func (m *Model) Translate(text string) (string, error) {
	best, err := m.TranslateWith(text, Options{})
	if err != nil {
		return "", err
	}
	return best[0].Text, nil
}

// TranslateWith returns at least one translation of a text, best first.
func (m *Model) TranslateWith(text string, o Options) ([]Translation, error) {
	return m.TranslateContext(context.Background(), text, o)
}

// TranslateContext is TranslateWith, but once ctx has ended it stops before the next sentence, and returns the cause.
func (m *Model) TranslateContext(ctx context.Context, text string, o Options) ([]Translation, error) {
	t := m.borrow()
	defer m.giveBack(t)
	list, err := t.TranslateContext(ctx, text, o)
	return slices.Clone(list), err
}

// TranslateAll translates texts on all cores. For each it returns what TranslateWith would.
func (m *Model) TranslateAll(texts []string, o Options) ([][]Translation, error) {
	return m.TranslateAllContext(context.Background(), texts, o)
}

// TranslateAllContext is TranslateAll, but stops as TranslateContext does.
func (m *Model) TranslateAllContext(ctx context.Context, texts []string, o Options) ([][]Translation, error) {
	return parallel.Collect(len(texts), func(_ *struct{}, i int) ([]Translation, error) {
		return m.TranslateContext(ctx, texts[i], o)
	})
}
