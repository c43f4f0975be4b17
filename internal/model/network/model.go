package network

import (
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/vocab"
)

// A Model is a network with the pieces that it reads and writes.
type Model struct {
	Network
	Source, Target Pieces
	// Likely has Partners target pieces for each source piece, the likeliest first, padded with 0.
	// If it is nil, every sentence chooses among all target pieces.
	Likely []uint32
}

// Partners is how many target pieces a Model lists for a source piece.
const Partners = 48

// Pieces are parts of words, the most frequent first. One that does not start a word is spelt with Inner before it.
type Pieces struct{ *vocab.Vocab }

// Inner is a space, which no word has.
const Inner = " "

// MaxPiece is the most bytes of a word in one piece.
const MaxPiece = 40

// Append appends the pieces of a word, each as long as it can be. Letters that no piece has become one vocab.Unknown.
func (p Pieces) Append(pieces []uint32, word string) []uint32 {
	for prefix := ""; word != ""; prefix = Inner {
		n, id := min(len(word), MaxPiece), vocab.Unknown
		for ; n > 0; n-- {
			if n == len(word) || utf8.RuneStart(word[n]) {
				id = p.ID(prefix + word[:n])
				if id != vocab.Unknown {
					break
				}
			}
		}
		if id == vocab.Unknown {
			_, n = utf8.DecodeRuneInString(word)
		}
		word = word[n:]
		if id != vocab.Unknown || prefix == "" || pieces[len(pieces)-1] != id {
			pieces = append(pieces, id)
		}
	}
	return pieces
}

// IsInner says whether a piece continues a word.
func (p Pieces) IsInner(piece uint32) bool {
	spelling := p.Word(piece)
	return len(spelling) > 0 && spelling[0] == Inner[0]
}

// Parameters is the number of weights.
func (m *Model) Parameters() (n int) {
	for layer := range Layers {
		outputs, inputs := m.Shape(layer, m.Source.Len(), m.Target.Len())
		n += outputs * (inputs + 1)
	}
	return n
}

// Quantized says whether the weights are in 8 bits.
func (m *Model) Quantized() bool { return m.Layers[Output].IntRows != nil }

const section = "network"

func partName(layer int, part string) string { return fmt.Sprintf("%s.%d.%s", section, layer, part) }

// Store adds m to a model file.
func (m *Model) Store(f *store.File) error {
	design, err := json.Marshal(m.Design)
	store.Put(f, section, design)
	m.Source.Store(f, section+".source")
	m.Target.Store(f, section+".target")
	store.Put(f, section+".likely", m.Likely)
	for i := range m.Layers {
		l := &m.Layers[i]
		floats, ints := l.Floats.Data, l.Ints.Pairs
		if IsEmbedding(i) {
			floats, ints = l.FloatRows.Data, l.IntRows
		}
		store.Put(f, partName(i, "bias"), l.Bias)
		store.Put(f, partName(i, "floats"), floats)
		store.Put(f, partName(i, "ints"), ints)
		store.Put(f, partName(i, "scales"), l.Ints.Scales)
	}
	return err
}

// Load reads the model that Store wrote, in place.
func Load(f *store.File) (*Model, error) {
	m := &Model{Likely: store.Get[uint32](f, section+".likely")}
	var errs [3]error
	errs[0] = json.Unmarshal(store.Get[byte](f, section), &m.Design)
	m.Source.Vocab, errs[1] = vocab.Load(f, section+".source")
	m.Target.Vocab, errs[2] = vocab.Load(f, section+".target")
	if errors.Join(errs[:]...) != nil {
		return nil, f.Malformed(section)
	}
	for i := range m.Layers {
		outputs, inputs := m.Shape(i, m.Source.Len(), m.Target.Len())
		l := &m.Layers[i]
		floats := store.Get[float32](f, partName(i, "floats"))
		ints := store.Get[uint16](f, partName(i, "ints"))
		l.Bias = store.Get[float32](f, partName(i, "bias"))
		l.Ints.Scales = store.Get[float32](f, partName(i, "scales"))
		switch {
		case len(l.Bias) != outputs || len(floats)+2*len(ints) != outputs*inputs:
			return nil, f.Malformed(section)
		case !IsEmbedding(i):
			l.Floats, l.Ints.Pairs = kernel.Panels{Depth: inputs, Columns: outputs, Data: floats}, ints
		case floats != nil:
			l.FloatRows = kernel.Dense(floats, outputs, inputs)
		default:
			l.IntRows = ints
		}
	}
	return m, nil
}
