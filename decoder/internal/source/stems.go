package source

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/vocab"
)

const (
	shortestPart = 4  // letters of a stem, or of a part of a compound
	longestWord  = 60 // bytes of a word that is worth the search
	maxEnding    = 2  // letters of an inflection, or between the parts of a compound
)

// A compound is a token that is to be read as two words.
type compound struct {
	token, cut int // the cut is in bytes of the token
	head, tail uint32
}

// readStems reads each unknown word as a known one with another ending, or else as a compound
// of two (Koehn and Knight 2003). A word with a capital is more likely a name, unless it is German.
func (r *Reader) readStems() {
	german := text.CapitalizesNouns(r.model.Source)
	r.compounds = r.compounds[:0]
	for i := range r.text.Words {
		token, word := &r.text.Tokens[i], &r.text.Words[i]
		if word.Source != vocab.Unknown || word.Term != nil || !token.IsWord() || token.Name {
			continue
		}
		respelled := len(token.Text) != token.End-token.Start
		if respelled || len(token.Text) > longestWord || text.ShapeOf(token.Text) != text.Lower && !german {
			continue
		}
		word.Source = r.stemOf(token.Text)
		if word.Source != vocab.Unknown {
			continue
		}
		if c := r.bestCut(token.Text); c.cut > 0 {
			c.token = i
			r.compounds = append(r.compounds, c)
		}
	}
	r.cutCompounds()
}

// bestCut finds the most frequent two words that make up a word. Its cut is 0 if there are none.
func (r *Reader) bestCut(word string) (best compound) {
	rarity := func(c compound) uint64 { return uint64(c.head) * uint64(c.tail) } // ids go by frequency
	for at := range word {
		c := compound{cut: at, tail: r.translatable(word[at:])}
		if c.tail == vocab.Unknown {
			continue
		}
		c.head = r.stemOf(word[:at])
		if c.head != vocab.Unknown && (best.cut == 0 || rarity(c) < rarity(best)) {
			best = c
		}
	}
	return best
}

// cutCompounds makes two tokens of each. It works from the end, so that every token moves once.
func (r *Reader) cutCompounds() {
	t, added := &r.text, len(r.compounds)
	end := len(t.Tokens)
	t.Tokens = slices.Grow(t.Tokens, added)[:end+added]
	t.Words = slices.Grow(t.Words, added)[:end+added]
	t.Notes = slices.Grow(t.Notes, added)[:end+added]
	for before, c := range slices.Backward(r.compounds) {
		token, word, note := t.Tokens[c.token], t.Words[c.token], t.Notes[c.token]
		head, tail := c.token+before, c.token+before+1
		copy(t.Tokens[tail+1:], t.Tokens[c.token+1:end])
		copy(t.Words[tail+1:], t.Words[c.token+1:end])
		copy(t.Notes[tail+1:], t.Notes[c.token+1:end])
		end = c.token

		middle := token.Start + c.cut
		t.Tokens[tail] = text.Token{Text: token.Text[c.cut:], Start: middle, End: token.End, Shouts: token.Shouts}
		t.Words[tail], t.Notes[tail] = Word{Source: c.tail}, note
		token.Text, token.End, word.Source = token.Text[:c.cut], middle, c.head
		t.Tokens[head], t.Words[head], t.Notes[head] = token, word, note
	}
}

// translatable finds a word that is long enough and has a rule of its own,
// as it is written or with its first letter in the other case.
func (r *Reader) translatable(word string) uint32 {
	if utf8.RuneCountInString(word) < shortestPart {
		return vocab.Unknown
	}
	words := r.model.SourceWords
	_, n := utf8.DecodeRuneInString(word)
	for _, form := range [...]string{word, strings.ToLower(word), strings.ToUpper(word[:n]) + word[n:]} {
		if id := words.ID(form); id != vocab.Unknown && r.model.Translates(id) && !words.Styles[id].IsItem() {
			return id
		}
	}
	return vocab.Unknown
}

// stemOf finds the longest start of a word that is translatable, and lacks at most an ending.
func (r *Reader) stemOf(word string) uint32 {
	for range maxEnding + 1 {
		if id := r.translatable(word); id != vocab.Unknown {
			return id
		}
		_, n := utf8.DecodeLastRuneInString(word)
		word = word[:len(word)-n]
	}
	return vocab.Unknown
}
