package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/run/memory"
	"github.com/targum-mt/targum/internal/run/slurm"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/training"
)

func trainCommand() *cobra.Command {
	o := training.Options{Log: os.Stderr}
	var out string
	var c clustering
	cmd := &cobra.Command{
		Use:   "train --source CODE --target CODE --corpus PATH... --out MODEL",
		Short: "Train and tune a translator on a parallel corpus",
		Long: `Train and tune a translator. A PATH is a TSV, CSV, TMX, XLIFF, PO or MO file,
a zip, a folder, or a stem: data/train names data/train.fr and data/train.en, with one
sentence a line. Files may be compressed as .gz, .bz2, .xz or .zst.`,
		Example: "  targum train --source fr --target en --corpus data/train --dev data/dev --out fr-en.tgm",
		RunE: func(cmd *cobra.Command, moreCorpora []string) error {
			o.Corpora = append(o.Corpora, moreCorpora...)
			if err := cmp.Or(refuseOtherKinds(cmd, &o), checkTrainingFiles(cmd, o, out)); err != nil {
				return err
			}
			if err := c.attach(cmd, &o.Work); err != nil {
				return err
			}
			return train(o, out)
		},
	}
	languageFlags(cmd, &o.Languages)
	required(cmd, &out, "out", "the `MODEL` file to write")
	flags := cmd.Flags()
	flags.StringArrayVar(&o.Corpora, "corpus", nil, "a `PATH` to train on; may be repeated (required)")
	cobra.CheckErr(cmd.MarkFlagRequired("corpus"))
	flags.StringVar(&o.Dev, "dev", "", "the `PATH` to tune on (default: hold some training pairs out)")
	flags.StringArrayVar(&o.Mono, "mono", nil, "a `FILE` of more target-language text; may be repeated")
	flags.BoolVar(&o.Tokenized, "tokenized", false, "split on spaces and change nothing, now and when translating")
	flags.Var(&o.Kind, "kind",
		"what to translate with: phrase, word, hiero, tree-to-string, tree-to-tree, neural or hybrid")
	flags.Var(&o.Features, "features",
		"with phrases: moses for its plain set, or some of "+training.DefaultFeatures.String()+" (default: all)")
	flags.Var(&o.Reordering, "reordering", "with phrases: msd or monotonicity, -bidirectional or -backward, -fe or -f")
	flags.BoolVar(&o.Hinge, "hinge", false, "train the orientation classifier with the hinge loss")
	flags.StringVar(&o.Tags, "tags", "", "a `FILE` of target words and their tags, to use in place of learned classes")
	alignerFlags(cmd, &o.Aligner, &o.Symmetrization, "aligner")
	flags.Var(&o.Pruning, "prune", "drop insignificant rules: always, never, or auto for large corpora")
	flags.Var(&o.Trees.Binarization, "binarize",
		"with trees: group a node's children in twos from the head, the left or the right, or none")
	flags.IntVar(&o.Trees.Composed, "compose", 0,
		fmt.Sprintf("with trees: join up to `N` minimal rules (default %d)", training.DefaultComposed))
	flags.BoolVar(&o.Trees.NoSPMT, "no-spmt", false, "with trees: add no rules for phrase pairs")
	flags.BoolVar(&o.Trees.AttachHigh, "attach-high", false,
		"with trees: give an unaligned word only to the highest rule that it touches")
	flags.StringVar(&o.Trees.NodeLinks, "node-links", "",
		"with two trees: pair their nodes by the word links, by the matrix of posteriors, "+
			"or as a `FILE` says (default links)")
	flags.Var(&o.Base, "base", "for a hybrid: what finds the lists to rescore, phrase or hiero")
	flags.Var(&o.Network.Attention, "attention", "with a network: multiplicative, dot, additive or none")
	flags.BoolVar(&o.Network.InputFeeding, "input-feeding", false,
		"with a network: give each step the attention's last result")
	flags.IntVar(&o.Network.Hidden, "hidden", 0,
		fmt.Sprintf("with a network: the `WIDTH` of its states (default %d)", training.DefaultHidden))
	flags.IntVar(&o.Network.Epochs, "epochs", 0,
		"with a network: at most `N` passes over the corpus (default: by its size)")
	flags.BoolVar(&o.Network.Unquantized, "network-unquantized", false,
		"with a network: keep 32-bit weights, and use no shortlist")
	encodingFlag(cmd, &o.Encoding)
	lmFlags(cmd, &o.LM, "lm-")
	tunerFlags(cmd, &o.Tuning, "tuner")
	budgetFlag(cmd, &o.Work.Memory)
	flags.StringVar(&o.Work.Folder, "work", "",
		"keep the finished stages in a `FOLDER`, to resume from and reuse (default: MODEL.work, until it is done)")
	flags.StringVar(&c.scheduler, "cluster", "", "spread the work over a cluster: `slurm`")
	flags.IntVar(&o.Work.Tasks, "tasks", 16, "with a cluster: cut each step into `N` tasks")
	flags.StringArrayVar(&c.options, "sbatch", nil,
		"with a cluster: an `OPTION` for sbatch, such as --cpus-per-task=8; may be repeated")
	return cmd
}

// refuseOtherKinds finds flags for another kind of model that have their default value. Training refuses the rest.
func refuseOtherKinds(cmd *cobra.Command, o *training.Options) error {
	var unused []string
	need := func(used bool, flags ...string) {
		if !used {
			unused = append(unused, flags...)
		}
	}
	uses := o.Uses()
	need(uses.Base, "base")
	need(uses.Network, "attention", "hidden", "epochs")
	need(uses.Rules, "lm-order", "tuner", "objective")
	need(uses.Pruning, "prune")
	need(uses.Phrases, "reordering")
	need(uses.Trees, "binarize", "compose")
	unused = slices.DeleteFunc(unused, func(name string) bool {
		return cmd.Flag(name).Value.String() != cmd.Flag(name).DefValue
	})
	return refuseFlags(cmd, fmt.Sprintf("a %s model", o.Kind), unused...)
}

const workEnding = ".work"

// checkTrainingFiles fails if writing the model, or removing its work folder, would destroy an input.
func checkTrainingFiles(cmd *cobra.Command, o training.Options, out string) error {
	inputs := filesOf(o.Languages, slices.Concat(o.Corpora, []string{o.Dev})...)
	kept := slices.Concat(inputs, o.Mono, []string{o.Tags, o.Trees.NodeLinks, cmd.Flag("cpuprofile").Value.String()})
	for _, path := range kept {
		if o.Work.Folder == "" && path != "" && isWithin(path, out+workEnding) {
			return fmt.Errorf("%s lies in the work folder, which is removed at the end; name another with --work", path)
		}
	}
	return checkOutput(out, inputs...)
}

func train(o training.Options, out string) error {
	temporary := o.Work.Folder == ""
	o.Work.Folder = cmp.Or(o.Work.Folder, out+workEnding)
	var model *decoder.Model
	if err := memory.Within(o.Work.Memory, func() (err error) {
		model, err = training.Train(o)
		return err
	}); err != nil {
		return err
	}
	if err := errors.Join(store.RemoveUnfinished(out), save(model, out)); err != nil || !temporary {
		return err
	}
	return os.RemoveAll(o.Work.Folder)
}

// clustering is the flags that choose a cluster.
type clustering struct {
	scheduler string
	options   []string
}

func (c *clustering) attach(cmd *cobra.Command, work *training.WorkOptions) error {
	switch {
	case c.scheduler == "" && (c.options != nil || cmd.Flag("tasks").Changed):
		return errors.New("--tasks and --sbatch need --cluster")
	case c.scheduler == "":
		return nil
	case c.scheduler != "slurm":
		return fmt.Errorf("--cluster must be slurm, not %q", c.scheduler)
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	command := []string{program, "task"}
	if cmd.Flag("max-memory").Changed {
		command = append(command, fmt.Sprint("--max-memory=", work.Memory))
	}
	if threads := cmd.Flag("threads"); threads.Changed {
		command = append(command, "--threads="+threads.Value.String())
	}
	work.Cluster, err = slurm.New(command, c.options)
	return err
}
