package main

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/internal/text/markup"
	"github.com/targum-mt/targum/internal/text/tree"
)

func translateCommand() *cobra.Command {
	var options decoder.Options
	var asJSON bool
	var graph string
	cmd := &cobra.Command{
		Use:   "translate --model MODEL [FILE]",
		Short: "Translate text, HTML, or a PO or XLIFF catalogue",
		Long: "Translate a file or standard input, to standard output. A .po, .pot, .xlf or .xliff FILE is\n" +
			"printed with its untranslated entries filled in and marked for review. A model of trees reads\n" +
			"Penn brackets or CoNLL-U, and prints a line for each tree.",
		Args: cobra.MaximumNArgs(1),
	}
	cmd.Flags().Var(&options.Format, "format", `text, html, or moses for text with <x translation="…">words</x> (default: html for an .html FILE, or else text)`)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print an object a line, with score, features, unknown words and alignment")
	cmd.Flags().IntVar(&options.NBest, "nbest", 0, "print up to `N` distinct translations of each line, with their features")
	cmd.Flags().BoolVar(&options.Tree, "tree", false, "print a tree-to-tree model's translation as Penn brackets")
	cmd.Flags().StringVar(&graph, "hypergraph", "", "print all that search kept, in a `FORM`: json, or dot for Graphviz")
	cmd.Flags().BoolVar(&options.Explanation, "explain", false, "show the options, the future costs and the winning derivation")
	cmd.Flags().BoolVar(&options.SumDerivations, "sum-derivations", false, "choose the string whose best derivations sum highest, not the best derivation")
	for _, other := range []string{"json", "nbest", "tree"} {
		cmd.MarkFlagsMutuallyExclusive("hypergraph", "explain", other)
	}
	cmd.Flag("format").DefValue = ""
	popLimitFlag(cmd, &options.PopLimit)
	networkFlags(cmd, &options)
	cmd.Flags().IntVar(&options.Sample, "sample", 0, "have a neural model draw each piece from its `K` likeliest")
	seedFlag(cmd, &options.Seed)
	terms := termFlags(cmd)
	cmd.Flag("encoding").Usage = "the `NAME` of the encoding of all inputs that state none (default UTF-8)"
	return withModel(cmd, func(model *decoder.Model, args []string) (err error) {
		options.Features, options.Alignment, options.Hypergraph = asJSON || options.NBest > 0, asJSON, graph != ""
		if cmd.Flag("hypergraph").Changed && graph != "json" && graph != "dot" {
			return errors.New("--hypergraph must be json or dot")
		}
		if options.Glossary, options.Memory, err = terms.load(model); err != nil || model.Honours(options) != nil {
			return errors.Join(err, model.Honours(options))
		}
		name := strings.Join(args, "")
		if bitext.Fillable(name) {
			if options.Features || options.Tree || options.Hypergraph || options.Explanation || cmd.Flag("format").Changed {
				return errors.New("--json, --nbest, --tree, --hypergraph, --explain and --format do not apply to a catalogue")
			}
			return fill(model, name, terms.options(model), options)
		}
		extension := lines.Extension(name)
		if !cmd.Flag("format").Changed && (extension == ".html" || extension == ".htm") {
			options.Format = decoder.HTML
		}
		encoding := lines.Encoding{Name: terms.encoding, Shared: terms.glossaries != nil || terms.memories != nil}
		input, err := openInputIn(args, encoding)
		if err != nil {
			return err
		}
		defer input.Close()
		write := printerFor(model, asJSON, options.NBest > 0, graph)
		if options.Format == decoder.HTML && !input.Charset().IsUTF8() {
			write = declaringUTF8(write)
		}
		return translateAll(model, input, options, write)
	})
}

// translateAll has all cores work on batches of input, and prints their output in order as soon as it is ready.
func translateAll(model *decoder.Model, input *lines.Reader, options decoder.Options, write printer) error {
	type result struct {
		out bytes.Buffer
		err error
	}
	for r := range parallel.Map(batchesOf(input, model.ReadsTrees, options.Format), func(t **decoder.Translator, batch batch) (r result) {
		if *t == nil {
			*t = model.NewTranslator()
		}
		for i, line := range batch.Lines {
			list, err := (*t).Translate(line, options)
			if err == nil {
				err = write(&r.out, batch.First+i, line, list)
			}
			if err != nil {
				r.err = tree.InFile(input, batch.line+i, err)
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

// A batch is texts to translate, numbered from First, that start at a line of the input.
type batch struct {
	lines.Batch
	line int
}

func batchesOf(input *lines.Reader, trees bool, format decoder.Format) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		if number := 0; trees {
			for line, block := range tree.Blocks(input) {
				if number++; !yield(batch{lines.Batch{First: number, Lines: []string{block}}, line}) {
					return
				}
			}
			return
		}
		batches := input.Batches(2 << 10)
		if format == decoder.HTML {
			batches = wholeElements(batches)
		}
		for b := range batches {
			if !yield(batch{b, b.First}) {
				return
			}
		}
	}
}

// wholeElements joins the lines that one HTML element spans. It yields what is
// complete at once, but looks at a long document again only when that has doubled.
func wholeElements(batches iter.Seq[lines.Batch]) iter.Seq[lines.Batch] {
	const small, probe = 16 << 10, "."
	return func(yield func(lines.Batch) bool) {
		var pending []byte
		first, tried := 1, 0
		for batch := range batches {
			pending = append(append(pending, strings.Join(batch.Lines, "\n")...), '\n')
			if len(pending) > small && len(pending) < 2*tried {
				continue
			}
			parts := markup.SplitHTML(string(pending) + probe)
			whole, rest := parts[:len(parts)-1], parts[len(parts)-1]
			if len(whole) > 0 && !yield(lines.Batch{First: first, Lines: whole}) {
				return
			}
			pending = append(pending[:0], strings.TrimSuffix(rest, probe)...)
			first, tried = first+len(whole), len(pending)
		}
		if len(pending) > 0 {
			yield(lines.Batch{First: first, Lines: markup.SplitHTML(string(pending))})
		}
	}
}

func fill(model *decoder.Model, path string, file bitext.Options, options decoder.Options) error {
	filled, err := bitext.Fill(os.Stdout, path, file, func(texts []string, html bool) ([]string, error) {
		if options.Format = decoder.Text; html {
			options.Format = decoder.HTML
		}
		lists, err := model.TranslateAll(texts, options)
		best := make([]string, len(lists))
		for i, list := range lists {
			best[i] = list[0].Text
		}
		return best, err
	})
	if err == nil {
		fmt.Fprintf(os.Stderr, "filled in %d entries, and marked them for review\n", filled)
	}
	return err
}
