package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/bitext"
)

// termFiles are the glossaries and translation memories of translate and serve.
type termFiles struct {
	glossaries, memories []string
	encoding             string

	// On a server with several pairs, each file serves those that it names.
	shared  bool
	mutex   sync.Mutex       // models may be reloaded at the same time
	served  map[termUse]bool // which must stay so at a reload
	refused map[string]error // by path: why a file served no pair, or nil once it has
}

// A termUse is a file's use for one language pair.
type termUse struct{ path, source, target string }

// A termReader reads a glossary or a memory.
type termReader func(path string, o bitext.Options) ([]bitext.Pair, error)

func termFlags(cmd *cobra.Command) *termFiles {
	f := &termFiles{served: map[termUse]bool{}, refused: map[string]error{}}
	cmd.Flags().StringArrayVar(&f.glossaries, "glossary", nil,
		"force the terms of a TSV or CSV `FILE`; may be repeated, and the later wins")
	cmd.Flags().StringArrayVar(&f.memories, "memory", nil,
		"answer exact matches from a translation memory at `PATH`, in any corpus format; may be repeated")
	cmd.Flags().StringVar(&f.encoding, "encoding", "",
		"the `NAME` of the encoding of glossaries, memories and catalogues that state none (default UTF-8)")
	return f
}

func (f *termFiles) options(model *decoder.Model) bitext.Options {
	return bitext.Options{Source: model.Source, Target: model.Target, Encoding: f.encoding}
}

func (f *termFiles) load(model *decoder.Model) (glossary *decoder.Glossary, memory *decoder.Memory, err error) {
	for _, path := range f.glossaries {
		pairs, err := f.read(path, f.options(model), bitext.ReadGlossary, bitext.ReadSharedGlossary)
		if err != nil {
			return nil, nil, err
		}
		if pairs == nil {
			continue
		}
		next, err := model.NewGlossary(appendTerms(nil, pairs))
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		glossary = next.Over(glossary)
	}
	memory, err = f.loadMemory(model)
	return glossary, memory, err
}

func (f *termFiles) loadMemory(model *decoder.Model) (*decoder.Memory, error) {
	var remembered []decoder.Message
	for _, path := range f.memories {
		var messages []decoder.Message
		o := f.options(model)
		o.Messages = func(m bitext.Message) { messages = append(messages, decoder.Message(m)) }
		pairs, err := f.read(path, o, bitext.ReadAll, bitext.ReadSharedMemory)
		if err != nil {
			return nil, err
		}
		if pairs == nil {
			continue
		}
		for _, pair := range pairs {
			remembered = append(remembered, decoder.Message{Source: pair.Source, Target: pair.Target})
		}
		remembered = append(remembered, messages...) // so a text alone gets the translation that has no context
	}
	if remembered == nil {
		return nil, nil
	}
	return decoder.NewMessageMemory(remembered), nil
}

// read returns what a file has for a model, which is nothing if it is shared and is for other pairs.
func (f *termFiles) read(path string, o bitext.Options, alone, shared termReader) ([]bitext.Pair, error) {
	if !f.shared {
		return alone(path, o)
	}
	pairs, err := shared(path, o)
	f.mutex.Lock()
	defer f.mutex.Unlock()
	use := termUse{path, o.Source, o.Target}
	if !errors.Is(err, bitext.ErrOtherPair) || f.served[use] {
		f.served[use] = f.served[use] || err == nil
		f.refused[path] = nil
		return pairs, err
	}
	if _, seen := f.refused[path]; !seen {
		f.refused[path] = fmt.Errorf("%s serves none of the models: %w", path, err)
	}
	return nil, nil
}

// checkUsed returns an error for each file that has served no pair.
func (f *termFiles) checkUsed() (err error) {
	for _, path := range slices.Sorted(maps.Keys(f.refused)) {
		err = errors.Join(err, f.refused[path])
	}
	return err
}

func appendTerms(terms []decoder.Term, pairs []bitext.Pair) []decoder.Term {
	for _, p := range pairs {
		terms = append(terms, decoder.Term(p))
	}
	return terms
}
