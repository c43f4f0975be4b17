package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/lines"
	"github.com/targum-mt/targum/internal/parallel"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/vocab"
)

func lmScoreCommand() *cobra.Command {
	var path string
	var summaryOnly bool
	cmd := &cobra.Command{
		Use:   "score --model MODEL [FILE]",
		Short: "Print each line's log10 probability and unknown words, then the perplexity",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			s := lmScorer{summaryOnly: summaryOnly}
			if s.model, err = lm.Open(path); err != nil {
				return err
			}
			defer func() { err = errors.Join(err, s.model.Close()) }()
			// A translator's language model has seen text only as the translator prepares it.
			s.splitter, s.words = text.Splitter{Tokenized: true}, decoder.Lexicon{Vocab: s.model.Words}
			if translator, err := decoder.Load(s.model.File); err == nil {
				s.splitter, s.words = text.Splitter{Language: translator.Target, Tokenized: translator.Tokenized}, translator.TargetWords
			} else if !errors.Is(err, decoder.ErrOnlyLM) {
				return err
			}
			input, err := openInput(args)
			if err != nil {
				return err
			}
			defer input.Close()
			return s.print(input)
		},
	}
	required(cmd, &path, "model", "the `MODEL` file: a language model, or a translator")
	cmd.Flags().BoolVar(&summaryOnly, "summary", false, "print only the totals")
	return cmd
}

type lmScorer struct {
	model       *lm.File
	splitter    text.Splitter
	words       decoder.Lexicon
	summaryOnly bool
}

type lmScratch struct {
	batch  lm.Batch
	tokens []text.Token
	words  []uint32
	probs  []float32
}

func (s lmScorer) print(input *lines.Reader) error {
	var total lm.Tally
	type result struct {
		sentences []lm.Tally
		err       error
	}
	var out bytes.Buffer
	for r := range parallel.Map(input.Batches(32<<10), func(w *lmScratch, batch lines.Batch) (r result) {
		r.err = s.model.Guard(func() { r.sentences = s.score(w, batch.Lines) })
		return r
	}) {
		if r.err != nil {
			return r.err
		}
		for _, t := range r.sentences {
			if total.Add(t); !s.summaryOnly {
				line := append(strconv.AppendFloat(out.AvailableBuffer(), t.LogProb, 'f', 4, 64), '\t')
				out.Write(append(strconv.AppendInt(line, int64(t.Unknown), 10), '\n'))
			}
		}
		if _, err := out.WriteTo(os.Stdout); err != nil {
			return err
		}
	}
	if input.Err() != nil {
		return input.Err()
	}
	if total.Tokens == 0 {
		return fmt.Errorf("%s: it holds no text", input.Name)
	}
	_, err := fmt.Printf("perplexity %.4f\nperplexity without unknown words %.4f\ntokens %d\nunknown %d\n",
		total.Perplexity(), total.KnownPerplexity(), total.Tokens, total.Unknown)
	return err
}

func (s lmScorer) score(w *lmScratch, lines []string) []lm.Tally {
	w.words = w.words[:0]
	for _, line := range lines {
		w.words, w.tokens = append(w.words, vocab.Begin), s.splitter.Split(w.tokens, line)
		for _, token := range w.tokens {
			w.words = append(w.words, s.words.Lookup(token))
		}
		w.words = append(w.words, vocab.End)
	}
	w.probs = append(w.probs[:0], make([]float32, len(w.words))...)
	s.model.ScoreSentences(&w.batch, w.words, w.probs)
	return s.model.Tallies(w.words, w.probs)
}
