package forest

// A yield is a polynomial hash of a word string, with the base raised to its
// length, so that two can be concatenated without their words.
type yield struct{ hash, power uint64 }

const base = 0x9E3779B97F4A7C15

func (f *Forest) yieldOf(d *derivation) yield {
	y, tails, i := yield{0, 1}, f.tailsOf(d.edge), 0
	for _, symbol := range f.symbolsOf(d.edge) {
		part := yield{uint64(symbol) + 1, base}
		if symbol == Tail {
			part = f.nodes[tails[i]].found[d.ranks[i]].yield
			i++
		}
		y = yield{y.hash*part.power + part.hash, y.power * part.power}
	}
	return y
}

// A yieldSet remembers which yields each node has had. It probes linearly.
type yieldSet struct {
	slots []uint64
	used  int
}

func (s *yieldSet) reset() {
	if s.used > 0 {
		if 16*s.used < len(s.slots) { // or one long line would slow all later ones
			s.slots = s.slots[:len(s.slots)/2]
		}
		clear(s.slots)
		s.used = 0
	}
}

// add reports whether the yield is new for the node.
func (s *yieldSet) add(n Node, y yield) bool {
	if 2*s.used >= len(s.slots) {
		old := s.slots
		s.slots, s.used = make([]uint64, max(1024, 4*len(old))), 0
		for _, key := range old {
			if key != 0 {
				s.insert(key)
			}
		}
	}
	return s.insert((y.hash+uint64(n+1)*0xD6E8FEB86659FD93)*base | 1)
}

func (s *yieldSet) insert(key uint64) bool {
	for i := key >> 32; ; i++ {
		switch slot := &s.slots[i&uint64(len(s.slots)-1)]; *slot {
		case key:
			return false
		case 0:
			*slot = key
			s.used++
			return true
		}
	}
}

// AppendYield appends the words of a derivation that Best has found.
func (f *Forest) AppendYield(words []uint32, n Node, rank int) []uint32 {
	d := &f.nodes[n].found[rank]
	tails, i := f.tailsOf(d.edge), 0
	for _, symbol := range f.symbolsOf(d.edge) {
		if symbol == Tail {
			words = f.AppendYield(words, tails[i], int(d.ranks[i]))
			i++
		} else {
			words = append(words, symbol)
		}
	}
	return words
}
