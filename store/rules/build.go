package rules

import (
	"errors"
	"math"
	"slices"

	"github.com/targum-mt/targum/store/trie"
)

// A Builder makes a Table from groups, given in any order.
type Builder struct {
	table      Table
	edges      [][]trie.Edge // by depth; a Parent is an index into the depth above
	edgeOf     []map[[2]uint32]uint32
	reordering map[[6]uint32]uint32 // by bits: floats hash slowly
	alignments map[Links]uint32
}

// NewBuilder starts a table whose source words lie below words.
func NewBuilder(words int) *Builder {
	return &Builder{
		table: Table{
			roots:      make([]uint32, words),
			blocks:     make([]uint32, blockHeader),
			reordering: make([]Reordering, 1),
		},
		reordering: map[[6]uint32]uint32{{}: 0},
		alignments: map[Links]uint32{},
	}
}

// Add copies in a group with a new source side. Its rules keep their order,
// and all rules of a table have equally many scores.
func (b *Builder) Add(g Group) {
	t := &b.table
	t.blocks = append(t.blocks, make([]uint32, -len(t.blocks)&(blockStep-1))...)
	*b.value(g.Source) |= uint32(len(t.blocks)/blockStep) << 1
	t.blocks = append(t.blocks, uint32(len(g.Rules)), uint32(t.Len()), math.Float32bits(g.Count))
	for i := range g.Rules {
		r := &g.Rules[i]
		t.blocks = AppendRecord(t.blocks, r.Target, b.reorderingRow(&r.Reordering), r.Prepared)
		t.wide = append(t.wide, r.Scores...)
		t.lm = append(t.lm, r.LM)
		t.links = append(t.links, b.alignment(r.Links))
	}
}

// value adds the trie path of source and returns its last node's value.
func (b *Builder) value(source []uint32) *uint32 {
	parent, value := source[0], &b.table.roots[source[0]]
	for depth, word := range source[1:] {
		*value |= 1
		if depth == len(b.edges) {
			b.edges = append(b.edges, nil)
			b.edgeOf = append(b.edgeOf, map[[2]uint32]uint32{})
		}
		index, ok := b.edgeOf[depth][[2]uint32{parent, word}]
		if !ok {
			index = uint32(len(b.edges[depth]))
			b.edgeOf[depth][[2]uint32{parent, word}] = index
			b.edges[depth] = append(b.edges[depth], trie.Edge{Parent: parent, Word: word})
		}
		parent, value = index, &b.edges[depth][index].Value
	}
	return value
}

func (b *Builder) reorderingRow(scores *Reordering) uint32 {
	var key [6]uint32
	for i, score := range scores {
		key[i] = math.Float32bits(score)
	}
	row, ok := b.reordering[key]
	if !ok {
		row = uint32(len(b.table.reordering))
		b.reordering[key] = row
		b.table.reordering = append(b.table.reordering, *scores)
	}
	return row
}

func (b *Builder) alignment(links Links) uint32 {
	start, ok := b.alignments[links]
	if !ok {
		start = uint32(len(b.table.alignments))
		b.alignments[links] = start
		b.table.alignments = append(append(b.table.alignments, byte(len(links)/2)), links...)
	}
	return start
}

// Table ends the build.
func (b *Builder) Table() (*Table, error) {
	t := b.table
	if len(t.blocks)/blockStep > math.MaxInt32 {
		return nil, errors.New("the rules exceed the limit of 32 GiB; prune them")
	}
	if !slices.ContainsFunc(t.wide, func(score float32) bool { return Round(score) != score }) {
		t.narrow = make([]int16, len(t.wide))
		for i, score := range t.wide {
			t.narrow[i] = fixed(score)
		}
		t.wide = nil
	}
	var nodes []uint32
	parents := len(t.roots)
	for _, edges := range b.edges {
		for i := 0; nodes != nil && i < len(edges); i++ {
			edges[i].Parent = nodes[edges[i].Parent]
		}
		level, placed, err := trie.Build(edges, parents, len(t.roots))
		if err != nil {
			return nil, err
		}
		t.levels = append(t.levels, level)
		nodes = placed
		parents = level.Nodes()
	}
	return &t, nil
}
