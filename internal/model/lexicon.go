package model

import (
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/vocab"
)

// A Lexicon is the words of one language, and how each is written.
type Lexicon struct {
	*vocab.Vocab
	Styles []text.Style
}

// Lookup returns the id of a token, as text.Lookup does.
func (l Lexicon) Lookup(token *text.Token, tokenized bool) uint32 {
	if tokenized {
		return l.ID(token.Text)
	}
	return text.Lookup(token, l.Vocab, l.Styles)
}

// StyleOf returns the style of a spelling, or the zero Style if it is unknown.
func (l Lexicon) StyleOf(word string) text.Style {
	if id := l.ID(word); id != vocab.Unknown {
		return l.Styles[id]
	}
	return 0
}

// CapitalsMarkNames says whether the words, of a language with that code, are from text in which capitals show names.
func (l Lexicon) CapitalsMarkNames(code string) bool {
	return text.CapitalsMarkNames(code, l.Vocab, l.Styles, l.Word)
}

func (l Lexicon) store(f *store.File, name string) {
	l.Store(f, name)
	store.Put(f, name+".styles", l.Styles)
}

func loadLexicon(f *store.File, name string) (Lexicon, error) {
	words, err := vocab.Load(f, name)
	if err != nil {
		return Lexicon{}, err
	}
	l := Lexicon{words, store.Get[text.Style](f, name+".styles")}
	if len(l.Styles) != l.Len() {
		return Lexicon{}, f.Malformed(name + " vocabulary")
	}
	return l, nil
}
