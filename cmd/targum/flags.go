package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/training"
	"github.com/targum-mt/targum/training/align"
)

// required adds a string flag that must be given.
func required(cmd *cobra.Command, value *string, name, usage string) {
	cmd.Flags().StringVar(value, name, "", usage+" (required)")
	cobra.CheckErr(cmd.MarkFlagRequired(name))
}

func languageFlags(cmd *cobra.Command, l *training.Languages) {
	required(cmd, &l.Source, "source", "the source language's `CODE`, such as fr")
	required(cmd, &l.Target, "target", "the target language's `CODE`, such as en")
}

func encodingFlag(cmd *cobra.Command, value *string) {
	cmd.Flags().StringVar(value, "encoding", "",
		"the encoding's `NAME`, for bilingual files that declare none (default: UTF-8)")
}

// lmFlags adds the language model's flags, with a prefix where a command has others.
func lmFlags(cmd *cobra.Command, o *training.LMOptions, prefix string) {
	cmd.Flags().IntVar(&o.Order, prefix+"order", training.DefaultOrder, "the longest n-gram, `N` from 1 to 8")
	cmd.Flags().IntSliceVar(&o.Prune, prefix+"prune", nil,
		"drop n-grams seen at most so often: `COUNTS` by order, such as 0,0,1")
	cmd.Flags().BoolVar(&o.Unquantized, prefix+"unquantized", false, "keep 32-bit probabilities, in twice the space")
}

func alignerFlags(cmd *cobra.Command, method *align.Method, how *align.Symmetrization, name string) {
	cmd.Flags().Var(method, name, "how to align: joint, cooccurrence, ibm1, ibm2, diagonal, hmm, ibm3, ibm4 or ibm5")
	cmd.Flags().Var(how, "symmetrize",
		"forward, reverse, intersection, union, grow or grow-diag, alone or with -final or -final-and")
}

func popLimitFlag(cmd *cobra.Command, value *int) {
	cmd.Flags().IntVar(value, "pop-limit", 0,
		"search effort: about `N` candidates for each source word (default: the model's)")
}

// networkFlags adds those for translating with a neural or hybrid model.
func networkFlags(cmd *cobra.Command, o *decoder.Options) {
	cmd.Flags().IntVar(&o.Beam, "beam", 0,
		fmt.Sprintf("a neural model's search keeps `N` hypotheses; 1 is greedy (default %d)", decoder.DefaultBeam))
	cmd.Flags().BoolVar(&o.NoRescoring, "no-neural", false, "leave a hybrid model's network out, for speed")
}

func tunerFlags(cmd *cobra.Command, o *training.TuningOptions, name string) {
	cmd.Flags().Var(&o.Method, name, "how to tune: risk, mira, mert, grid or maxent")
	cmd.Flags().Var(&o.Objective, "objective", "what to tune for: bleu, chrf, nist, wer or per")
	seedFlag(cmd, &o.Seed)
}

func seedFlag(cmd *cobra.Command, value *uint64) {
	cmd.Flags().Uint64Var(value, "seed", 0, "the `NUMBER` that random choices start from")
}

// withModel has cmd require --model, and run use with that model open.
func withModel(cmd *cobra.Command, use func(model *decoder.Model, args []string) error) *cobra.Command {
	cmd.RunE = usingModel(cmd, use)
	cmd.Flag("model").Usage += " (required)"
	cobra.CheckErr(cmd.MarkFlagRequired("model"))
	return cmd
}

// usingModel adds --model to cmd, and returns what runs use with that model open.
func usingModel(
	cmd *cobra.Command, use func(model *decoder.Model, args []string) error,
) func(*cobra.Command, []string) error {
	path := cmd.Flags().String("model", "", "the `MODEL` file")
	return func(_ *cobra.Command, args []string) error {
		model, err := decoder.Open(*path)
		if err != nil {
			return err
		}
		return errors.Join(use(model, args), model.Close())
	}
}

// partsOf looks inside a model that is open.
func partsOf(m *decoder.Model) *model.Parts {
	parts, _ := model.Load(m.File()) // it cannot fail, because opening the model loaded the same parts
	return parts
}

// withFile runs use with a model file of any kind open.
func withFile(path string, use func(*store.File) error) error {
	file, err := store.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(use(file), file.Check(), file.Close())
}

// readsEnvironment marks a command whose flags may come from TARGUM_ variables.
const readsEnvironment = "environment"

func applyEnvironment(cmd *cobra.Command) (err error) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		name := "TARGUM_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		if value, set := os.LookupEnv(name); set && !f.Changed && cmd.Annotations[readsEnvironment] != "" {
			if failure := cmd.Flags().Set(f.Name, value); failure != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", name, failure))
			}
		}
	})
	return err
}

// openInput reads the file named by the only argument, or else standard input.
func openInput(args []string) (*lines.Reader, error) {
	if isStandardInput(args) {
		return lines.New(standardInput, os.Stdin), nil
	}
	return lines.Open(args[0])
}

// openInputIn is openInput for a command that has --encoding.
func openInputIn(args []string, encoding lines.Encoding) (*lines.Reader, error) {
	if isStandardInput(args) {
		return lines.NewIn(standardInput, os.Stdin, encoding), nil
	}
	return lines.OpenIn(args[0], encoding)
}

const standardInput = "standard input"

func isStandardInput(args []string) bool { return len(args) == 0 || args[0] == "-" }

func readInput(args []string) ([]string, error) {
	r, err := openInput(args)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return r.Rest()
}

// readSources reads what a model translates one at a time: lines, or trees.
func readSources(model *decoder.Model, args []string) (sources []string, err error) {
	if !model.ReadsTrees {
		return readInput(args)
	}
	r, err := openInput(args)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	for first, block := range tree.Blocks(r) {
		if err := new(tree.Parse).Read(block); err != nil {
			return nil, tree.InFile(r, first, err)
		}
		sources = append(sources, block)
	}
	return sources, r.Err()
}

// save writes a model and says so. It finishes even if it is asked to stop, so that it leaves no part of a file.
func save(model interface{ Save(path string) error }, path string) error {
	_, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := model.Save(path); err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err == nil {
		fmt.Fprintf(os.Stderr, "wrote %s (%s)\n", path, humanize.Bytes(uint64(info.Size())))
	}
	return err
}

// A byteSize is a flag such as 64MiB.
type byteSize struct{ bytes *int }

func (s byteSize) String() string { return humanize.IBytes(uint64(*s.bytes)) }
func (byteSize) Type() string     { return "SIZE" }

func (s byteSize) Set(text string) error {
	n, err := humanize.ParseBytes(text)
	if err != nil || n > math.MaxInt {
		return errors.New("expected a size such as 64MiB")
	}
	*s.bytes = int(n)
	return nil
}
