// Package neural is the two engines that use an attention network: one has it write translations,
// and the other has it rescore those that another engine finds.
package neural

import (
	"strings"

	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/store/vocab"
)

// longestWord is the most bytes of a word that the network reads. It takes a longer one for letters that it never saw.
const longestWord = 200

func appendPieces(pieces []uint32, vocabulary network.Pieces, word string) []uint32 {
	if len(word) > longestWord {
		return append(pieces, vocab.Unknown)
	}
	return vocabulary.Append(pieces, word)
}

// sourcePieces is a sentence as the network reads it.
type sourcePieces struct {
	pieces []uint32
	tokens []int // of each piece, from the sentence's first
}

func (p *sourcePieces) cut(m *model.Parts, s source.Sentence) {
	p.pieces, p.tokens = p.pieces[:0], p.tokens[:0]
	add := func(word string) { p.pieces = appendPieces(p.pieces, m.Network.Source, word) }
	for i := s.From; i < s.To && len(p.pieces) < network.MaxSource; i++ {
		switch word := &s.Words[i]; {
		case word.Source != vocab.Unknown:
			add(string(m.SourceWords.Word(word.Source)))
		case word.Term != nil: // it may be several words
			for part := range strings.FieldsSeq(s.Spelling(i)) {
				add(part)
			}
		default:
			add(s.Tokens[i].Form())
		}
		for len(p.tokens) < len(p.pieces) {
			p.tokens = append(p.tokens, i-s.From)
		}
	}
	if len(p.pieces) == 0 {
		p.pieces = append(p.pieces, vocab.Unknown)
		p.tokens = append(p.tokens, 0)
	}
}
