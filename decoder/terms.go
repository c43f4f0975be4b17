package decoder

import (
	"iter"

	"github.com/targum-mt/targum/decoder/internal/source"
)

// A Term is a source text and the translation that it must get.
type Term struct{ Source, Target string }

func pairsOf(terms []Term) iter.Seq2[string, string] {
	return func(yield func(source, target string) bool) {
		for _, term := range terms {
			if !yield(term.Source, term.Target) {
				return
			}
		}
	}
}

// A Glossary forces the translations of words and phrases within sentences.
// The leftmost match wins, and then the longest. A source with no capitals
// matches in any case; one with capitals matches only as it is written.
// A Glossary is read-only, and safe for concurrent use.
type Glossary source.Glossary

// NewGlossary prepares terms for m. A term with an empty Target is not translated at all.
func (m *Model) NewGlossary(terms []Term) (*Glossary, error) {
	g, err := source.NewGlossary(m.parts.SourceSplitter(), pairsOf(terms))
	return (*Glossary)(g), err
}

// Over returns a glossary with the terms of g and of base, which may be nil. Where both have a term, that of g counts.
func (g *Glossary) Over(base *Glossary) *Glossary {
	return (*Glossary)((*source.Glossary)(g).Over((*source.Glossary)(base)))
}

// A Memory answers whole texts and whole sentences that it has seen before.
// They must match exactly, but for white space. It is read-only, and safe for concurrent use.
type Memory source.Memory

// NewMemory prepares translated texts. Of two with the same source, the later one counts.
func NewMemory(pairs []Term) *Memory {
	m := source.NewMemory()
	for _, pair := range pairs {
		m.Add(pair.Source, pair.Target, "", nil)
	}
	return (*Memory)(m)
}

// A Message is a translated text of a program. With a Context or Counts it answers only Recall.
type Message struct {
	Source, Target string
	Context        string           // tells it from others with the same Source
	Counts         func(n int) bool // says which numbers a plural form is for; nil if it is none
}

// NewMessageMemory is NewMemory for messages.
func NewMessageMemory(messages []Message) *Memory {
	m := source.NewMemory()
	for _, message := range messages {
		m.Add(message.Source, message.Target, message.Context, message.Counts)
	}
	return (*Memory)(m)
}

// Recall returns the plural form that m, which may be nil, has of a text for a count.
// With a count of -1 it returns the text's translation in a context. It returns "" if it has none.
func (m *Memory) Recall(text, context string, count int) string {
	return (*source.Memory)(m).RecallMessage(text, context, count)
}

// Has says whether m, which may be nil, answers that whole text.
func (m *Memory) Has(text string) bool { return (*source.Memory)(m).Recall(text) != "" }
