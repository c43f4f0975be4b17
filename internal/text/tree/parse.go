package tree

import (
	"fmt"
	"sort"
	"strings"
	"unicode"
)

// MaxWords is the most words in one tree, and the deepest nesting.
const MaxWords = 1000

// A Parse is one or more trees as a parser wrote them, under a root with no label.
type Parse struct {
	nodes []constituent // in prefix order
	words []word
}

type constituent struct {
	label    string
	from, to int // its words
	next     int // the constituent after its descendants
	head     int // the child that heads it
	mark     bool
}

type word struct {
	text string
	// other is another way to spell it in a sentence, together with the next words if it stands for
	// several: a bracket without Penn's escape, or a multiword token.
	other      string
	several    int  // how many more words other stands for
	glued      bool // no space follows it
	opens      bool // it is the first of a tree
	at         int  // where it stands in the input
	start, end int  // its bytes in the sentence
}

// An Error is a fault at a line of the input, from 1.
type Error struct {
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d of the tree: %s", e.Line, e.Cause) }

func errorAt(input string, at int, format string, args ...any) error {
	return &Error{1 + strings.Count(input[:at], "\n"), fmt.Sprintf(format, args...)}
}

// Read parses input, in the memory of p. Blank input has no words.
func (p *Parse) Read(input string) error {
	p.nodes = append(p.nodes[:0], constituent{})
	p.words = p.words[:0]
	read := p.readCoNLL
	if isPenn(input) {
		read = p.readPenn
	}
	if err := read(input); err != nil {
		return err
	}
	p.close(0)
	return nil
}

func isPenn(input string) bool { return strings.HasPrefix(strings.TrimSpace(input), "(") }

// Empty says whether there are no words.
func (p *Parse) Empty() bool { return len(p.words) == 0 }

func (p *Parse) open(label string, from int) int {
	p.nodes = append(p.nodes, constituent{label: label, from: from})
	return len(p.nodes) - 1
}

// close ends a constituent with the last leaf.
func (p *Parse) close(at int) {
	p.nodes[at].next, p.nodes[at].to = len(p.nodes), p.nodes[len(p.nodes)-1].to
}

func (p *Parse) leaf(label string, word int) {
	at := p.open(label, word)
	p.nodes[at].next, p.nodes[at].to = at+1, word+1
	p.nodes[at].mark = !strings.ContainsFunc(p.words[word].text, func(r rune) bool { return !unicode.IsPunct(r) })
}

// place puts word i at some bytes of the sentence, in its other spelling or its own, and returns the next word.
func (p *Parse) place(i, start int, other bool) (next, end int) {
	w := &p.words[i]
	w.start, w.end = start, start+len(w.text)
	if !other {
		return i + 1, w.end
	}
	w.end = start + len(w.other)
	for k := range w.several {
		p.words[i+1+k].start, p.words[i+1+k].end = w.end, w.end
	}
	return i + 1 + w.several, w.end
}

// Match places the words in a sentence, which must have the same ones: between spaces if it is tokenised, or else
// spaced in any way.
func (p *Parse) Match(sentence string, tokenized bool) error {
	at := 0
	skipSpace := func() { at = len(sentence) - len(strings.TrimLeftFunc(sentence[at:], unicode.IsSpace)) }
	comes := func(word string) bool {
		rest, ok := strings.CutPrefix(sentence[at:], word)
		return ok && (!tokenized || rest == "" || strings.IndexFunc(rest, unicode.IsSpace) == 0)
	}
	for i := 0; i < len(p.words); {
		skipSpace()
		w := &p.words[i]
		other := w.other != "" && comes(w.other)
		if !other && !comes(w.text) {
			return fmt.Errorf("word %d of the tree is %q, where its sentence has %.20q", i+1, w.text, sentence[at:])
		}
		i, at = p.place(i, at, other)
	}
	skipSpace()
	if at < len(sentence) {
		return fmt.Errorf("the tree ends where its sentence goes on with %.20q", sentence[at:])
	}
	return nil
}

// Spell makes a sentence of the words, with a line for each tree, and places them in it. If known is nil it is
// ordinary text. Otherwise it has a space after every word, and the spellings that known prefers.
func (p *Parse) Spell(known func(word string) bool) string {
	var sentence []byte
	for i, glued := 0, true; i < len(p.words); {
		w := &p.words[i]
		if w.opens && i > 0 {
			sentence = append(sentence, '\n')
		} else if i > 0 && (!glued || known != nil) {
			sentence = append(sentence, ' ')
		}
		other := w.other != "" && (known == nil || known(w.other) || !known(w.text))
		glued = w.glued && (other || w.several == 0)
		i, _ = p.place(i, len(sentence), other)
		if other {
			sentence = append(sentence, w.other...)
		} else {
			sentence = append(sentence, w.text...)
		}
	}
	return string(sentence)
}

// InInput finds some bytes of the sentence in the input that the trees were read from.
func (p *Parse) InInput(start, end int) (int, int) {
	from := p.locate(start, false)
	if start == end {
		return from, from
	}
	return from, p.locate(end, true)
}

// locate finds a byte of the sentence, or else the end of some bytes.
func (p *Parse) locate(offset int, isEnd bool) int {
	if isEnd {
		offset--
	}
	i := max(0, sort.Search(len(p.words), func(i int) bool { return p.words[i].start > offset })-1)
	for i > 0 && p.words[i].start == p.words[i].end {
		i--
	}
	w := &p.words[i]
	switch exact := w.end-w.start == len(w.text) && w.other == ""; {
	case exact && isEnd:
		return w.at + min(offset+1-w.start, len(w.text))
	case exact:
		return w.at + min(offset-w.start, len(w.text))
	case isEnd:
		return w.at + len(w.text)
	}
	return w.at
}
