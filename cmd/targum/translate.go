package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/fill"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/text/langtag"
)

// A translateJob is the flags of translate, and its model.
type translateJob struct {
	model       *decoder.Model
	options     decoder.Options
	terms       *termFiles
	format      string // as it was given
	out, update string
	asJSON      bool
	graph       string
}

func translateCommand() *cobra.Command {
	var j translateJob
	options := &j.options
	cmd := &cobra.Command{
		Use:   "translate --model MODEL [FILE | FOLDER]",
		Short: "Translate text, documents, subtitles, catalogues or an application's strings",
		Long: "Translate a file, a folder or standard input. Text gives a line for a line. A file in another\n" +
			"format comes back with only its text changed, and a catalogue with its untranslated entries\n" +
			"filled in and marked for review. A model of trees reads Penn brackets or CoNLL-U, and prints\n" +
			"a line for each tree.",
		Args: cobra.MaximumNArgs(1),
	}
	cmd.Flags().StringVar(&j.format, "format", "", "the format's `NAME`: "+strings.Join(decoder.FileFormats(), ", ")+
		`, or moses for text with <x translation="…">words</x> (default: by the file's name, or else text)`)
	cmd.Flags().StringVar(&j.out, "out", "", "write the file, or the folder's files, to `PATH` (default: print it)")
	cmd.Flags().StringVar(&j.update, "update", "",
		"keep the translations in `FILE`, or in a folder, and add only the keys that they lack")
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
		j.model, j.format = model, strings.ToLower(j.format)
		if err := j.prepare(); err != nil {
			return err
		}
		if isStandardInput(args) {
			args = []string{"-"}
		}
		return j.run(args[0], cmd.Flag("model").Value.String())
	})
}

// prepare checks the flags, and completes the options.
func (j *translateJob) prepare() (err error) {
	names := append(decoder.FileFormats(), decoder.Moses.String())
	if j.format != "" && !slices.Contains(names, j.format) {
		return fmt.Errorf("--format must be one of %s", strings.Join(names, ", "))
	}
	o := &j.options
	o.Features = j.asJSON || o.NBest > 0
	o.Alignment = j.asJSON
	o.Hypergraph = j.graph != ""
	o.Glossary, o.Memory, err = j.terms.load(j.model)
	return errors.Join(err, j.model.Honours(*o))
}

// showsSearch reports whether more is to be printed than the translation.
func (j *translateJob) showsSearch() bool {
	o := j.options
	return o.Features || o.Tree || o.Hypergraph || o.Explanation
}

// translate writes the translation of one input, whose path is - for standard input.
func (j *translateJob) translate(w io.Writer, t transfer, advance func(done, total int)) (texts int, err error) {
	format, byLine := j.lineFormat(t.from)
	switch {
	case byLine && t.existing != "":
		return 0, errors.New("--update needs a file of keyed resources, or --format to name its format")
	case byLine:
		return 0, j.translateLines(w, t.from, format)
	case j.showsSearch() && fill.Takes(t.from), j.showsSearch() && j.format != "":
		return 0, errors.New("--json, --nbest, --tree, --hypergraph and --explain apply only to text and HTML")
	}
	return j.translateFile(w, t, advance)
}

// lineFormat says whether an input is translated as it arrives, a line for a line, and with what markup.
func (j *translateJob) lineFormat(path string) (format decoder.Format, byLine bool) {
	switch j.format {
	case "text", "moses":
		return format, format.Set(j.format) == nil
	case "html":
		return decoder.HTML, !isPage(path) || j.showsSearch() || j.model.ReadsTrees
	case "":
		if isPage(path) {
			return decoder.HTML, j.showsSearch() || j.model.ReadsTrees
		}
		_, tag := lines.OnDisk(path).StemAndTag()
		namesSource := langtag.Compare(j.model.Source, tag) >= langtag.Broader // test.pl is Polish, not Perl
		return decoder.Text, namesSource || !fill.IsStructured(path)
	}
	return format, false
}

func isPage(path string) bool { return fill.Claims("html", path) }
