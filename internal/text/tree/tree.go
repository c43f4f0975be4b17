// Package tree reads syntax trees, as Penn brackets or CoNLL-U, and lays them over a sentence's tokens.
package tree

import (
	"sort"

	"github.com/targum-mt/targum/internal/format/enum"
)

// A Tree is constituents in prefix order. Each leaf has one token.
type Tree []Node

// A Node is a constituent.
type Node struct {
	Label      uint32 // twice the id of its name, plus Partial
	Start, End int32  // its tokens
	Next       int32  // the node after its descendants
	Depth      int16
	Number     int16 // its place, in prefix order, in the tree as it was given; or -1
}

// Partial marks the label of a node that has only some of a constituent's children.
const Partial = 1

// A Binarization says how to group the children of a constituent that has more than two.
// Punctuation at its ends joins last in any case.
type Binarization int

// The choices.
const (
	Head  Binarization = iota // the head takes what follows it, and then what precedes it
	Left                      // ((a b) c)
	Right                     // (a (b c))
	None
)

var binarizationNames = []string{Head: "head", Left: "left", Right: "right", None: "none"}

func (b Binarization) String() string { return binarizationNames[b] }

// Set parses the name of a choice.
func (b *Binarization) Set(name string) error { return enum.Parse(b, binarizationNames, name) }

// Type names the values of Set in a command's help.
func (*Binarization) Type() string { return "HOW" }

// MarshalText gives the name.
func (b Binarization) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText is Set.
func (b *Binarization) UnmarshalText(name []byte) error { return b.Set(string(name)) }

// A Projector lays parses over tokens. It is one goroutine's scratch.
type Projector struct {
	Binarization Binarization
	ID           func(label string) uint32

	parse    *Parse
	starts   []int
	children []int
	tree     Tree
}

// Project returns the tree of the tokens that start at these bytes of the parse's sentence. A token
// belongs to the word that it starts in. Constituents that get no token vanish. The next call reuses the tree.
func (p *Projector) Project(parse *Parse, starts []int) Tree {
	p.parse, p.starts, p.tree = parse, starts, p.tree[:0]
	p.add(0, 0)
	return p.tree
}

// token is the first that starts in a word or after it.
func (p *Projector) token(word int) int32 {
	switch word {
	case 0:
		return 0
	case len(p.parse.words):
		return int32(len(p.starts))
	}
	return int32(sort.SearchInts(p.starts, p.parse.words[word].start))
}

func (p *Projector) open(label uint32, start, end int32, depth, number int) int {
	p.tree = append(p.tree, Node{label, start, end, int32(len(p.tree) + 1), int16(depth), int16(number)})
	return len(p.tree) - 1
}

func (p *Projector) add(at, depth int) {
	nodes, base := p.parse.nodes, len(p.children)
	c := &nodes[at]
	defer func() { p.children = p.children[:base] }()
	head := 0
	for child := at + 1; child < c.next; child = nodes[child].next {
		if p.token(nodes[child].from) < p.token(nodes[child].to) {
			if child <= c.head {
				head = len(p.children) - base
			}
			p.children = append(p.children, child)
		}
	}
	children := p.children[base:]
	if len(children) == 1 && (c.label == "" || c.label == nodes[children[0]].label) {
		p.add(children[0], depth)
		return
	}
	label, start, end := 2*p.ID(c.label), p.token(c.from), p.token(c.to)
	id := p.open(label, start, end, depth, at-1)
	for token := start; len(children) == 0 && end-start > 1 && token < end; token++ {
		p.open(label, token, token+1, depth+1, -1)
	}
	p.group(children, head, label|Partial, depth+1)
	p.tree[id].Next = int32(len(p.tree))
}

// group adds children, of which all but one may go under a partial node.
func (p *Projector) group(children []int, head int, partial uint32, depth int) {
	if len(children) <= 2 || p.Binarization == None {
		for _, child := range children {
			p.add(child, depth)
		}
		return
	}
	nodes, last := p.parse.nodes, len(children)-1
	branchesRight := p.Binarization == Right || p.Binarization == Head && head > 0
	firstAlone := !nodes[children[last]].mark && (nodes[children[0]].mark || branchesRight)
	rest := children[:last]
	if firstAlone {
		p.add(children[0], depth)
		rest, head = children[1:], head-1
	}
	id := p.open(partial, p.token(nodes[rest[0]].from), p.token(nodes[rest[len(rest)-1]].to), depth, -1)
	p.group(rest, head, partial, depth+1)
	p.tree[id].Next = int32(len(p.tree))
	if !firstAlone {
		p.add(children[last], depth)
	}
}
