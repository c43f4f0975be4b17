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
	"github.com/targum-mt/targum/training/align"
)

func inspectCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "inspect MODEL",
		Short: "Check a model file and show what is in it",
		Args:  cobra.ExactArgs(1),
		RunE:  func(_ *cobra.Command, args []string) error { return withFile(args[0], inspect) },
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

func inspect(file *store.File) error {
	var r report
	r.add("format version", "%d; checksums match", store.Version)
	if model, err := decoder.Load(file); err == nil {
		r.addTranslator(model)
	} else if !errors.Is(err, decoder.ErrNoTranslator) {
		return err
	}
	if model, err := lm.LoadFile(file); err == nil {
		r.addLM(model)
	} else if !errors.Is(err, lm.ErrNoLM) {
		return err
	}
	if aligner, err := align.Load(file); err == nil {
		r.addText(aligner.Source, aligner.Target, aligner.Tokenized)
		r.add("aligner", "%s, with %d pairs of stems", aligner.Method, aligner.Cells())
	} else if !errors.Is(err, align.ErrNoAligner) {
		return err
	}
	for _, s := range file.Sections() {
		if len(s.Data) > 0 {
			r.add("section "+s.Name, "%s", humanize.Bytes(uint64(len(s.Data))))
		}
	}
	return r.print()
}

func (r *report) addText(source, target string, tokenized bool) {
	if source != "" {
		r.add("languages", "%s to %s", source, target)
	}
	r.add("text", "%s", map[bool]string{false: "raw", true: "tokenised"}[tokenized])
}

func (r *report) addTranslator(model *decoder.Model) {
	r.add("kind", "%s%s", map[bool]string{true: "hybrid, over "}[model.Rescoring != nil], model.Kind)
	r.addText(model.Source, model.Target, model.Tokenized)
	r.add("source words", "%d", model.SourceWords.Len()-int(vocab.Reserved))
	if n := model.Network; n != nil {
		r.add("network", "%d weights, %s; width %d, attention %s, input feeding %t",
			n.Parameters(), map[bool]string{false: "in 32 bits", true: "in 8 bits"}[n.Quantized()], n.Hidden, n.Attention, n.InputFeeding)
		r.add("pieces of words", "%d source, %d target", n.Source.Len(), n.Target.Len())
	}
	if model.Rules != nil {
		r.addSearch(model)
	}
}

func (r *report) addSearch(model *decoder.Model) {
	r.add("rules", "%d, of up to %d source symbols", model.Rules.Len(), model.Rules.MaxSource())
	switch {
	case model.Kind.ReadsTrees():
		r.add("binarisation", "%s", model.Binarization)
	case model.Kind.HasGaps():
		r.add("span limit", "%d", model.MaxSpan)
	default:
		r.add("reordering", "%s%s", model.Reordering, map[bool]string{true: ", hierarchical"}[model.Hierarchical])
		r.add("back-off for unknown words", "%t", model.BackOff)
		r.add("distortion limit", "%d", model.DistortionLimit)
	}
	r.add("table limit", "%d", model.TableLimit)
	r.add("default pop limit", "%d", model.DefaultPopLimit())
	groups := model.Features()
	for _, g := range groups {
		weights := strings.Trim(fmt.Sprint(model.Weights.Named(groups)[g.Name]), "[]")
		if model.Rescoring != nil {
			weights += "; in rescoring " + strings.Trim(fmt.Sprint(model.Rescoring.Named(groups)[g.Name]), "[]")
		}
		r.add("weight "+g.Name, "%s", weights)
	}
}

func (r *report) addLM(file *lm.File) {
	r.add("target words", "%d", file.Words.Len()-int(vocab.Reserved))
	r.add("language model", "order %d, %s", file.Order(), map[bool]string{false: "unquantised", true: "quantised"}[file.Quantized()])
	for n, count := range file.Counts() {
		r.add(fmt.Sprintf("%d-grams", n+1), "%d", count)
	}
}
