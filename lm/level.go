package lm

import (
	"fmt"
	"math"

	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/trie"
)

// A level holds the n-grams of one order. A node's value is its follow set (8
// bits), then codes for its backoff and gain (12 bits each).
type level struct {
	trie.Level
	gain, backoff grid
	exact         []float32 // if unquantised: gain and backoff for each node
}

const (
	codeBits = 12
	codeMask = 1<<codeBits - 1
)

func followOf(value uint32) uint8 { return uint8(value >> (2 * codeBits)) }

func (l *level) weights(node, value uint32) (gain, backoff float32) {
	if l.exact != nil {
		return l.exact[2*int(node)], l.exact[2*int(node)+1]
	}
	return l.gain.value(value & codeMask), l.backoff.value(value >> codeBits & codeMask)
}

// A grid quantises evenly. Its step is a power of two and 0 lies on it, so
// sums of its values are exact in any order.
type grid struct{ least, step float32 }

// coarsestStep, in log10, bounds the error of quantising. An order whose values spread wider stays exact.
const coarsestStep = 1.0 / 128

func gridOver(low, high float32) grid {
	step := math.Exp2(math.Ceil(math.Log2(max(float64(high-low), 1) / (codeMask - 1))))
	return grid{float32(math.Floor(float64(low)/step) * step), float32(step)}
}

func (g grid) code(value float32) uint32 { return uint32((value-g.least)/g.step + 0.5) }
func (g grid) value(code uint32) float32 { return g.least + float32(code)*g.step }

// Quantized reports whether any order is quantised.
func (m *Model) Quantized() bool {
	for i := range m.levels {
		if m.levels[i].exact == nil {
			return true
		}
	}
	return false
}

func exactName(name string, i int) string { return fmt.Sprintf("%s.exact.%d", name, i+2) }

// Name is what the sections of a file's own language model start with.
const Name = "lm"

// Store adds m to a model file.
func (m *Model) Store(f *store.File, name string) {
	var tries []trie.Level
	var grids []float32
	for i, l := range m.levels {
		tries = append(tries, l.Level)
		grids = append(grids, l.gain.least, l.gain.step, l.backoff.least, l.backoff.step)
		if l.exact != nil {
			store.Put(f, exactName(name, i), l.exact)
		}
	}
	store.Put(f, name+".counts", m.counts)
	store.Put(f, name+".unigrams", m.unigrams)
	store.Put(f, name+".follows", m.follows)
	store.Put(f, name+".grids", grids)
	trie.Store(f, name+".trie", tries)
}

// Load reads the model that Store wrote, in place.
func Load(f *store.File, name string) (*Model, error) {
	tries, err := trie.Load(f, name+".trie")
	if err != nil {
		return nil, err
	}
	m := &Model{
		counts:   store.Get[uint32](f, name+".counts"),
		unigrams: store.Get[float32](f, name+".unigrams"),
		follows:  store.Get[uint8](f, name+".follows"),
	}
	grids := store.Get[float32](f, name+".grids")
	if len(m.counts) != len(tries)+1 || len(grids) != 4*len(tries) || len(m.unigrams) != 2*len(m.follows) {
		return nil, f.Malformed("language model")
	}
	for i, t := range tries {
		g := grids[4*i:]
		exact := store.Get[float32](f, exactName(name, i))
		m.levels = append(m.levels, level{t, grid{g[0], g[1]}, grid{g[2], g[3]}, exact})
	}
	return m, nil
}
