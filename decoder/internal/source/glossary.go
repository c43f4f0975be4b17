package source

import (
	"fmt"
	"iter"
	"strings"

	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/internal/text/markup"
)

// A Glossary forces the translations of words and phrases within sentences. A nil one is empty.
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

// NewGlossary prepares terms and their translations. A term with an empty one is not translated at all.
func NewGlossary(splitter text.Splitter, terms iter.Seq2[string, string]) (*Glossary, error) {
	g := &Glossary{children: map[glossaryEdge]int32{}, first: []int32{-1}}
	var tokens []text.Token
	for source, target := range terms {
		tokens = splitter.Split(tokens, source)
		if len(tokens) == 0 || len(tokens) > maxTermWords {
			return nil, fmt.Errorf("the glossary term %.80q must have from 1 to %d words", source, maxTermWords)
		}
		if strings.ContainsAny(target, "\r\n"+markup.Object) {
			return nil, fmt.Errorf("the translation of the glossary term %.80q is not one line of text", source)
		}
		g.add(tokens, strings.ToLower(source) != source, strings.TrimSpace(target))
	}
	return g, nil
}

func (g *Glossary) add(tokens []text.Token, cased bool, target string) {
	node, entry := int32(0), glossaryEntry{target: target}
	for i := range tokens {
		edge := glossaryEdge{node, strings.ToLower(tokens[i].Text)}
		node = g.children[edge]
		if node == 0 {
			node = int32(len(g.first))
			g.children[edge] = node
			g.first = append(g.first, -1)
		}
		if cased {
			entry.cased = append(entry.cased, tokens[i].Text)
		}
	}
	entry.next = g.first[node]
	g.first[node] = int32(len(g.entries))
	g.entries = append(g.entries, entry)
}

// Over returns a glossary with the terms of g and of base. Where both have a term, that of g counts.
func (g *Glossary) Over(base *Glossary) *Glossary {
	both := *g
	both.base = base
	if g.base != nil {
		both.base = g.base.Over(base)
	}
	return &both
}

// match returns how many of tokens the longest term takes, and how to write it.
func (g *Glossary) match(tokens []text.Token, line string) (length int, n Note) {
	if g == nil {
		return 0, n
	}
	length, n = g.base.match(tokens, line)
	node := int32(0)
	for i := range tokens {
		node = g.children[glossaryEdge{node, strings.ToLower(tokens[i].Text)}]
		if node == 0 {
			break
		}
		if entry := g.choose(node, tokens); entry != nil && i+1 >= length {
			length, n = i+1, Note{Term: entry.target}
			if entry.target == "" {
				n.Term = line[tokens[0].Start:tokens[i].End]
			} else if entry.cased == nil {
				n.Shape = text.ShapeOf(tokens[0].Text)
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
