package training

import (
	"io"

	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/metric"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/lm/kneserney"
	"github.com/targum-mt/targum/training/align"
	"github.com/targum-mt/targum/training/internal/corpus"
	"github.com/targum-mt/targum/training/internal/extract"
	"github.com/targum-mt/targum/training/internal/score"
	"github.com/targum-mt/targum/training/internal/seq2seq"
	"github.com/targum-mt/targum/training/internal/tune"
)

// Options say what to train. Languages and Corpora are required; the zero value of the rest is the default.
type Options struct {
	Languages
	Corpora   []string // each a stem of paired text, a bilingual file, a zip or a folder
	Dev       string   // the corpus to tune on; if empty, some training pairs are held out
	Mono      []string // more target-language text for the language model
	Encoding  string   // of the files in Corpora and Dev that declare none; UTF-8 if empty
	Tokenized bool     // split on spaces and change nothing, now and when translating

	Kind           Kind
	Base           Kind // what a hybrid rescores: Phrase or Hiero
	Aligner        align.Method
	Symmetrization align.Symmetrization
	Pruning        Pruning
	Trees          TreeOptions
	Network        NetworkOptions
	LM             LMOptions
	Features       Features
	Reordering     Reordering
	Hinge          bool          // train the Classifier with the hinge loss
	Tags           string        // a file of target words and their tags, for the FactorLM
	Tuning         TuningOptions // its Seed also serves a network

	Work WorkOptions
	Log  io.Writer // where to report progress; nil for nowhere
}

// Languages are the codes of a corpus's two sides, such as fr and en.
type Languages struct{ Source, Target string }

// in says how to read a corpus whose files have that encoding, unless they declare their own.
func (l Languages) in(encoding string) bitext.Options { return corpus.Languages(l).In(encoding) }

// A Reordering is a kind of lexicalised reordering model. The zero value is msd-bidirectional-fe.
// Its method Set takes such a name, and its fields Monotonicity, BackwardOnly and SourceOnly each change one part.
type Reordering = feature.Reordering

// Pruning says when to drop the rules that chance could explain.
type Pruning = score.Pruning

// The times to prune.
const (
	PruneIfLarge Pruning = score.PruneIfLarge
	PruneAlways  Pruning = score.PruneAlways
	PruneNever   Pruning = score.PruneNever
)

// What a zero in the options stands for.
const (
	DefaultOrder    = kneserney.DefaultOrder  // LMOptions.Order
	DefaultComposed = extract.DefaultComposed // TreeOptions.Composed
	DefaultHidden   = seq2seq.DefaultHidden   // NetworkOptions.Hidden
)

// LMOptions describe the language model.
type LMOptions struct {
	Order       int   // the longest n-gram
	Prune       []int // by order, drop the n-grams seen at most so often; the last count also serves higher orders
	Unquantized bool  // keep 32-bit values, in twice the space
}

// TreeOptions apply to the kinds that read trees.
type TreeOptions struct {
	Composed     int  // the most minimal rules that one rule joins
	NoSPMT       bool // add no rules for phrase pairs
	AttachHigh   bool // give an unlinked target word only to the highest rule that it touches
	Binarization Binarization
	// NodeLinks says how a tree-to-tree model pairs nodes: by the word links if it is
	// empty or FromLinks, by FromMatrix, or else as the file of that name says.
	NodeLinks string
}

// The values of TreeOptions.NodeLinks that name no file.
const (
	FromLinks  = "links"
	FromMatrix = "matrix"
)

func (o TreeOptions) extraction() extract.TreeOptions {
	return extract.TreeOptions{Composed: o.Composed, NoSPMT: o.NoSPMT, AttachHigh: o.AttachHigh}
}

// A Binarization says how to group the children of a node that has more than two.
type Binarization = tree.Binarization

// The binarizations.
const (
	BinarizeHead  Binarization = tree.Head  // the head takes what follows it, and then what precedes it
	BinarizeLeft  Binarization = tree.Left  // ((a b) c)
	BinarizeRight Binarization = tree.Right // (a (b c))
	BinarizeNone  Binarization = tree.None
)

// NetworkOptions apply to the kinds that have a network.
type NetworkOptions struct {
	Hidden       int // the width of embeddings and states
	Attention    Attention
	InputFeeding bool   // give each step the attention's last result
	Epochs       int    // the most passes over the corpus; 0 for as many as suit its size
	Unquantized  bool   // keep 32-bit weights, and make no shortlists
	Checkpoint   string // a file in which training keeps its state, and from which it resumes
}

func (o NetworkOptions) seq2seq() seq2seq.Options {
	return seq2seq.Options{
		Design: network.Design{Hidden: o.Hidden, Attention: o.Attention, InputFeeding: o.InputFeeding},
		Epochs: o.Epochs, Unquantized: o.Unquantized, Checkpoint: o.Checkpoint,
	}
}

// Attention says how a decoder state h scores an encoder state e.
type Attention = network.Attention

// The kinds of attention.
const (
	MultiplicativeAttention Attention = network.Multiplicative // h · W e
	DotAttention            Attention = network.Dot            // h · e
	AdditiveAttention       Attention = network.Additive       // v · tanh(U h + W e)
	NoAttention             Attention = network.NoAttention
)

// TuningOptions say how to fit the weights.
type TuningOptions struct {
	Method    Tuner
	Objective Objective
	Seed      uint64 // where random choices start from
}

func (o TuningOptions) tune() tune.Options {
	return tune.Options{Method: o.Method, Objective: o.Objective, Seed: o.Seed}
}

// A Tuner is a way to find weights.
type Tuner = tune.Method

// The tuners.
const (
	MinimumRisk    Tuner = tune.MinimumRisk // the best expected score
	MIRA           Tuner = tune.MIRA        // batch MIRA
	MERT           Tuner = tune.MERT        // minimum error rate training
	Grid           Tuner = tune.Grid        // each weight in turn, over a grid of values
	MaximumEntropy Tuner = tune.MaximumEntropy
)

// An Objective is the metric to tune for.
type Objective = metric.Metric

// The objectives.
const (
	BLEU Objective = metric.BLEU
	ChrF Objective = metric.ChrF
	NIST Objective = metric.NIST
	WER  Objective = metric.WER
	PER  Objective = metric.PER
)

// WorkOptions say where training runs. None changes the model. The zero value keeps all in this process's memory.
type WorkOptions struct {
	Folder  string  // keeps the finished stages, so that a later run can resume or reuse them
	Memory  int     // a budget in bytes, past a share of which sorts spill to the Folder; 0 for none
	Cluster Cluster // if not nil, it runs each step as so many Tasks
	Tasks   int
}

func (o WorkOptions) job() job.Options {
	return job.Options{Folder: o.Folder, Memory: o.Memory, Cluster: o.Cluster, Tasks: o.Tasks}
}

// A Cluster runs tasks on machines that see the work folder under the same path.
type Cluster interface {
	// Run has RunTask called for some indexes of a step, each with its output in the file STEP.INDEX.log of the
	// folder. It returns once finished says so, or all have ended, well or not.
	Run(folder, step string, indexes []int, finished func() bool) error
}
