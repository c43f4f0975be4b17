package tree

import (
	"slices"
	"strconv"
	"strings"
)

// A dependent is a line of CoNLL-U. Positions count from 1; 0 is the root.
type dependent struct {
	tag      string
	head     int
	from, to int   // the positions of its block, inclusive
	children []int // the heads of the blocks next to it
}

const conllColumns = 10

func (p *Parse) readCoNLL(input string) error {
	sentence, at := []dependent{{}}, 0
	var multiword word
	multiwordEnd := 0
	for line := range strings.Lines(input + "\n\n") {
		start := min(at, len(input))
		at, line = at+len(line), strings.TrimRight(line, "\r\n")
		fields := strings.Split(line, "\t")
		first, last, isRange := strings.Cut(fields[0], "-")
		id, idErr := strconv.Atoi(first)
		switch {
		case strings.TrimSpace(line) == "":
			if multiwordEnd >= len(sentence) {
				return errorAt(input, multiword.at, "the multiword token %q has more words than follow it",
					multiword.other)
			}
			if err := p.addDependencies(input, sentence); err != nil {
				return err
			}
			sentence, multiwordEnd = sentence[:1], 0
			continue
		case line[0] == '#':
			continue
		case len(fields) != conllColumns:
			return errorAt(input, start, "expected a tree: Penn brackets, or CoNLL-U with %d columns between tabs",
				conllColumns)
		case strings.Contains(fields[0], "."): // an empty node
			continue
		case idErr != nil || id != len(sentence):
			return errorAt(input, start, "expected word %d, but found %q", len(sentence), fields[0])
		case id > MaxWords:
			return errorAt(input, start, "the tree has over %d words", MaxWords)
		}
		w := word{
			text:  strings.TrimSpace(fields[1]),
			at:    start + len(fields[0]) + 1,
			opens: id == 1,
			glued: strings.Contains(fields[9], "SpaceAfter=No"),
		}
		if w.text == "" {
			return errorAt(input, start, "word %d is empty", id)
		}
		if isRange {
			end, err := strconv.Atoi(last)
			if err != nil || end <= id || multiwordEnd >= id {
				return errorAt(input, start, "%q is not a new range of words", fields[0])
			}
			multiword, multiwordEnd = word{other: w.text, several: end - id, glued: w.glued, at: start}, end
			continue
		}
		if id == multiwordEnd-multiword.several {
			w.other, w.several = multiword.other, multiword.several
		}
		if w.several > 0 || id == multiwordEnd {
			w.glued = multiword.glued
		}
		d := dependent{tag: fields[3], from: id, to: id}
		if d.tag == "_" {
			d.tag = fields[4]
		}
		var err error
		d.head, err = strconv.Atoi(fields[6])
		if err != nil || d.head < 0 {
			return errorAt(input, start, "the head of word %d is %q, not a number", id, fields[6])
		}
		p.words = append(p.words, w)
		sentence = append(sentence, d)
	}
	return nil
}

// addDependencies makes constituents of the last words: each head with its dependents.
func (p *Parse) addDependencies(input string, sentence []dependent) error {
	before := len(p.words) - len(sentence) // plus a position, that is a word
	depths, order := make([]int, len(sentence)), make([]int, 0, len(sentence))
	for i := 1; i < len(sentence); i++ {
		if sentence[i].head >= len(sentence) {
			return errorAt(input, p.words[before+i].at, "the head of word %d is %d, but there are %d words", i,
				sentence[i].head, len(sentence)-1)
		}
	}
	for i := 1; i < len(sentence); i++ {
		for at := i; at != 0; at = sentence[at].head {
			depths[i]++
			if depths[i] > len(sentence) {
				return errorAt(input, p.words[before+i].at, "the heads of word %d go round in a circle", i)
			}
		}
		order = append(order, i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return depths[b] - depths[a] })
	// From the leaves up, a head takes in the blocks that touch its own. Its other dependents
	// would cross an arc, so they are lifted to its head (Nivre and Nilsson 2005).
	owners := make([]int, len(sentence)+1) // of the finished block that starts or ends at a position
	for _, h := range append(order, 0) {
		d := &sentence[h]
		mine := func(at int) bool { return owners[at] > 0 && sentence[owners[at]].head == h }
		for d.from > 1 && mine(d.from-1) {
			d.children = slices.Insert(d.children, 0, owners[d.from-1])
			d.from = sentence[owners[d.from-1]].from
		}
		for mine(d.to + 1) {
			d.children = append(d.children, owners[d.to+1])
			d.to = sentence[owners[d.to+1]].to
		}
		owners[d.from], owners[d.to] = h, h
		for i := range sentence {
			if sentence[i].head == h && (i < d.from || i > d.to) {
				sentence[i].head = d.head
			}
		}
	}
	for _, root := range sentence[0].children {
		p.addBlock(sentence, root, before)
	}
	sentence[0] = dependent{}
	return nil
}

func (p *Parse) addBlock(sentence []dependent, h, before int) {
	d := &sentence[h]
	if d.children == nil {
		p.leaf(d.tag, before+h)
		return
	}
	id := p.open(d.tag, before+d.from)
	at, _ := slices.BinarySearch(d.children, h)
	for _, child := range slices.Insert(d.children, at, h) {
		if child == h {
			p.nodes[id].head = len(p.nodes)
			p.leaf(d.tag, before+h)
		} else {
			p.addBlock(sentence, child, before)
		}
	}
	p.close(id)
}
