package decoder

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/targum-mt/targum/decoder/search"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/vocab"
)

const (
	shortestPart = 4  // letters of a stem, or of a part of a compound
	longestWord  = 60 // bytes of a word that is worth the search
	maxEnding    = 2  // letters of an inflection, or between the parts of a compound
)

// backOff reads each unknown word as a known one with another ending, or else as a compound of two (Koehn and Knight 2003).
// A word with a capital is more likely a name, unless it is German.
func (t *Translator) backOff() {
	german := text.SameLanguage(t.model.Source, "de")
	for i := 0; i < len(t.words); i++ {
		token, w := t.tokens[i], t.words[i]
		if w.Source != vocab.Unknown || w.Term != nil || !isWord(token) || len(token.Text) > longestWord || len(token.Text) != token.End-token.Start ||
			text.ShapeOf(token.Text) != text.Lower && !german {
			continue
		}
		if stem := t.stemOf(token.Text); stem != vocab.Unknown {
			t.words[i].Source = stem
			continue
		}
		var head, tail uint32
		cut := 0
		for at := range token.Text {
			if b := t.translatable(token.Text[at:]); b != vocab.Unknown {
				if a := t.stemOf(token.Text[:at]); a != vocab.Unknown && (cut == 0 || uint64(a)*uint64(b) < uint64(head)*uint64(tail)) { // ids go by frequency
					head, tail, cut = a, b, at
				}
			}
		}
		if cut > 0 {
			t.tokens[i].Text, t.tokens[i].End, t.words[i].Source = token.Text[:cut], token.Start+cut, head
			rest := text.Token{Text: token.Text[cut:], Start: token.Start + cut, End: token.End, Shouts: token.Shouts}
			t.tokens, t.words, t.notes = slices.Insert(t.tokens, i+1, rest), slices.Insert(t.words, i+1, search.Word{Source: tail}), slices.Insert(t.notes, i+1, t.notes[i])
		}
	}
}

// translatable finds a word that is long enough and has a rule of its own, as it is written or with another first letter's case.
func (t *Translator) translatable(word string) uint32 {
	if utf8.RuneCountInString(word) < shortestPart {
		return vocab.Unknown
	}
	_, n := utf8.DecodeRuneInString(word)
	for _, form := range [...]string{word, strings.ToLower(word), strings.ToUpper(word[:n]) + word[n:]} {
		if id := t.model.SourceWords.ID(form); id != vocab.Unknown && t.model.Rules.Root(id).HasRules() && !t.model.SourceWords.Styles[id].IsItem() {
			return id
		}
	}
	return vocab.Unknown
}

// stemOf finds the longest start of a word that is translatable, and lacks at most an ending.
func (t *Translator) stemOf(word string) (id uint32) {
	for range maxEnding + 1 {
		if id = t.translatable(word); id != vocab.Unknown {
			break
		}
		_, n := utf8.DecodeLastRuneInString(word)
		word = word[:len(word)-n]
	}
	return id
}
