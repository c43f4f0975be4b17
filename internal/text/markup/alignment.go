package markup

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An alignment leads from Plain to the tokens of a translation.
type alignment struct {
	tokens  []token
	objects []int // the token of each Object
	edges   []edge
}

// A token is a stretch of the translation that no tag may split.
type token struct {
	Span
	links    int // word links, from anywhere
	isObject bool
	isWord   bool
}

// An edge ties a span of Plain to a range of tokens. A weak one stands for
// source words that have no word link, and leads to their whole phrase pair.
type edge struct {
	source, tokens Span
	weak           bool
}

func align(r *Run, translation string, words, phrases []Link) alignment {
	plain := r.Plain
	words = splitWords(r, translation, words)
	a := alignment{edges: make([]edge, 0, len(words))}
	a.tokenize(translation, words, phrases)
	linked := make([]bool, len(plain))
	for _, word := range words {
		tokens := a.tokensIn(word.Target)
		if tokens.len() == 0 {
			continue
		}
		a.edges = append(a.edges, edge{source: word.Source, tokens: tokens})
		for t := tokens.Start; t < tokens.End; t++ {
			a.tokens[t].links++
		}
		for i := word.Source.Start; i < word.Source.End; i++ {
			linked[i] = true
		}
	}
	for _, phrase := range phrases {
		for start := phrase.Source.Start; start < phrase.Source.End; {
			end := start
			for end < phrase.Source.End && !linked[end] {
				end++
			}
			gap := trim(plain, Span{start, end}, unicode.IsSpace)
			if gap.len() > 0 && phrase.Target.len() > 0 {
				a.edges = append(a.edges, edge{source: gap, tokens: a.tokensIn(phrase.Target), weak: true})
			}
			start = end + 1
		}
	}
	slices.SortFunc(a.edges, func(x, y edge) int { return cmp.Compare(x.source.Start, y.source.Start) })
	return a
}

// splitWords cuts the links of words that have markup within them. In a word that came through unchanged, that
// keeps its place. Any other is cut only where two elements meet, lest one of them be left without text.
func splitWords(r *Run, translation string, words []Link) []Link {
	const starts, ends, attached = 1, 2, 4
	marks := make([]uint8, len(r.Plain)+1)
	for _, e := range r.elements {
		marks[e.text.Start] |= starts
		marks[e.text.End] |= ends
		for _, a := range e.attachments {
			marks[a.offset] |= attached
		}
	}
	links := make([]Link, 0, len(words))
	for _, word := range words {
		copied := word.Source.of(r.Plain) == word.Target.of(translation)
		for at := word.Source.Start + 1; at < word.Source.End; at++ {
			if marks[at] == 0 || !copied && marks[at]&(starts|ends) != starts|ends {
				continue
			}
			first := Span{word.Source.Start, at}
			end := word.Target.Start + prefixLength(word.Target.of(translation), first.of(r.Plain))
			if end > word.Target.Start {
				links = append(links, Link{first, Span{word.Target.Start, end}})
				word.Source.Start, word.Target.Start = at, end
			}
		}
		links = append(links, word)
	}
	return links
}

// prefixLength returns the length of as many characters of word as model has, but never of all.
func prefixLength(word, model string) (length int) {
	wanted := utf8.RuneCountInString(model)
	for i, c := range word {
		if !unicode.IsMark(c) {
			length = i
			if wanted <= 0 {
				break
			}
		}
		wanted--
	}
	return length
}

// tokenize cuts at white space, around objects and at the ends of links, which
// is all that shows the words of a script without spaces.
func (a *alignment) tokenize(translation string, words, phrases []Link) {
	cut := make([]bool, len(translation)+1)
	for _, links := range [][]Link{words, phrases} {
		for _, link := range links {
			cut[link.Target.Start], cut[link.Target.End] = true, true
		}
	}
	a.tokens = make([]token, 0, len(words))
	start := 0
	flush := func(end int) {
		if text := translation[start:end]; text != "" {
			if text == Object {
				a.objects = append(a.objects, len(a.tokens))
			}
			t := token{Span: Span{start, end}, isObject: text == Object, isWord: hasWord(text)}
			a.tokens = append(a.tokens, t)
		}
		start = end
	}
	for i, c := range translation {
		switch {
		case unicode.IsSpace(c):
			flush(i)
			start += len(string(c))
		case strings.HasPrefix(translation[i:], Object):
			flush(i)
			flush(i + len(Object))
		case cut[i]:
			flush(i)
		}
	}
	flush(len(translation))
}

func (a *alignment) tokensIn(s Span) Span {
	from := func(offset int) int {
		return sort.Search(len(a.tokens), func(t int) bool { return a.tokens[t].Start >= offset })
	}
	return Span{from(s.Start), from(s.End)}
}

// edgesFrom returns the range of edges whose source overlaps s, so a tag within
// a word covers the word.
func (a *alignment) edgesFrom(s Span) Span {
	start := sort.Search(len(a.edges), func(i int) bool { return a.edges[i].source.End > s.Start })
	end := sort.Search(len(a.edges), func(i int) bool { return a.edges[i].source.Start >= s.End })
	return Span{start, max(start, end)}
}
