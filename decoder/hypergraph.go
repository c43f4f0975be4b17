package decoder

import (
	"fmt"
	"slices"
	"strings"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/forest"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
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

func (t *Translator) hypergraph() *Hypergraph {
	g := &Hypergraph{Tokens: []string{}, Edges: []Hyperedge{}}
	for _, token := range t.tokens {
		g.Tokens = append(g.Tokens, t.text[token.Start:token.End])
	}
	for e := range t.found.Forest.Edges() {
		edge := Hyperedge{Head: int(e.Head), Tails: []int{}, Score: e.Score}
		for _, tail := range e.Tails {
			edge.Tails = append(edge.Tails, int(tail))
		}
		if e.Label != forest.NoLabel {
			step := &t.found.Steps[e.Label]
			edge.Span, edge.Rule = [2]int32{step.Start, step.End}, t.describe(step)
		}
		g.Nodes, g.Edges = edge.Head+1, append(g.Edges, edge)
	}
	return g
}

// describe spells a step's rule, as in "NP: [1] of [2] → [2] の [1]".
func (t *Translator) describe(step *feature.Step) string {
	var parts []string
	if step.Label != 0 {
		parts = append(parts, t.labelName(step.Label)+":")
	}
	gaps, frontier := 0, t.findFrontier(step)
	for _, i := range frontier {
		if i < 0 {
			gaps++
			parts = append(parts, fmt.Sprintf("[%d]", gaps))
		} else {
			parts = append(parts, t.text[t.tokens[i].Start:t.tokens[i].End])
		}
	}
	parts = append(parts, "→")
	switch step.Origin {
	case feature.FromCopy:
		return strings.Join(append(parts, parts[len(parts)-2]), " ")
	case feature.FromTerm:
		return strings.Join(append(parts, t.notes[step.Start].term), " ")
	}
	for _, symbol := range step.Record.Target() {
		switch {
		case rules.IsGap(symbol):
			parts = append(parts, fmt.Sprintf("[%d]", rules.GapOf(symbol)+1))
		case symbol < vocab.Reserved:
			parts = append(parts, [...]string{vocab.Begin: "<s>", vocab.End: "</s>"}[symbol])
		case rules.IsWord(symbol):
			parts = append(parts, string(t.model.TargetWords.Word(symbol)))
		}
	}
	return strings.Join(parts, " ")
}

var dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "&", "&amp;")

// Dot writes g for Graphviz: a circle for each node, and a box for each edge.
func (g *Hypergraph) Dot() string {
	lines := []string{"digraph {", "rankdir=BT", "node [shape=circle]"}
	for i, e := range g.Edges {
		lines = append(lines, fmt.Sprintf(`e%d [shape=box label="%s\n%.2f"]; e%[1]d -> %[4]d`, i, dotEscaper.Replace(e.Rule), e.Score, e.Head))
		for _, tail := range e.Tails {
			lines = append(lines, fmt.Sprintf("%d -> e%d", tail, i))
		}
	}
	return strings.Join(slices.Concat(lines, []string{"}\n"}), "\n")
}
