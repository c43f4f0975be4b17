package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/bench"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/lm"
)

func lmBenchCommand() *cobra.Command {
	return withLM(&cobra.Command{
		Use:     "bench --model MODEL [FILE]",
		Short:   "Measure queries a second on one thread, singly and in a batch",
		Args:    cobra.MaximumNArgs(1),
		PreRunE: func(cmd *cobra.Command, _ []string) error { return refuseThreads(cmd) },
	}, func(s lmScorer, input *lines.Reader) error {
		sentences, err := input.Rest()
		if err != nil {
			return err
		}
		if len(sentences) == 0 {
			return fmt.Errorf("%s: it holds no text", input.Name)
		}
		words := s.encode(nil, sentences)
		queries := len(words) - len(sentences)
		var r report
		add := func(name string, result bench.LMResult) {
			millions := float64(queries) / result.Elapsed.Seconds() / 1e6
			total := lm.Tally{Tokens: queries, LogProb: result.LogProb}
			r.add(name, "%.1fM queries/s, perplexity %.4f", millions, total.Perplexity())
		}
		single, batch := bench.MeasureLM(s.model.Model, words)
		add("single", single)
		add("batch", batch)
		return r.print()
	})
}
