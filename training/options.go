package training

import (
	"github.com/targum-mt/targum/training/internal/corpus"
	"github.com/targum-mt/targum/training/internal/extract"
	"github.com/targum-mt/targum/training/internal/seq2seq"
	"github.com/targum-mt/targum/training/internal/tune"
)

// Languages are the codes of a corpus's two sides.
type Languages = corpus.Languages

// TuningOptions say how weights are fitted.
type TuningOptions = tune.Options

// NetworkOptions describe a network.
type NetworkOptions = seq2seq.Options

// Defaults.
const (
	DefaultComposed = extract.DefaultComposed
	DefaultHidden   = seq2seq.DefaultHidden
)
