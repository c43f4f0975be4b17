package markup

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"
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

func align(plain, translation string, words, phrases []Link) alignment {
	a := alignment{edges: make([]edge, 0, len(words))}
	a.tokenize(translation, words, phrases)
	linked := make([]bool, len(plain))
	for _, word := range words {
		tokens := a.tokensIn(word.Target)
		if tokens.len() == 0 {
			continue
		}
		a.edges = append(a.edges, edge{word.Source, tokens, false})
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
			if gap := trim(plain, Span{start, end}, unicode.IsSpace); gap.len() > 0 && phrase.Target.len() > 0 {
				a.edges = append(a.edges, edge{gap, a.tokensIn(phrase.Target), true})
			}
			start = end + 1
		}
	}
	slices.SortFunc(a.edges, func(x, y edge) int { return cmp.Compare(x.source.Start, y.source.Start) })
	return a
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
			a.tokens = append(a.tokens, token{Span: Span{start, end}, isObject: text == Object, isWord: hasWord(text)})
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
