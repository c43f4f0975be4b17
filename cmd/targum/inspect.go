package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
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
	r.add("format version", "%d; checksums match", file.Version())
	if parts, err := model.Load(file); err == nil {
		r.addTranslator(parts)
	} else if !errors.Is(err, model.ErrNoTranslator) {
		return err
	}
	if model, err := lm.LoadFile(file); err == nil {
		r.addLM(model)
	} else if !errors.Is(err, lm.ErrNoLM) {
		return err
	}
	if aligner, err := align.Load(file); err == nil {
		format := aligner.Format()
		r.addText(format.Source, format.Target, format.Tokenized)
		r.add("aligner", "%s, with %d pairs of stems", aligner.Method(), aligner.StemPairs())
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
	r.add("text", "%s", either(tokenized, "tokenised", "raw"))
}

func (r *report) addTranslator(p *model.Parts) {
	r.add("kind", "%s", p.KindName())
	r.addText(p.Source, p.Target, p.Tokenized)
	r.add("source words", "%d", p.SourceWords.Len()-int(vocab.Reserved))
	if n := p.Network; n != nil {
		r.add("network", "%d weights, %s; width %d, attention %s, input feeding %t",
			n.Parameters(), either(n.Quantized(), "in 8 bits", "in 32 bits"), n.Hidden, n.Attention, n.InputFeeding)
		r.add("pieces of words", "%d source, %d target", n.Source.Len(), n.Target.Len())
	}
	if p.Tables != nil {
		r.addSearch(p)
	}
}

func (r *report) addSearch(p *model.Parts) {
	for part, table := range p.Tables {
		r.add("rules", "%d, of up to %d source symbols", table.Len(), table.MaxSource())
		r.add("table limit", "%d", p.TableLimits[part])
	}
	for _, f := range p.Features {
		if f.Type == feature.LanguageModel && len(p.LMs) > 1 {
			l := p.LMs[f.Part]
			r.add(f.Name, "order %d, %d 1-grams%s", l.Order(), l.Counts()[0], either(f.Part == 0, "; leads search", ""))
		}
	}
	switch {
	case p.SourceTrees:
		r.add("binarisation", "%s", p.Binarization)
	case p.MaxSpan > 0:
		r.add("span limit", "%d", p.MaxSpan)
	default:
		r.add("reordering", "%s%s", p.Reordering, either(p.Hierarchical, ", hierarchical", ""))
		r.add("back-off for unknown words", "%t", p.ReadStems)
		r.add("distortion limit", "%d", p.DistortionLimit)
	}
	r.add("default pop limit", "%d", p.DefaultPopLimit())
	for _, f := range p.Features {
		weights := strings.Trim(fmt.Sprint(f.Weights), "[]")
		if f.Rescoring != nil {
			weights += "; in rescoring " + strings.Trim(fmt.Sprint(f.Rescoring), "[]")
		}
		r.add("weight "+f.Name, "%s", weights)
	}
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

func (r *report) addLM(file *lm.File) {
	r.add("target words", "%d", file.Words.Len()-int(vocab.Reserved))
	r.add("language model", "order %d, %s", file.Order(), either(file.Quantized(), "quantised", "unquantised"))
	for n, count := range file.Counts() {
		r.add(fmt.Sprintf("%d-grams", n+1), "%d", count)
	}
}
