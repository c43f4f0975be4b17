package main

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/fill"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/xmlscan"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/internal/text/markup"
	"github.com/targum-mt/targum/internal/text/tree"
)

// A translateJob is the flags of translate.
type translateJob struct {
	options     decoder.Options
	terms       *termFiles
	asJSON      bool
	graph       string
	formatGiven bool
}

func translateCommand() *cobra.Command {
	var j translateJob
	options := &j.options
	cmd := &cobra.Command{
		Use:   "translate --model MODEL [FILE]",
		Short: "Translate text, HTML, XML, or a PO or XLIFF catalogue",
		Long: "Translate a file or standard input, to standard output. A .po, .pot, .xlf or .xliff FILE is\n" +
			"printed with its untranslated entries filled in and marked for review. A model of trees reads\n" +
			"Penn brackets or CoNLL-U, and prints a line for each tree.",
		Args: cobra.MaximumNArgs(1),
	}
	cmd.Flags().Var(&options.Format, "format", `text, html, xml, or moses for text with <x translation="…">words</x> `+
		`(default: html for an .html FILE, or else text)`)
	cmd.Flags().BoolVar(&j.asJSON, "json", false,
		"print an object a line, with score, features, unknown words and alignment")
	cmd.Flags().IntVar(&options.NBest, "nbest", 0,
		"print up to `N` distinct translations of each line, with their features")
	cmd.Flags().BoolVar(&options.Tree, "tree", false, "print a tree-to-tree model's translation as Penn brackets")
	cmd.Flags().StringVar(&j.graph, "hypergraph", "",
		"print all that search kept, in a `FORM`: json, or dot for Graphviz")
	cmd.Flags().BoolVar(&options.Explanation, "explain", false,
		"show the options, the future costs and the winning derivation")
	cmd.Flags().BoolVar(&options.SumDerivations, "sum-derivations", false,
		"choose the string whose best derivations sum highest, not the best derivation")
	for _, other := range []string{"json", "nbest", "tree"} {
		cmd.MarkFlagsMutuallyExclusive("hypergraph", "explain", other)
	}
	cmd.Flag("format").DefValue = ""
	popLimitFlag(cmd, &options.PopLimit)
	networkFlags(cmd, options)
	cmd.Flags().IntVar(&options.Sample, "sample", 0, "have a neural model draw each piece from its `K` likeliest")
	seedFlag(cmd, &options.Seed)
	j.terms = termFlags(cmd)
	cmd.Flag("encoding").Usage = "the `NAME` of the encoding of all inputs that state none (default UTF-8)"
	return withModel(cmd, func(model *decoder.Model, args []string) error {
		if cmd.Flag("hypergraph").Changed && j.graph != "json" && j.graph != "dot" {
			return errors.New("--hypergraph must be json or dot")
		}
		j.formatGiven = cmd.Flag("format").Changed
		return j.run(model, args)
	})
}

func (j *translateJob) run(model *decoder.Model, args []string) (err error) {
	o := &j.options
	o.Features = j.asJSON || o.NBest > 0
	o.Alignment = j.asJSON
	o.Hypergraph = j.graph != ""
	o.Glossary, o.Memory, err = j.terms.load(model)
	if err := errors.Join(err, model.Honours(*o)); err != nil {
		return err
	}
	file := lines.StandardInput()
	if !isStandardInput(args) {
		file = lines.OnDisk(args[0])
	}
	if fill.Takes(file.Name) {
		return j.fillCatalogue(model, file)
	}
	isPage := slices.Contains([]string{".html", ".htm"}, file.Extension())
	if isPage && !j.formatGiven {
		o.Format = decoder.HTML
	}
	encoding := lines.Encoding{Name: j.terms.encoding, Shared: j.terms.glossaries != nil || j.terms.memories != nil}
	write := printerFor(model, j.asJSON, o.NBest > 0, j.graph)
	if o.Format == decoder.XML && !model.ReadsTrees {
		return translateXML(model, file, encoding, *o, write)
	}
	input, err := openInputIn(args, encoding)
	if err != nil {
		return err
	}
	defer input.Close()
	if o.Format == decoder.HTML && !input.Charset().IsUTF8() {
		write = declaringUTF8(write)
	}
	return translateAll(model, input, isPage, *o, write)
}

func (j *translateJob) fillCatalogue(model *decoder.Model, file lines.Blob) error {
	o := j.options
	if o.Features || o.Tree || o.Hypergraph || o.Explanation || j.formatGiven {
		return errors.New("--json, --nbest, --tree, --hypergraph, --explain and --format do not apply to a catalogue")
	}
	translate := func(texts []string, html bool) ([]string, error) {
		o.Format = decoder.Text
		if html {
			o.Format = decoder.HTML
		}
		lists, err := model.TranslateAll(texts, o)
		best := make([]string, len(lists))
		for i, list := range lists {
			best[i] = list[0].Text
		}
		return best, err
	}
	how := fill.Options{Source: model.Source, Target: model.Target, Encoding: j.terms.encoding, Remembers: o.Memory.Has}
	filled, err := fill.Write(os.Stdout, file, how, translate)
	if err == nil {
		fmt.Fprintf(os.Stderr, "filled in %d entries, and marked them for review\n", filled)
	}
	return err
}

// translateXML takes the whole input as one text, since an element may span any lines.
func translateXML(
	model *decoder.Model, file lines.Blob, encoding lines.Encoding, options decoder.Options, write printer,
) error {
	document, err := xmlscan.ReadDocument(file, encoding)
	if err != nil || document == "" {
		return err
	}
	document = strings.TrimSuffix(document, "\n") // the printer ends the line
	options.LineBreaks = decoder.SoftBreaks
	list, err := model.NewTranslator().Translate(document, options)
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	var out bytes.Buffer
	if err := write(&out, 1, document, list); err != nil {
		return err
	}
	_, err = out.WriteTo(os.Stdout)
	return err
}

// translateAll has all cores work on batches of input, and prints their output in order as soon as it is ready.
func translateAll(
	model *decoder.Model, input *lines.Reader, isPage bool, options decoder.Options, write printer,
) error {
	type result struct {
		out bytes.Buffer
		err error
	}
	translate := func(t **decoder.Translator, batch batch) (r result) {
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
	}
	batches := textBatches(input, options.Format, isPage)
	if model.ReadsTrees {
		batches = treeBatches(input)
	}
	for r := range parallel.Map(batches, translate) {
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

func treeBatches(input *lines.Reader) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		number := 0
		for line, block := range tree.Blocks(input) {
			number++
			if !yield(batch{lines.Batch{First: number, Lines: []string{block}}, line}) {
				return
			}
		}
	}
}

func textBatches(input *lines.Reader, format decoder.Format, isPage bool) iter.Seq[batch] {
	batches := input.Batches(2 << 10)
	if format == decoder.HTML {
		batches = markup.WholeElements(batches)
		if isPage { // other input may be snippets, each of which is owed a line at once
			batches = markup.WholeSentences(batches)
		}
	}
	return func(yield func(batch) bool) {
		for b := range batches {
			if !yield(batch{b, b.First}) {
				return
			}
		}
	}
}
