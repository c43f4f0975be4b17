package decoder

import "github.com/targum-mt/targum/decoder/internal/engine"

// Scratch that an unusual text has grown past these sizes is let go, and not kept for the next.
const (
	largeText   = 32 << 10 // bytes
	largeSearch = 250_000  // candidates and options; an ordinary sentence takes up to half as many
)

func (m *Model) borrow() *Translator {
	if t, ok := m.translators.Get().(*Translator); ok {
		return t
	}
	return m.NewTranslator()
}

func (m *Model) giveBack(t *Translator) {
	m.counting.Lock()
	m.counts.Add(t.counts)
	m.counting.Unlock()
	t.counts = Counts{}
	if !t.grown {
		clear(t.results)
		m.translators.Put(t)
	}
}

// A pooledSearch is lent for one sentence, so there are only as many as run at a time, however many texts wait.
type pooledSearch struct {
	engine.Search
	largest int // the work of its largest sentence
}

func (m *Model) borrowSearch() *pooledSearch {
	if s, ok := m.searches.Get().(*pooledSearch); ok {
		return s
	}
	return &pooledSearch{Search: m.engine.NewSearch()}
}

// giveBackSearch keeps a large search only while its sentences stay large, as they do at a high effort.
func (m *Model) giveBackSearch(s *pooledSearch, counts engine.Counts) {
	const farSmaller = 32
	work := counts.Candidates + counts.Options
	s.largest = max(s.largest, work)
	if s.largest <= max(largeSearch, farSmaller*work) {
		m.searches.Put(s)
	}
}
