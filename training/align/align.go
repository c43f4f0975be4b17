// Package align links the words of sentence pairs, by IBM Models 1 to 5 and the HMM.
//
// Make a [Corpus] of files, sentences or tokens, [Train] an [Aligner] on it, and have that align the same pairs or
// new ones. The number of threads does not change the links.
package align

import (
	"fmt"
	"io"

	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/training/internal/align"
)

// A Method is a way to train an aligner. The zero value is the most accurate.
// Its methods String and Set give and take its name.
type Method = align.Method

// The methods.
const (
	Joint        Method = align.Joint        // HMMs of both directions, trained to agree, over word stems
	Cooccurrence Method = align.Cooccurrence // how often words share a pair
	IBM1         Method = align.IBM1
	IBM2         Method = align.IBM2
	Diagonal     Method = align.Diagonal // Model 2 with one parameter, as in fast_align
	HMM          Method = align.HMM
	IBM3         Method = align.IBM3
	IBM4         Method = align.IBM4
	IBM5         Method = align.IBM5
)

// A Symmetrization merges the links of the two directions. The zero value is grow-diag-final-and. Its method Set takes
// forward, reverse, intersection, union, grow or grow-diag, alone or with -final or -final-and.
type Symmetrization = align.Symmetrization

// An Aligner is a trained model. It is safe for concurrent use.
type Aligner struct{ file *align.File }

// Train fits a model to the pairs of c. It reports each iteration to log, if that is not nil.
func Train(c *Corpus, method Method, log io.Writer) (*Aligner, error) {
	if method < Joint || method > IBM5 {
		return nil, fmt.Errorf("there is no method number %d", int(method))
	}
	model, err := align.Train(c.text, method, reportingTo(log))
	if err != nil {
		return nil, err
	}
	return &Aligner{&align.File{Aligner: model, Languages: c.format.languages(), Tokenized: c.format.Tokenized}}, nil
}

func reportingTo(log io.Writer) job.Job { return job.Job{Log: progress.Log{Out: log}} }

// Align returns the links of each pair, in order of source and then target position.
// They depend on that pair and the model alone. It reports to log, if that is not nil.
func (a *Aligner) Align(c *Corpus, how Symmetrization, log io.Writer) ([][]Link, error) {
	return a.file.Align(c.text, how, reportingTo(log))
}

// Method is the one that a was trained by.
func (a *Aligner) Method() Method { return a.file.Method }

// Format is that of the training text. Use it for new text, so that its tokens are of the same kind.
func (a *Aligner) Format() Format {
	return Format{Source: a.file.Source, Target: a.file.Target, Tokenized: a.file.Tokenized}
}

// StemPairs is the number of pairs of stems that the model knows to translate each other.
func (a *Aligner) StemPairs() int { return a.file.Cells() }

// Save writes a model file atomically.
func (a *Aligner) Save(path string) error { return a.file.Save(path) }

// ErrNoAligner reports a model file of another kind.
var ErrNoAligner = align.ErrNoAligner

// Open reads a saved aligner into memory.
func Open(path string) (*Aligner, error) {
	file, err := store.Read(path)
	if err != nil {
		return nil, err
	}
	return Load(file)
}

// Load uses the aligner of an open file in place. The file must stay open.
func Load(file *store.File) (*Aligner, error) {
	loaded, err := align.Load(file)
	if err != nil {
		return nil, err
	}
	return &Aligner{loaded}, nil
}
