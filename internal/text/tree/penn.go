package tree

import (
	"slices"
	"strings"
)

var (
	unescaper = strings.NewReplacer("-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-LCB-", "{", "-RCB-", "}",
		`\/`, "/", `\*`, "*", "``", `"`, "''", `"`)
	escaper = strings.NewReplacer("(", "-LRB-", ")", "-RRB-", " ", "_", "\n", "_", "\t", "_")
)

// Escape spells a word or a label for Penn brackets.
func Escape(word string) string { return escaper.Replace(word) }

// maxNodes keeps the numbers of a tree's nodes within 16 bits.
const maxNodes = 10 * MaxWords

const pennSpace = " \t\r\n"

// A pennReader is at some byte of its input.
type pennReader struct {
	*Parse
	input            string
	at               int
	first, firstNode int // the first word and constituent of the current tree
}

func (p *Parse) readPenn(input string) error {
	r := pennReader{Parse: p, input: input}
	for r.more() {
		r.first, r.firstNode = len(p.words), len(p.nodes)
		if input[r.at] != '(' {
			return errorAt(input, r.at, "%.20q stands outside the brackets", input[r.at:])
		}
		if err := r.constituent(0); err != nil {
			return err
		}
	}
	return nil
}

func (r *pennReader) more() bool {
	r.at = len(r.input) - len(strings.TrimLeft(r.input[r.at:], pennSpace))
	return r.at < len(r.input)
}

func (r *pennReader) atom() string {
	rest := r.input[r.at:]
	if end := strings.IndexAny(rest, "()"+pennSpace); end >= 0 {
		rest = rest[:end]
	}
	r.at += len(rest)
	return rest
}

// constituent reads from an opening bracket to its partner. It leaves out traces, and what has only traces.
func (r *pennReader) constituent(depth int) error {
	opened, words := r.at, len(r.words)
	r.at++
	r.more()
	label := category(r.atom())
	id, bare := r.open(label, words), 0
	for r.more() && r.input[r.at] != ')' {
		switch at := r.at; {
		case len(r.nodes)-r.firstNode > maxNodes || depth > MaxWords || len(r.words)-r.first >= MaxWords:
			return errorAt(r.input, at, "the tree has over %d words or levels, or %d constituents", MaxWords, maxNodes)
		case r.input[at] == '(':
			if err := r.constituent(depth + 1); err != nil {
				return err
			}
		case label == "-NONE-":
			r.atom()
		default:
			w := word{text: r.atom(), at: at, opens: len(r.words) == r.first}
			if other := unescaper.Replace(w.text); other != w.text {
				w.other = other
			}
			r.words = append(r.words, w)
			bare++
			r.leaf(label, len(r.words)-1)
		}
	}
	if r.at == len(r.input) {
		return errorAt(r.input, opened, "the bracket of %.20q is never closed", r.input[opened:])
	}
	r.at++
	switch {
	case len(r.words) == words:
		r.nodes = r.nodes[:id]
		if label != "-NONE-" && label != "" && !strings.Contains(r.input[opened+1:r.at], "(") {
			return errorAt(r.input, opened, "%.20q needs both a label and a word", r.input[opened:r.at])
		}
	case len(r.nodes) == id+2 && bare == 1: // the usual (TAG word)
		r.nodes[id], r.nodes = r.nodes[id+1], r.nodes[:id+1]
		r.nodes[id].next = id + 1
	default:
		r.close(id)
		r.nodes[id].head = r.headOf(id)
	}
	return nil
}

// category drops function tags and indexes, as in NP-SBJ-1. The wrappers ROOT and TOP have none.
func category(label string) string {
	if end := strings.IndexAny(label, "-="); end > 0 {
		return label[:end]
	}
	if label == "ROOT" || label == "TOP" {
		return ""
	}
	return label
}

// headInitials gives the letters that the head of a category may start with, where that is not its own first letter.
var headInitials = map[string]string{"S": "V", "SQ": "VM", "SINV": "V", "VP": "VMT", "PP": "IT", "ADJP": "J",
	"ADVP": "R", "WHNP": "NW"}

// headOf guesses a head from Penn-style labels: the last fitting child of a noun phrase, and the first of any other.
func (p *Parse) headOf(at int) int {
	c := &p.nodes[at]
	initials, ok := headInitials[c.label]
	if !ok {
		initials = c.label[:min(1, len(c.label))]
	}
	var fitting []int
	for child := at + 1; child < c.next; child = p.nodes[child].next {
		if strings.IndexAny(p.nodes[child].label, initials) == 0 {
			fitting = append(fitting, child)
		}
	}
	switch {
	case fitting == nil:
		return at + 1
	case strings.HasSuffix(c.label, "NP"):
		return slices.Max(fitting)
	}
	return fitting[0]
}
