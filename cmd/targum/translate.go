package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/lines"
	"github.com/targum-mt/targum/internal/parallel"
	"github.com/targum-mt/targum/training/moses"
)

func translateCommand() *cobra.Command {
	var options decoder.Options
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "translate --model MODEL [FILE]",
		Short: "Translate a file or standard input, line by line",
		Args:  cobra.MaximumNArgs(1),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print an object a line, with score, features and alignment")
	cmd.Flags().IntVar(&options.NBest, "nbest", 0, "print up to `N` distinct translations of each line, with their features")
	popLimitFlag(cmd, &options.PopLimit)
	return withModel(cmd, func(model *decoder.Model, args []string) error {
		options.Features, options.Alignment = asJSON || options.NBest > 0, asJSON
		if err := options.Check(); err != nil {
			return err
		}
		input, err := openInput(args)
		if err != nil {
			return err
		}
		defer input.Close()
		format := formatBest
		if asJSON {
			format = formatJSON(options.NBest > 0)
		} else if options.NBest > 0 {
			format = formatNBest
		}
		return translateAll(model, input, options, format)
	})
}

// translateAll has all cores work on batches of input, and prints their output in order as soon as it is ready.
func translateAll(model *decoder.Model, input *lines.Reader, options decoder.Options, write format) error {
	type result struct {
		out bytes.Buffer
		err error
	}
	for r := range parallel.Map(input.Batches(2<<10), func(t **decoder.Translator, batch lines.Batch) (r result) {
		if *t == nil {
			*t = model.NewTranslator()
		}
		for i, line := range batch.Lines {
			list, err := (*t).Translate(line, options)
			if err == nil {
				err = write(&r.out, batch.First+i, list)
			}
			if err != nil {
				r.err = input.At(batch.First+i, err)
				break
			}
		}
		return r
	}) {
		if _, err := r.out.WriteTo(os.Stdout); err != nil || r.err != nil {
			return errors.Join(r.err, err)
		}
	}
	return input.Err()
}

// A format prints the translations of the line with the given number, from 1.
type format = func(out *bytes.Buffer, number int, list []decoder.Translation) error

func formatBest(out *bytes.Buffer, _ int, list []decoder.Translation) error {
	out.WriteString(list[0].Text)
	return out.WriteByte('\n')
}

// formatNBest follows Moses, which counts lines from 0.
func formatNBest(out *bytes.Buffer, number int, list []decoder.Translation) error {
	for _, t := range list {
		line := fmt.Appendf(out.AvailableBuffer(), "%d ||| %s |||", number-1, strings.ReplaceAll(t.Text, "|", moses.Escape("|")))
		for _, g := range t.Features.Groups() {
			line = moses.AppendFeatures(append(line, ' '), t.Features, g)
		}
		out.Write(fmt.Appendf(line, " ||| %.4f\n", t.Score))
	}
	return nil
}

type jsonTranslation struct {
	Text      string               `json:"text"`
	Score     float32              `json:"score"`
	Features  map[string][]float32 `json:"features"`
	Alignment *decoder.Alignment   `json:"alignment"`
	NBest     []jsonTranslation    `json:"nbest,omitempty"`
}

func formatJSON(withList bool) format {
	return func(out *bytes.Buffer, _ int, list []decoder.Translation) error {
		entries := make([]jsonTranslation, len(list))
		for i, t := range list {
			entries[i] = jsonTranslation{t.Text, float32(t.Score), t.Features.Named(), t.Alignment, nil}
		}
		best := entries[0]
		if withList {
			best.NBest = entries
		}
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(best)
	}
}
