package decoder

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/targum-mt/targum/internal/markup"
	"github.com/targum-mt/targum/internal/text"
)

// A Term is a source text and the translation that it must get.
type Term struct{ Source, Target string }

// A Glossary forces the translations of words and phrases within sentences.
// The leftmost match wins, and then the longest. A source with no capitals
// matches in any case; one with capitals matches only as it is written.
// A Glossary is read-only, and safe for concurrent use.
type Glossary struct {
	// A trie over tokens in lower case. Node 0 is the root.
	children map[glossaryEdge]int32
	first    []int32 // for each node, the last entry that ends there; or -1
	entries  []glossaryEntry

	base *Glossary
}

type glossaryEdge struct {
	parent int32
	word   string
}

type glossaryEntry struct {
	cased  []string // its tokens, if any has a capital
	target string
	next   int32 // another entry of the same node, or -1
}

// NewGlossary prepares terms for m. A term with an empty Target is not translated at all.
func (m *Model) NewGlossary(terms []Term) (*Glossary, error) {
	g := &Glossary{children: make(map[glossaryEdge]int32, 2*len(terms)), first: []int32{-1}, entries: make([]glossaryEntry, 0, len(terms))}
	var tokens []text.Token
	for _, term := range terms {
		if tokens = m.SourceSplitter().Split(tokens, term.Source); len(tokens) == 0 || len(tokens) > maxTermWords {
			return nil, fmt.Errorf("the glossary term %.80q must have from 1 to %d words", term.Source, maxTermWords)
		}
		if strings.ContainsAny(term.Target, "\r\n"+markup.Object) {
			return nil, fmt.Errorf("the translation of the glossary term %.80q is not one line of text", term.Source)
		}
		node, entry := int32(0), glossaryEntry{target: strings.TrimSpace(term.Target)}
		cased := strings.ToLower(term.Source) != term.Source
		for i := range tokens {
			edge := glossaryEdge{node, strings.ToLower(tokens[i].Text)}
			if node = g.children[edge]; node == 0 {
				node = int32(len(g.first))
				g.children[edge], g.first = node, append(g.first, -1)
			}
			if cased {
				entry.cased = append(entry.cased, tokens[i].Text)
			}
		}
		entry.next, g.first[node] = g.first[node], int32(len(g.entries))
		g.entries = append(g.entries, entry)
	}
	return g, nil
}

// Over returns a glossary with the terms of g and of base, which may be nil. Where both have a term, that of g counts.
func (g *Glossary) Over(base *Glossary) *Glossary {
	both := *g
	if both.base = base; g.base != nil {
		both.base = g.base.Over(base)
	}
	return &both
}

// match returns how many of tokens the longest term takes, and how to write it.
func (g *Glossary) match(tokens []text.Token, line string) (length int, n note) {
	if g == nil {
		return 0, n
	}
	length, n = g.base.match(tokens, line)
	node := int32(0)
	for i := range tokens {
		if node = g.children[glossaryEdge{node, strings.ToLower(tokens[i].Text)}]; node == 0 {
			break
		}
		if entry := g.choose(node, tokens); entry != nil && i+1 >= length {
			length, n = i+1, note{term: entry.target}
			if entry.target == "" {
				n.term = line[tokens[0].Start:tokens[i].End]
			} else if entry.cased == nil {
				n.shape = text.ShapeOf(tokens[0].Text)
			}
		}
	}
	return length, n
}

// choose prefers an entry that is written as tokens are, then one for any case.
// A sentence in capitals says nothing about case, so there any entry will do.
func (g *Glossary) choose(node int32, tokens []text.Token) (chosen *glossaryEntry) {
	for i := g.first[node]; i >= 0; i = g.entries[i].next {
		entry := &g.entries[i]
		same := entry.cased != nil
		for j, word := range entry.cased {
			same = same && word == tokens[j].Text
		}
		if same {
			return entry
		}
		if chosen == nil && tokens[0].Shouts || entry.cased == nil && (chosen == nil || chosen.cased != nil) {
			chosen = entry
		}
	}
	return chosen
}

// A Memory answers whole texts and whole sentences that it has seen before.
// They must match exactly, but for white space. It is read-only, and safe for concurrent use.
type Memory struct{ targets map[string]string }

var oneLine = strings.NewReplacer("\r\n", " ", "\n", " ")

// NewMemory prepares translated texts. Of two with the same source, the later one counts.
func NewMemory(pairs []Term) *Memory {
	m := &Memory{make(map[string]string, len(pairs))}
	for _, p := range pairs {
		target := strings.TrimSpace(p.Target)
		if !strings.Contains(strings.TrimSpace(p.Source), "\n") { // a line in gives a line out
			target = oneLine.Replace(target)
		}
		if target != "" && strings.Count(p.Source, markup.Object) == strings.Count(target, markup.Object) {
			m.targets[memoryKey(p.Source)] = target
		}
	}
	return m
}

// Has says whether m, which may be nil, answers that whole text.
func (m *Memory) Has(source string) bool { return m != nil && m.targets[memoryKey(source)] != "" }

func memoryKey(source string) string {
	var key []string
	for line := range strings.Lines(strings.TrimSpace(source)) {
		key = append(key, strings.Join(strings.Fields(line), " "))
	}
	return norm.NFC.String(strings.Join(key, "\n"))
}
