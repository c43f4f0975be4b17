package main

import (
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/training"
	"github.com/targum-mt/targum/training/extract"
	"github.com/targum-mt/targum/training/seq2seq"
)

func trainCommand() *cobra.Command {
	o := training.Options{Log: os.Stderr}
	var out string
	cmd := &cobra.Command{
		Use:   "train --source CODE --target CODE --corpus PATH... --out MODEL",
		Short: "Train and tune a translator on a parallel corpus",
		Long: `Train and tune a translator. A PATH is a TSV, CSV, TMX, XLIFF, PO or MO file,
a zip, a folder, or a stem: data/train names data/train.fr and data/train.en, with one
sentence a line. Files may be compressed as .gz, .bz2, .xz or .zst.`,
		Example: "  targum train --source fr --target en --corpus data/train --dev data/dev --out fr-en.tgm",
		RunE: func(_ *cobra.Command, moreCorpora []string) error {
			o.Corpora = append(o.Corpora, moreCorpora...)
			if err := checkOutput(out, append(filesOf(o.Languages, append(o.Corpora, o.Dev)...), append(o.Mono, o.Trees.NodeLinks, o.Tags)...)...); err != nil {
				return err
			}
			debug.SetGCPercent(trainingGC)
			temporary := o.Network.Checkpoint == "" && (o.Kind == decoder.Neural || o.Kind == decoder.Hybrid)
			if temporary {
				o.Network.Checkpoint = out + ".checkpoint"
			}
			model, err := training.Train(o)
			if err == nil {
				err = save(&model, out)
			}
			if err == nil && temporary {
				err = os.Remove(o.Network.Checkpoint)
			}
			return err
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
	flags.Var(&o.Kind, "kind", "what to translate with: phrase, word, hiero, tree-to-string, tree-to-tree, neural or hybrid")
	flags.Var(&o.Features, "features", "with phrases: moses for its plain set, all, or some of factor-lm,counts,classifier,distortion,back-off")
	flags.Var(&o.Reordering, "reordering", "with phrases: msd or monotonicity, -bidirectional or -backward, -fe or -f")
	flags.BoolVar(&o.Hinge, "hinge", false, "train the orientation classifier with the hinge loss")
	flags.StringVar(&o.Tags, "tags", "", "a `FILE` of target words and their tags, to use in place of learned classes")
	alignerFlags(cmd, &o.Aligner, &o.Symmetrization, "aligner")
	flags.Var(&o.Pruning, "prune", "drop insignificant rules: always, never, or auto for large corpora")
	flags.Var(&o.Trees.Binarization, "binarize", "with trees: group a node's children in twos from the head, the left or the right, or none")
	flags.IntVar(&o.Trees.Composed, "compose", 0, fmt.Sprintf("with trees: join up to `N` minimal rules (default %d)", extract.DefaultComposed))
	flags.BoolVar(&o.Trees.NoSPMT, "no-spmt", false, "with trees: add no rules for phrase pairs")
	flags.BoolVar(&o.Trees.AttachHigh, "attach-high", false, "with trees: give an unaligned word only to the highest rule that it touches")
	flags.StringVar(&o.Trees.NodeLinks, "node-links", "", "with two trees: pair their nodes by the word links, by the matrix of posteriors, or as a `FILE` says (default links)")
	flags.Var(&o.Base, "base", "for a hybrid: what finds the lists to rescore, phrase or hiero")
	flags.Var(&o.Network.Attention, "attention", "with a network: multiplicative, dot, additive or none")
	flags.BoolVar(&o.Network.InputFeeding, "input-feeding", false, "with a network: give each step the attention's last result")
	flags.IntVar(&o.Network.Hidden, "hidden", 0, fmt.Sprintf("with a network: the `WIDTH` of its states (default %d)", seq2seq.DefaultHidden))
	flags.IntVar(&o.Network.Epochs, "epochs", 0, "with a network: at most `N` passes over the corpus (default: by its size)")
	flags.BoolVar(&o.Network.Unquantized, "network-unquantized", false, "with a network: keep 32-bit weights, and use no shortlist")
	flags.StringVar(&o.Network.Checkpoint, "checkpoint", "", "with a network: keep its training state in a `FILE` (default: MODEL.checkpoint, until it is done)")
	encodingFlag(cmd, &o.Encoding)
	lmFlags(cmd, &o.LM, "lm-")
	tunerFlags(cmd, &o.Tuning, "tuner")
	return cmd
}
