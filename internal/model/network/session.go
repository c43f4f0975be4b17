package network

import (
	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/store/vocab"
)

// MaxSource is the most pieces of a sentence that a Session reads. It leaves out the rest.
const MaxSource = 400

// A Session translates or scores one sentence at a time. It is one goroutine's scratch.
type Session struct {
	Pass
	model       *Model
	source      [1][]uint32
	encoding    Encoding
	now, before States
	origins     []Origin
	pieces      []uint32
	embedded    kernel.Matrix

	shortlist []uint32 // the target pieces that the sentence may use
	columns   []int32  // for each target piece: 1 + its place in the shortlist, or 0
	output    Layer    // the shortlist's rows of the output layer
	logits    kernel.Matrix
	exps      []float32

	beam
	trie
}

// NewSession returns scratch for one goroutine.
func (m *Model) NewSession() *Session {
	return &Session{
		Pass:    Pass{Network: &m.Network},
		model:   m,
		columns: make([]int32, m.Target.Len()),
		exps:    make([]float32, padded(m.Target.Len())),
	}
}

// begin encodes a sentence, and chooses its shortlist: the most frequent target pieces, some partners of each
// source piece, and the pieces of targets. A model with no shortlists has all pieces, in order.
func (s *Session) begin(source []uint32, frequent, partners int, targets [][]uint32) {
	s.source[0] = source[:min(len(source), MaxSource)]
	s.Encode(&s.encoding, s.source[:])
	all := s.model.Likely == nil
	if all && s.shortlist != nil {
		return
	}
	for _, piece := range s.shortlist {
		s.columns[piece] = 0
	}
	s.shortlist = s.shortlist[:0]
	list := func(pieces ...uint32) {
		for _, piece := range pieces {
			if s.columns[piece] == 0 {
				s.shortlist = append(s.shortlist, piece)
				s.columns[piece] = int32(len(s.shortlist))
			}
		}
	}
	for piece := 0; piece < len(s.columns) && (all || piece < frequent+int(vocab.Reserved)); piece++ {
		list(uint32(piece))
	}
	for i := 0; i < len(s.source[0]) && !all; i++ {
		list(s.model.Likely[source[i]*Partners:][:partners]...)
	}
	for _, target := range targets {
		list(target...)
	}
	s.output.Gather(&s.Layers[Output], s.shortlist, s.Hidden)
}

// next makes room for the rows of s.origins, and returns their gates.
func (s *Session) next() kernel.Matrix {
	s.now, s.before = s.before, s.now
	s.Resize(&s.now, len(s.origins), len(s.source[0]))
	return s.now.Gates
}

// predict completes those rows, as far as the logits of the shortlist.
func (s *Session) predict() {
	s.Step(&s.now, &s.before, &s.encoding, s.origins)
	s.logits.Resize(len(s.origins), len(s.output.Bias))
	s.Apply(s.logits, &s.output, s.now.Out)
}

// logSum is what to subtract from the logits of a row to make them log probabilities.
func (s *Session) logSum(row int) float32 {
	_, logSum := kernel.Exps(s.exps[:s.logits.Columns], s.logits.Row(row))
	return logSum
}
