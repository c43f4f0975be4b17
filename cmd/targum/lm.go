package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/vocab"
)

func lmCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lm",
		Short: "Build and query n-gram language models",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(lmBuildCommand(), lmScoreCommand(), lmBenchCommand())
	return cmd
}

// An lmScorer is a language model with the way in which its text was prepared.
type lmScorer struct {
	model    *lm.File
	splitter text.Splitter
	words    model.Lexicon
}

// withLM adds --model to cmd, and has it run use with that model and its input open.
func withLM(cmd *cobra.Command, use func(lmScorer, *lines.Reader) error) *cobra.Command {
	var path string
	required(cmd, &path, "model", "the `MODEL` file: a language model, or a translator")
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		file, err := lm.Open(path)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		s := lmScorer{file, text.Splitter{Tokenized: true}, model.Lexicon{Vocab: file.Words}}
		if translator, err := model.Load(file.File); err == nil {
			s.splitter, s.words = translator.TargetSplitter(), translator.TargetWords
		} else if !errors.Is(err, model.ErrNoTranslator) {
			return err
		}
		input, err := openInput(args)
		if err != nil {
			return err
		}
		defer input.Close()
		return use(s, input)
	}
	return cmd
}

// encode appends each line's ids, between sentence markers.
func (s lmScorer) encode(words []uint32, lines []string) []uint32 {
	var tokens []text.Token
	for _, line := range lines {
		words, tokens = append(words, vocab.Begin), s.splitter.Split(tokens, line)
		for i := range tokens {
			words = append(words, s.words.Lookup(&tokens[i], s.splitter.Tokenized))
		}
		words = append(words, vocab.End)
	}
	return words
}
