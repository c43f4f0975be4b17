package inline

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Token is a part of a paragraph whose codes cannot just be copied, since the way to write one depends on
// its neighbours in the translation. C is what the format knows of a code.
type Token[C any] struct {
	Type TokenType
	Text string
	Code C
}

// A TokenType says how a Token behaves in translation.
type TokenType uint8

// The types of token.
const (
	Text       TokenType = iota
	Object               // it stands for a word
	Attachment           // it is no word, and stays beside one, as the mark of a footnote does
	Break                // it ends a sentence, and no word crosses it
	Open                 // it follows the words between it and its Close
	Close
)

// HasLetters reports whether there is anything to translate in some tokens.
func HasLetters[C any](tokens []Token[C]) bool {
	return slices.ContainsFunc(tokens, func(t Token[C]) bool {
		return t.Type == Text && strings.ContainsFunc(t.Text, unicode.IsLetter)
	})
}

const separator = "\x00" // which no text holds

// The translator ends a sentence at a <br>, and keeps an annotation beside its word.
var wrappers = map[TokenType][2]string{Break: {"<br>", "<br>"}, Attachment: {"<rt>", "</rt>"}}

var withoutWrappers = strings.NewReplacer("<br>", "", "<rt>", "", "</rt>", "")

// builderOf gives each code its index in tokens as its content.
func builderOf[C any](tokens []Token[C]) *Builder {
	b := new(Builder)
	for i, t := range tokens {
		index := separator + strconv.Itoa(i) + separator
		switch t.Type {
		case Text:
			b.Text(t.Text)
		case Object, Attachment, Break:
			b.fragment.WriteString(wrappers[t.Type][0])
			b.Code(index)
			b.fragment.WriteString(wrappers[t.Type][1])
		case Open:
			b.Open(index)
		case Close:
			b.Close(index)
		}
	}
	return b
}

// HTML returns tokens, which must nest, as a fragment to translate.
func HTML[C any](tokens []Token[C]) string { return builderOf(tokens).HTML() }

// Translated returns the tokens of a translation of HTML(tokens), if each code is there once and they nest.
func Translated[C any](tokens []Token[C], fragment string) (translated []Token[C], ok bool) {
	withoutSeparators := func(text string) string { return strings.ReplaceAll(text, separator, "") }
	restored, ok := builderOf(tokens).Restore(withoutWrappers.Replace(fragment), withoutSeparators)
	if !ok {
		return nil, false
	}
	for i, part := range strings.Split(restored, separator) {
		if i%2 == 1 {
			index, _ := strconv.Atoi(part) // builderOf wrote it
			translated = append(translated, tokens[index])
		} else if part != "" {
			translated = append(translated, Token[C]{Text: part})
		}
	}
	return translated, true
}
