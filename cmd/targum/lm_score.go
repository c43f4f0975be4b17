package main

import (
	"bytes"
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/lm"
)

func lmScoreCommand() *cobra.Command {
	var summaryOnly bool
	cmd := &cobra.Command{
		Use:   "score --model MODEL [FILE]",
		Short: "Print each line's log10 probability and unknown words, then the perplexity",
		Args:  cobra.MaximumNArgs(1),
	}
	cmd.Flags().BoolVar(&summaryOnly, "summary", false, "print only the totals")
	return withLM(cmd, func(model lmScorer, input *lines.Reader) error { return model.print(input, summaryOnly) })
}

type lmScratch struct {
	batch lm.Batch
	words []uint32
	probs []float32
}

func (s lmScorer) print(input *lines.Reader, summaryOnly bool) error {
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
			total.Add(t)
			if !summaryOnly {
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
	w.words = s.encode(w.words[:0], lines)
	w.probs = append(w.probs[:0], make([]float32, len(w.words))...)
	s.model.ScoreSentences(&w.batch, w.words, w.probs)
	return s.model.Tallies(w.words, w.probs)
}
