package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/bitext"
)

// termFiles are the glossaries and translation memories of translate and serve.
type termFiles struct {
	glossaries, memories []string
	encoding             string
}

func termFlags(cmd *cobra.Command) *termFiles {
	f := new(termFiles)
	cmd.Flags().StringArrayVar(&f.glossaries, "glossary", nil, "force the terms of a TSV or CSV `FILE`; may be repeated, and the later wins")
	cmd.Flags().StringArrayVar(&f.memories, "memory", nil, "answer exact matches from a translation memory at `PATH`, in any corpus format; may be repeated")
	cmd.Flags().StringVar(&f.encoding, "encoding", "", "the `NAME` of the encoding of glossaries, memories and catalogues that state none (default UTF-8)")
	return f
}

func (f *termFiles) options(model *decoder.Model) bitext.Options {
	return bitext.Options{Source: model.Source, Target: model.Target, Encoding: f.encoding}
}

func (f *termFiles) load(model *decoder.Model) (glossary *decoder.Glossary, memory *decoder.Memory, err error) {
	for _, path := range f.glossaries {
		pairs, err := bitext.ReadGlossary(path, f.options(model))
		if err != nil {
			return nil, nil, err
		}
		next, err := model.NewGlossary(appendTerms(nil, pairs))
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		glossary = next.Over(glossary)
	}
	var remembered []decoder.Term
	for _, path := range f.memories {
		pairs, err := bitext.ReadAll(path, f.options(model))
		if err != nil {
			return nil, nil, err
		}
		remembered = appendTerms(remembered, pairs)
	}
	if remembered != nil {
		memory = decoder.NewMemory(remembered)
	}
	return glossary, memory, nil
}

func appendTerms(terms []decoder.Term, pairs []bitext.Pair) []decoder.Term {
	for _, p := range pairs {
		terms = append(terms, decoder.Term(p))
	}
	return terms
}
