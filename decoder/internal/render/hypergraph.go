package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/source"
)

// A Hypergraph is all derivations that a search has kept. Its nodes are numbered from 0, tails
// before heads, and the last is the goal. A derivation's score is the sum of its edges'.
type Hypergraph struct {
	Tokens []string    `json:"tokens"`
	Nodes  int         `json:"nodes"`
	Edges  []Hyperedge `json:"edges"`
}

// A Hyperedge is a rule applied to the translations at its tails, which are in target order.
type Hyperedge struct {
	Head  int      `json:"head"`
	Tails []int    `json:"tails"`
	Score float32  `json:"score"`
	Span  [2]int32 `json:"span"` // of tokens
	Rule  string   `json:"rule"` // empty if the edge only joins sentences
}

func newHypergraph(text *source.Text) *Hypergraph {
	g := &Hypergraph{Tokens: []string{}, Edges: []Hyperedge{}}
	for i := range text.Tokens {
		g.Tokens = append(g.Tokens, text.Spelling(i))
	}
	return g
}

// add appends the forest of the next sentence, and a goal that joins it to those before.
func (g *Hypergraph) add(d describer, found *engine.Result) {
	first := g.Nodes
	for e := range found.Forest.Edges() {
		step := &found.Steps[e.Labels[0]]
		edge := Hyperedge{
			Head: first + int(e.Head), Tails: []int{}, Score: e.Score,
			Span: [2]int32{step.Start, step.End}, Rule: d.describe(step),
		}
		for _, tail := range e.Tails {
			edge.Tails = append(edge.Tails, first+int(tail))
		}
		g.Edges = append(g.Edges, edge)
		g.Nodes = edge.Head + 1
	}
	if first > 0 {
		g.Edges = append(g.Edges, Hyperedge{Head: g.Nodes, Tails: []int{first - 1, g.Nodes - 1}})
		g.Nodes++
	}
}

var dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "&", "&amp;")

// Dot writes g for Graphviz: a circle for each node, and a box for each edge.
func (g *Hypergraph) Dot() string {
	lines := []string{"digraph {", "rankdir=BT", "node [shape=circle]"}
	for i, e := range g.Edges {
		const box = `e%d [shape=box label="%s\n%.2f"]; e%[1]d -> %[4]d`
		lines = append(lines, fmt.Sprintf(box, i, dotEscaper.Replace(e.Rule), e.Score, e.Head))
		for _, tail := range e.Tails {
			lines = append(lines, fmt.Sprintf("%d -> e%d", tail, i))
		}
	}
	return strings.Join(slices.Concat(lines, []string{"}\n"}), "\n")
}
