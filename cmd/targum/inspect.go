package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/vocab"
)

func inspectCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "inspect MODEL",
		Short: "Check a model file and show what is in it",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			file, err := lm.Open(args[0])
			if err != nil {
				return err
			}
			return errors.Join(inspect(file), file.Close())
		},
	}
}

// A report is a table of names and values.
type report struct{ text []byte }

func (r *report) add(name, format string, args ...any) {
	r.text = fmt.Appendf(append(r.text, name...), "\t"+format+"\n", args...)
}

func (r *report) print() error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, err := table.Write(r.text)
	return errors.Join(err, table.Flush())
}

func inspect(file *lm.File) error {
	var r report
	r.add("format version", "%d; checksums match", store.Version)
	model, err := decoder.Load(file.File)
	if err == nil {
		r.add("languages", "%s to %s", model.Source, model.Target)
		r.add("text", "%s", map[bool]string{false: "raw", true: "tokenised"}[model.Tokenized])
		r.add("rules", "%d, of up to %d source words", model.Rules.Len(), model.Rules.MaxSource())
		r.add("distortion limit", "%d", model.DistortionLimit)
		r.add("table limit", "%d", model.TableLimit)
		r.add("default pop limit", "%d", model.DefaultPopLimit())
		for _, g := range model.Weights.Groups() {
			r.add("weight "+g.Name, "%s", strings.Trim(fmt.Sprint(model.Weights[g.From:g.To]), "[]"))
		}
		r.add("source words", "%d", model.SourceWords.Len()-int(vocab.Reserved))
	} else if !errors.Is(err, decoder.ErrOnlyLM) {
		return err
	}
	r.add("target words", "%d", file.Words.Len()-int(vocab.Reserved))
	r.add("language model", "order %d, %s", file.Order(), map[bool]string{false: "unquantised", true: "quantised"}[file.Quantized()])
	for n, count := range file.Counts() {
		r.add(fmt.Sprintf("%d-grams", n+1), "%d", count)
	}
	for _, s := range file.Sections() {
		if len(s.Data) > 0 {
			r.add("section "+s.Name, "%s", humanize.Bytes(uint64(len(s.Data))))
		}
	}
	return r.print()
}
