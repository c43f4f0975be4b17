package corpus

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/vocab"
)

// A Side is the sentences of one language, as word ids.
type Side struct {
	Words  []string // by id, the most frequent first
	Styles []text.Style
	Habits text.Habits // of a target
	Text   []uint32    // the sentences end to end, each between vocab.Begin and vocab.End
	Trees  []tree.Tree // of each sentence, if they were read
	Starts []int       // where each sentence starts in Text, then where the last ends
}

// Len is the number of sentences.
func (s *Side) Len() int { return len(s.Starts) - 1 }

// Tokens is the number of words in all sentences.
func (s *Side) Tokens() int { return len(s.Text) - 2*s.Len() }

// Sentence returns the words of sentence i, without its markers.
func (s *Side) Sentence(i int) []uint32 { return s.Text[s.Starts[i]+1 : s.Starts[i+1]-1] }

// Opened returns the words of sentence i after vocab.Begin.
func (s *Side) Opened(i int) []uint32 { return s.Text[s.Starts[i] : s.Starts[i+1]-1] }

// Recoded returns the first sentences of s in a vocabulary of another size, whose words have no spelling.
func (s *Side) Recoded(sentences, size int, code func(word string) uint32) *Side {
	codes := make([]uint32, len(s.Words))
	for id, word := range s.Words {
		codes[id] = uint32(id)
		if uint32(id) >= vocab.Reserved {
			codes[id] = code(word)
		}
	}
	recoded := &Side{
		Words:  make([]string, size),
		Text:   store.Make[uint32](s.Starts[sentences]),
		Starts: s.Starts[:sentences+1],
	}
	for i := range recoded.Text {
		recoded.Text[i] = codes[s.Text[i]]
	}
	return recoded
}

// without returns s less the sentences in a sorted list. The vocabulary stays.
func (s *Side) without(drop []int) *Side {
	rest := &Side{Words: s.Words, Styles: s.Styles, Trees: Without(s.Trees, drop), Starts: []int{0}}
	for i := range s.Len() {
		if _, dropped := slices.BinarySearch(drop, i); !dropped {
			rest.Text = append(rest.Text, s.Text[s.Starts[i]:s.Starts[i+1]]...)
			rest.Starts = append(rest.Starts, len(rest.Text))
		}
	}
	return rest
}

// WordsOutside is Words, but those that occur only in a sorted list of sentences have a spelling that no token has.
func (s *Side) WordsOutside(sentences []int) []string {
	occurs := make([]bool, len(s.Words))
	for i := range s.Len() {
		if _, inside := slices.BinarySearch(sentences, i); !inside {
			for _, id := range s.Sentence(i) {
				occurs[id] = true
			}
		}
	}
	words := slices.Clone(s.Words)
	for id := int(vocab.Reserved); id < len(words); id++ {
		if !occurs[id] {
			words[id] = "\n" + words[id]
		}
	}
	return words
}

// Without returns all but the elements whose indexes are in a sorted list.
func Without[T any](all []T, drop []int) (rest []T) {
	for i, element := range all {
		if _, dropped := slices.BinarySearch(drop, i); !dropped {
			rest = append(rest, element)
		}
	}
	return rest
}

// A sideBuilder gathers a Side in the spelling and order in which words come.
type sideBuilder struct {
	Side
	splitter text.Splitter
	words    *vocab.Builder
	survey   text.Survey
	recased  []int // the places in Text of words that take their usual case
	tokens   []text.Token
}

func newSideBuilder(splitter text.Splitter) *sideBuilder {
	return &sideBuilder{Side: Side{Starts: []int{0}}, splitter: splitter, words: vocab.NewBuilder()}
}

func (b *sideBuilder) add(line string, tokens []text.Token) (ids []uint32) {
	b.Text = append(b.Text, vocab.Begin)
	first := len(b.Text)
	for _, t := range tokens {
		if t.Recase {
			b.recased = append(b.recased, len(b.Text))
		}
		b.Text = append(b.Text, b.words.Add(t.Form()))
	}
	ids = b.Text[first:]
	if !b.splitter.Tokenized {
		b.survey.Observe(line, tokens, ids)
	}
	b.Text = append(b.Text, vocab.End)
	b.Starts = append(b.Starts, len(b.Text))
	return ids
}

func (b *sideBuilder) addPair(p *text.Pair, side int) {
	ids := b.add(p.Lines[side], p.Tokens[side])
	if b.splitter.IsTarget && !b.splitter.Tokenized {
		b.survey.ObservePair(p, ids)
	}
}

// lowerInitials gives a small letter to each word that was seen only at the start of sentences, if
// one of those translates a sentence that starts with another, common word. A name is the same on both sides.
func (s *Side) lowerInitials(source *Side) {
	taken := map[string]bool{}
	for _, word := range s.Words {
		taken[word] = true
	}
	for i := range source.Len() {
		own, theirs := s.Sentence(i), source.Sentence(i)
		if len(own) == 0 || s.Styles[own[0]].IsUsualCase() || text.ShapeOf(s.Words[own[0]]) != text.Title {
			continue
		}
		translated, lower := source.Words[theirs[0]], strings.ToLower(s.Words[own[0]])
		first, _ := utf8.DecodeRuneInString(translated)
		if unicode.IsLower(first) && translated != lower && !taken[lower] {
			s.Words[own[0]], taken[lower] = lower, true
		}
	}
}

// finish truecases the text and numbers its words by frequency.
func (b *sideBuilder) finish() *Side {
	words := b.words.Words
	styles := b.survey.Styles(words)
	for _, at := range b.recased {
		b.Text[at] = text.Truecase(words[b.Text[at]], b.words, styles)
	}
	side := b.Side
	if b.splitter.IsTarget && !b.splitter.Tokenized {
		side.Habits = b.survey.Habits(b.splitter.Language, words, styles)
	}
	for _, id := range text.NumberByFrequency(side.Text, len(words)) {
		side.Words = append(side.Words, words[id])
		side.Styles = append(side.Styles, styles[id])
	}
	return &side
}
