package text

import "strings"

// A Style is what the training text shows about how a word is written.
type Style uint16

const (
	gluesLeft Style = 1 << iota // no space comes before it
	gluesRight
	_ // the same two for a quotation mark that closes
	_
	usualCase // its spelling is the most frequent within sentences, among those that differ only in case
	isMark
	isStop
	isItem
	translated // it was translated more than once, and more often than copied as an Identifier
)

// IsItem says whether the word is the Form of an Item.
func (s Style) IsItem() bool { return s&isItem != 0 }

// quotes tracks the marks that open and close alike.
type quotes struct{ double, single bool }

// closes records a token and returns 1 if it is a closing quotation mark.
func closes[S string | []byte](q *quotes, token S) int {
	var open *bool
	switch string(token) {
	case `"`:
		open = &q.double
	case "'":
		open = &q.single
	default:
		return 0
	}
	if *open = !*open; *open {
		return 0
	}
	return 1
}

// A Survey learns a Style for every word of a text.
type Survey struct {
	words  []usage
	copied map[string]int // how often each Identifier was
}

type usage struct {
	total  int
	inside int       // how often it was seen where its case was its own
	glue   [2][2]int // glued minus spaced, by opening or closing, then left or right
	class  Class
	item   bool
}

// Observe records a sentence, whose tokens have these ids.
func (s *Survey) Observe(tokens []Token, ids []uint32) {
	var q quotes
	var before *[2]int
	for _, id := range ids {
		for int(id) >= len(s.words) {
			s.words = append(s.words, usage{})
		}
	}
	for i := range tokens {
		t, u := &tokens[i], &s.words[ids[i]]
		if u.total, u.class, u.item = u.total+1, t.Class, t.Item != NoItem; !t.Recase {
			u.inside++
		}
		if t.Item == Identifier {
			if s.copied == nil {
				s.copied = map[string]int{}
			}
			s.copied[strings.Clone(t.Text)]++
		}
		glue := &u.glue[closes(&q, t.Text)]
		if i > 0 {
			vote := -1
			if t.Glued {
				vote = 1
			}
			// The firmer token gets the credit: "word," says nothing about "word".
			left, right := tokens[i-1].Class, t.Class
			if right > left || right == Ideograph && left == Ideograph {
				glue[0] += vote
			}
			if left > right || right == Ideograph && left == Ideograph {
				before[1] += vote
			}
		}
		before = glue
	}
}

// Styles returns the Style of each word, by id.
func (s *Survey) Styles(words []string) []Style {
	styles := make([]Style, len(words))
	usual := map[string]int{}
	for id, u := range s.words {
		for i, votes := range [...]int{u.glue[0][0], u.glue[0][1], u.glue[1][0], u.glue[1][1]} {
			if votes > 0 {
				styles[id] |= 1 << i
			}
		}
		if u.class == Mark {
			styles[id] |= isMark
		}
		if u.item {
			styles[id] |= isItem
		} else if u.total > max(1, s.copied[words[id]]) {
			styles[id] |= translated
		}
		if endsSentence(words[id]) {
			styles[id] |= isStop
		}
		folded := strings.ToLower(words[id])
		if rival, ok := usual[folded]; u.inside > 0 && (!ok || u.inside > s.words[rival].inside) {
			usual[folded] = id
		}
	}
	for _, id := range usual {
		styles[id] |= usualCase
	}
	return styles
}
