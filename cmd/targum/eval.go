package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/internal/lines"
	"github.com/targum-mt/targum/internal/metric"
)

func evalCommand() *cobra.Command {
	var paths []string
	var tokenized, asJSON bool
	cmd := &cobra.Command{
		Use:   "eval --ref FILE [--ref FILE]... [FILE]",
		Short: "Score translations with BLEU and chrF, as sacreBLEU does",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			hypotheses, references, err := readForEval(args, paths)
			if err != nil {
				return err
			}
			bleu, chrF := metric.Corpus(hypotheses, references, metric.TokenizerFor(tokenized))
			if asJSON {
				return json.NewEncoder(os.Stdout).Encode(evalReport{
					bleu.Score(), chrF.Score(), bleu.Precisions(), bleu.BrevityPenalty(),
					bleu[metric.HypothesisLength], bleu[metric.ReferenceLength], len(paths),
				})
			}
			p := bleu.Precisions()
			_, err = fmt.Printf("BLEU %.2f  (precisions %.1f/%.1f/%.1f/%.1f, brevity %.3f, length %d/%d, references %d)\nchrF %.2f\n",
				bleu.Score(), p[0], p[1], p[2], p[3], bleu.BrevityPenalty(),
				bleu[metric.HypothesisLength], bleu[metric.ReferenceLength], len(paths), chrF.Score())
			return err
		},
	}
	cmd.Flags().StringArrayVar(&paths, "ref", nil, "a `FILE` of reference translations; repeat the flag for more (required)")
	cobra.CheckErr(cmd.MarkFlagRequired("ref"))
	cmd.Flags().BoolVar(&tokenized, "tokenized", false, "split on spaces, instead of by the 13a rules")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

type evalReport struct {
	BLEU             float64    `json:"bleu"`
	ChrF             float64    `json:"chrf"`
	Precisions       [4]float64 `json:"precisions"`
	BrevityPenalty   float64    `json:"brevityPenalty"`
	HypothesisLength int32      `json:"hypothesisLength"`
	ReferenceLength  int32      `json:"referenceLength"`
	References       int        `json:"references"`
}

// readForEval returns the translations, and the references of each.
func readForEval(args, paths []string) (hypotheses []string, references [][]string, err error) {
	if hypotheses, err = readInput(args); err != nil {
		return nil, nil, err
	}
	if len(hypotheses) == 0 {
		return nil, nil, errors.New("there are no translations to score")
	}
	references = make([][]string, len(hypotheses))
	for _, path := range paths {
		file, err := lines.ReadAll(path)
		if err != nil {
			return nil, nil, err
		}
		if len(file) != len(hypotheses) {
			return nil, nil, fmt.Errorf("%s has %d lines, but there are %d translations", path, len(file), len(hypotheses))
		}
		for i, line := range file {
			references[i] = append(references[i], line)
		}
	}
	return hypotheses, references, nil
}
