// Package align links the words of sentence pairs.
package align

import (
	"github.com/targum-mt/targum/training/internal/align"
	"github.com/targum-mt/targum/training/internal/corpus"
)

type Accuracy = align.Accuracy

var AppendLinks = align.AppendLinks

type Corpus = corpus.Corpus

var ErrNoAligner = align.ErrNoAligner

type File = align.File

var Files = corpus.Files

const IBM4 = align.IBM4
const Joint = align.Joint

type Link = align.Link

var Load = align.Load

const MaxLength = align.MaxLength

type Method = align.Method

var NewDictionary = align.NewDictionary

type Picture = align.Picture

var ReadGold = align.ReadGold
var ReadLinks = align.ReadLinks
var ReadText = corpus.ReadText
var ReadVerbatim = corpus.ReadVerbatim

type Reference = align.Reference

var Score = align.Score

type Side = corpus.Side
type Symmetrization = align.Symmetrization

var Train = align.Train
