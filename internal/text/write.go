package text

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// A Writer joins tokens into text, restoring spacing and capitals. The methods
// that add a token return where it starts in Line.
type Writer struct {
	Line     []byte
	Language string

	upper *cases.Caser // made when first needed
	sentence
}

type sentence struct {
	Setting
	apostrophes turn
	glue        glue  // for the next token
	space       Space // likewise, if it does not touch
	afterMark   bool
	copied      *Token // the last token, if it was a copy
}

// A Setting is what a source sentence says about how to set its translation.
type Setting struct {
	Capitalize bool // the first word gets a capital
	// InnerStops says that a stop within it ended no sentence, as in "approx. five".
	InnerStops bool
	// SpacedDashes says that it has dashes, all between spaces.
	SpacedDashes bool
}

// SettingOf looks at the tokens of a sentence.
func SettingOf(sentence []Token) Setting {
	s := Setting{Capitalize: !StartsLower(sentence)}
	stopped, spaced, glued := false, false, false
	for i := range sentence {
		switch t := &sentence[i]; {
		case t.Class != Mark:
			s.InnerStops = s.InnerStops || stopped
		case IsStop(t.Text):
			stopped = true
		case IsDash(t.Text) && i > 0 && i+1 < len(sentence) && !t.Glued && !sentence[i+1].Glued:
			spaced = true
		case IsDash(t.Text):
			glued = true
		}
	}
	s.SpacedDashes = spaced && !glued
	return s
}

// A glue says which neighbours touch a token.
type glue uint8

const (
	toNone glue = iota
	toMarks
	toAll
)

// Begin starts a sentence, after the white space gap, which followed before in the source.
func (w *Writer) Begin(before, gap string, setting Setting) {
	source, _ := utf8.DecodeLastRuneInString(before)
	if target, _ := utf8.DecodeLastRune(w.Line); gap == "" && isUnspaced(source) && !isUnspaced(target) {
		gap = " "
	}
	w.Line = append(w.Line, gap...)
	w.sentence = sentence{Setting: setting, glue: toAll}
}

// Word adds a word of the target vocabulary, with at least the capitals of
// shape. With the zero Style throughout, words are joined by spaces.
func (w *Writer) Word(word []byte, style Style, shape Shape) int {
	if style.IsMark() {
		return w.mark(word, style)
	}
	if w.Capitalize {
		shape, w.Capitalize = max(shape, Title), false
	}
	start := w.separate(style.spacing(), false)
	if shape != Lower {
		w.appendShaped(word, shape)
	} else {
		w.Line = append(w.Line, word...)
	}
	return start
}

func (w *Writer) mark(mark []byte, style Style) int {
	w.Capitalize = w.Capitalize || style&isStop != 0 && !w.InnerStops
	if w.apostrophes.next(string(mark) == "'") == 1 {
		style >>= 2
		style &= gluesLeft | gluesRight
	}
	spacing := style.spacing()
	switch string(mark) {
	case Hyphen:
		mark = mark[1:2]
	case PhraseSpace:
		mark, spacing = []byte(" "), spacingOf(toAll, toAll)
	case "-", "–", "—":
		if w.SpacedDashes && len(w.Line) > 0 && w.Line[len(w.Line)-1] != ' ' {
			w.glue, spacing.left, spacing.right = toNone, toNone, toNone
		}
	}
	start := w.separate(spacing, true)
	w.Line = append(w.Line, mark...)
	return start
}

// Quote adds a quotation mark, which touches what it quotes.
func (w *Writer) Quote(mark string, closes bool) int {
	inner, outer := toAll, toNone
	if first, _ := utf8.DecodeRuneInString(mark); isUnspaced(first) {
		outer = toAll
	}
	spacing := spacingOf(outer, inner)
	if closes {
		spacing = spacingOf(inner, outer)
	}
	start := w.separate(spacing, true)
	w.Line = append(w.Line, mark...)
	return start
}

// Attach adds text that touches the last token, and leaves the spacing of the next as it was.
func (w *Writer) Attach(text string) int {
	w.Line = append(w.Line, text...)
	return len(w.Line) - len(text)
}

func (w *Writer) appendShaped(word []byte, shape Shape) {
	first, size := utf8.DecodeRune(word)
	if shape == Title && first != 'i' { // which Turkish capitalises with a dot
		w.Line = append(utf8.AppendRune(w.Line, unicode.ToTitle(first)), word[size:]...)
		return
	}
	if w.upper == nil {
		caser := cases.Upper(language.Make(w.Language))
		w.upper = &caser
	}
	if shape == Upper {
		size = len(word)
	}
	w.Line = append(append(w.Line, w.upper.Bytes(word[:size])...), word[size:]...)
}

// Copy adds text in place of tokens[i] of the source, with at least the capitals
// of shape. Items and marks keep the spacing that they had there.
func (w *Writer) Copy(text string, tokens []Token, i int, shape Shape) int {
	t := &tokens[i]
	var left, right glue
	if t.Glued && !t.Opens {
		left = glueBetween(t, &tokens[i-1])
		if w.copied == &tokens[i-1] {
			left = toAll
		}
	}
	if i+1 < len(tokens) && tokens[i+1].Glued {
		right = glueBetween(t, &tokens[i+1])
	}
	start := w.separate(spacingOf(left, right), t.Class == Mark)
	if shape != Lower {
		w.appendShaped([]byte(text), shape)
	} else {
		w.Line = append(w.Line, text...)
	}
	w.copied, w.Capitalize = t, w.Capitalize && (t.Class == Mark || t.Item == Emoji)
	return start
}

// Term is Copy for text of the target language, which is spaced by its own script.
func (w *Writer) Term(text string, tokens []Token, i int, shape Shape) int {
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	w.copied = nil
	if isUnspaced(first) {
		w.glue = toAll
	}
	start := w.Copy(text, tokens, i, shape)
	w.copied = nil
	if isUnspaced(last) {
		w.glue = toAll
	}
	return start
}

// AtStart says whether the next word would get a capital.
func (w *Writer) AtStart() bool { return w.Capitalize }

// glueBetween says what a copied token touches, on the side where it touched neighbour.
// Translation may put something else there, so touching a comma is no reason to touch a word.
func glueBetween(t, neighbour *Token) glue {
	switch {
	case t.Item == NoItem && t.Class != Mark:
		return toNone
	case neighbour.Class == Mark && neighbour.Item == NoItem:
		return toMarks
	case neighbour.Class == Word || neighbour.Item != NoItem || t.Item == Symbol:
		return toAll
	}
	return toNone
}

// spacing is what a token wants on each of its sides.
type spacing struct {
	left, right   glue
	before, after Space
}

func spacingOf(left, right glue) spacing { return spacing{left: left, right: right} }

func (s Style) spacing() spacing {
	sp := spacingOf(glue(s&gluesLeft)*toAll, glue(s&gluesRight>>1)*toAll)
	if s&(noBreakLeft|noBreakRight) != 0 {
		sp.before, sp.after = s.spaces()
	}
	return sp
}

// separate adds the space, if any, that comes before a token, and returns where the token starts.
func (w *Writer) separate(s spacing, mark bool) int {
	touches := w.glue == toAll || s.left == toAll || w.glue == toMarks && mark || s.left == toMarks && w.afterMark
	if !touches {
		w.Line = append(w.Line, spaces[max(w.space, s.before)]...)
	}
	w.glue, w.space, w.afterMark, w.copied = s.right, s.after, mark, nil
	return len(w.Line)
}

// Spelling returns what to write for a token that has no translation.
func (t *Token) Spelling(line string) string {
	first, _ := utf8.DecodeRuneInString(t.Text)
	switch {
	case t.Class == Mark && t.Text == Hyphen:
		return "-"
	case t.Class != Mark && first > unicode.MaxLatin1 && !isAlphabetic(first):
		return line[t.Start:t.End] // normalising could change how other scripts look
	}
	return t.Text
}
