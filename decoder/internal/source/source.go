// Package source is the first stage of translating: it turns text into the words that an engine searches over.
// It finds their ids, the translations that are forced on them, and the constraints on their order.
package source

import (
	"slices"

	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/store/vocab"
)

// A Text is text without markup, as a model reads it. Its slices run in parallel.
type Text struct {
	Plain  string // without its access keys
	Tokens []text.Token
	Words  []Word
	Notes  []Note
	// Copies spells the target words that the model lacks. Their ids follow those of its vocabulary.
	Copies []string
	// Keys are the access keys that were taken off, in order.
	Keys  []Key
	Guard Guard
}

// Spelling returns a token as it stands in the text.
func (t *Text) Spelling(token int) string { return t.Plain[t.Tokens[token].Start:t.Tokens[token].End] }

// Forms spells the words of each sentence as they were looked up.
func (t *Text) Forms(words model.Lexicon) (sentences [][]string) {
	for from, tokens := range text.Sentences(t.Tokens) {
		forms := make([]string, len(tokens))
		for i := range tokens {
			forms[i] = tokens[i].Form()
			if id := t.Words[from+i].Source; id != vocab.Unknown {
				forms[i] = string(words.Word(id))
			}
		}
		sentences = append(sentences, forms)
	}
	return sentences
}

// A Sentence is what is searched at a time: a sentence of a text, or a part of a very long one.
type Sentence struct {
	*Text
	From, To int       // its tokens
	Tree     tree.Tree // over those, from 0; nil if the model reads no trees
}

// Own returns the sentence's words.
func (s Sentence) Own() []Word { return s.Words[s.From:s.To] }

// Whole says whether the sentence is all of its text.
func (s Sentence) Whole() bool { return s.To-s.From == len(s.Words) }

// TermBytes is the size of the translations that are forced on the sentence.
func (s Sentence) TermBytes() (n int) {
	for _, note := range s.Notes[s.From:s.To] {
		n += len(note.Term)
	}
	return n
}

// A Word is a token as search sees it.
type Word struct {
	Source uint32 // its id among source words
	// Copy is the target word that it yields if no rule translates it alone.
	Copy uint32
	// Term, if not empty, is target words that its translation must hold.
	Term []uint32
	// Ordered words are translated from left to right among themselves.
	Ordered bool
	// Balance is what it opens or closes. So must a rule that translates it.
	Balance text.Balance

	// A zone, such as a quotation, is translated as a unit: its first word
	// first and its last word last. Zones nest. MarkZone sets these distances.
	ToOpener, ToCloser int
}

// A Note says how to write the translation of a token.
type Note struct {
	Term    string     // the text that was asked for, if any
	Shape   text.Shape // the capitals that looking the token up took away
	Special bool       // writing a rule's words as they are would be wrong
}

// Closing is the ToCloser of a zone's last word.
const Closing = -1

// MarkZone makes one unit of words, which are at least two. Inner zones must be marked first.
func MarkZone(words []Word) {
	for i := 1; i < len(words); i++ {
		if words[i].ToOpener == 0 {
			words[i].ToOpener = i
		}
	}
	words[0].ToCloser = len(words) - 1
	words[0].Ordered = true // entering past an ordered word could leave no way to finish the zone
	words[len(words)-1].ToCloser = Closing
}

// FindTerm returns where target holds term, or -1 unless it does so exactly once.
func FindTerm(target, term []uint32) int {
	found := -1
	for i := 0; i+len(term) <= len(target); i++ {
		if slices.Equal(target[i:i+len(term)], term) {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}
