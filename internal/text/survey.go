package text

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A Survey learns a Style for every word of a text, and the Habits of its language.
type Survey struct {
	words  []usage
	copied map[string]int // how often each Identifier was

	quotes          quoteCounts            // the double ones
	quotesFor       map[string]quoteCounts // by the family of the source's
	keys, bracketed int
}

type usage struct {
	total     int
	inside    int                       // how often it was seen where its case was its own
	inHeading int                       // how often it was not the first word of the translation of a heading
	glue      [2][2]int                 // glued minus spaced, by its turn, then left or right
	spaces    [2][NarrowNoBreak + 1]int // left and right, by kind
	class     Class
	item      bool
}

// Observe records a line, whose tokens have these ids.
func (s *Survey) Observe(line string, tokens []Token, ids []uint32) {
	for _, id := range ids {
		for int(id) >= len(s.words) {
			s.words = append(s.words, usage{})
		}
	}
	if s.copied == nil {
		s.copied, s.quotes, s.quotesFor = map[string]int{}, quoteCounts{}, map[string]quoteCounts{}
	}
	for i := range tokens {
		t, u := &tokens[i], &s.words[ids[i]]
		u.total++
		u.class, u.item = t.Class, t.Item != NoItem
		if !t.Recase {
			u.inside++
		}
		if t.Item == Identifier {
			s.copied[strings.Clone(t.Text)]++
		}
	}
	s.observeSpacing(tokens, ids)
	s.quotes.add(line, tokens, 0)
}

// observeSpacing gives the firmer of two tokens the credit for what lies between them:
// "word," says nothing about "word".
func (s *Survey) observeSpacing(tokens []Token, ids []uint32) {
	var apostrophes turn
	var before *[2]int
	for i := range tokens {
		t, u := &tokens[i], &s.words[ids[i]]
		glue := &u.glue[apostrophes.next(t.Text == "'")]
		if i > 0 && t.Quote == 0 && tokens[i-1].Quote&Opening == 0 { // Habits space the inside of a quotation
			left, right := tokens[i-1].Class, t.Class
			bothIdeographs := left == Ideograph && right == Ideograph
			if right > left || bothIdeographs {
				vote(t, &glue[0], &u.spaces[0])
			}
			if left > right || bothIdeographs {
				vote(t, &before[1], &s.words[ids[i-1]].spaces[1])
			}
		}
		before = glue
	}
}

func vote(next *Token, glue *int, spaces *[NarrowNoBreak + 1]int) {
	if next.Glued {
		*glue++
	} else {
		*glue--
		spaces[next.Space]++
	}
}

// ObservePair records what the target of a pair, whose tokens have these ids, does with a heading,
// a key and quotation marks.
func (s *Survey) ObservePair(p *Pair, ids []uint32) {
	if key := p.Keys[1]; key.Length > 0 {
		s.keys++
		if key.Bracketed {
			s.bracketed++
		}
	}
	if i := slices.IndexFunc(p.Tokens[0], func(t Token) bool { return t.Quote&^Single == Opening }); i >= 0 {
		family := familyOf(p.Lines[0][p.Tokens[0][i].Start:p.Tokens[0][i].End])
		if s.quotesFor[family] == nil {
			s.quotesFor[family] = quoteCounts{}
		}
		s.quotesFor[family].add(p.Lines[1], p.Tokens[1], Single)
	}
	for i := 1; i < len(ids) && p.Tokens[0][0].Heading; i++ {
		s.words[ids[i]].inHeading++
	}
}

// Styles returns the Style of each word, by id.
func (s *Survey) Styles(words []string) []Style {
	styles := make([]Style, len(words))
	usual := map[string]int{}
	for id := range s.words {
		u, word := &s.words[id], words[id]
		styles[id] = u.style(word, s.copied[word]).Guarded(word)
		folded := strings.ToLower(word)
		if rival, ok := usual[folded]; u.inside > 0 && (!ok || u.inside > s.words[rival].inside) {
			usual[folded] = id
		}
	}
	for _, id := range usual {
		styles[id] |= usualCase
	}
	return styles
}

func (u *usage) style(word string, copied int) (style Style) {
	set := func(bit Style, holds bool) {
		if holds {
			style |= bit
		}
	}
	for i, votes := range [...]int{u.glue[0][0], u.glue[0][1], u.glue[1][0], u.glue[1][1]} {
		set(1<<i, votes > 0)
	}
	// Where writers know no-break spaces at all they mean to use them, so a third is enough.
	left, right := &u.spaces[0], &u.spaces[1]
	set(noBreakLeft, u.class == Mark && 2*(left[NoBreak]+left[NarrowNoBreak]) > left[Breaking])
	set(noBreakRight, u.class == Mark && 2*(right[NoBreak]+right[NarrowNoBreak]) > right[Breaking])
	set(narrow, left[NarrowNoBreak]+right[NarrowNoBreak] > left[NoBreak]+right[NoBreak])
	set(placedCase, u.inside == 0)
	set(isMark, u.class == Mark)
	set(isItem, u.item)
	set(translated, !u.item && u.total > max(1, copied))
	set(isStop, IsStop(word))
	return style
}

// Habits returns those of the language with that code, given the results of Styles.
// Where the text says too little, they are what is usual for the language.
func (s *Survey) Habits(code string, words []string, styles []Style) Habits {
	const enough = 20
	h := UsualHabits(code)
	h.Quotes = s.quotes.commonest(h.Quotes)
	h.QuotesFor = map[string][2]string{}
	for family, counts := range s.quotesFor {
		if counts.total() >= enough {
			h.QuotesFor[family] = counts.chosen(family)
		}
	}
	if s.keys >= enough {
		h.BracketsKeys = 2*s.bracketed > s.keys
	}
	if raised, small := s.countHeadings(words, styles); raised+small >= enough {
		h.TitleCase = raised > small
	}
	total := func(mark string) int {
		if id := slices.Index(words, mark); id >= 0 && id < len(s.words) {
			return s.words[id].total
		}
		return 0
	}
	h.InvertsMarks = 2*total("¿") > total("?")
	return h
}

// countHeadings counts the longer words in the translations of headings that are usually small: with a capital,
// and without.
func (s *Survey) countHeadings(words []string, styles []Style) (raised, small int) {
	usuallySmall := map[string]bool{}
	for id := range s.words {
		usuallySmall[words[id]] = styles[id].IsUsualCase() && ShapeOf(words[id]) == Lower
	}
	for id, u := range s.words {
		lower := strings.ToLower(words[id])
		hasCase := lower != strings.ToUpper(lower)
		switch {
		case u.inHeading == 0 || u.item || !hasCase || !usuallySmall[lower]:
		case utf8.RuneCountInString(lower) <= longestMinor:
		case lower == words[id]:
			small += u.inHeading
		default:
			raised += u.inHeading
		}
	}
	return raised, small
}
