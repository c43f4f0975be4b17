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
	quotes     quotes
	capitalize bool
	glue       glue // for the next token
	afterMark  bool
	copied     *Token // the last token, if it was a copy
}

// A glue says which neighbours touch a token.
type glue uint8

const (
	toNone glue = iota
	toMarks
	toAll
)

// Begin starts a sentence, after the white space gap, which followed before in
// the source. With capitalize, its first word gets a capital.
func (w *Writer) Begin(before, gap string, capitalize bool) {
	source, _ := utf8.DecodeLastRuneInString(before)
	if target, _ := utf8.DecodeLastRune(w.Line); gap == "" && isUnspaced(source) && !isUnspaced(target) {
		gap = " "
	}
	w.Line, w.sentence = append(w.Line, gap...), sentence{glue: toAll, capitalize: capitalize}
}

// Word adds a word of the target vocabulary, with at least the capitals of
// shape. With the zero Style throughout, words are joined by spaces.
func (w *Writer) Word(word []byte, style Style, shape Shape) int {
	mark := style&isMark != 0
	if mark {
		w.capitalize = w.capitalize || style&isStop != 0
		if style >>= 2 * closes(&w.quotes, word); string(word) == Hyphen {
			word = word[1:2]
		}
	} else if w.capitalize {
		shape, w.capitalize = max(shape, Title), false
	}
	start := w.space(glue(style&gluesLeft)*toAll, glue(style&gluesRight>>1)*toAll, mark)
	if shape != Lower {
		w.appendShaped(word, shape)
	} else {
		w.Line = append(w.Line, word...)
	}
	return start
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
		if left = glueBetween(t, &tokens[i-1]); w.copied == &tokens[i-1] {
			left = toAll
		}
	}
	if i+1 < len(tokens) && tokens[i+1].Glued {
		right = glueBetween(t, &tokens[i+1])
	}
	start := w.space(left, right, t.Class == Mark)
	if shape != Lower {
		w.appendShaped([]byte(text), shape)
	} else {
		w.Line = append(w.Line, text...)
	}
	w.copied, w.capitalize = t, w.capitalize && (t.Class == Mark || t.Item == Emoji)
	return start
}

// Term is Copy for text of the target language, which is spaced by its own script.
func (w *Writer) Term(text string, tokens []Token, i int, shape Shape) int {
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	if w.copied = nil; isUnspaced(first) {
		w.glue = toAll
	}
	start := w.Copy(text, tokens, i, shape)
	if w.copied = nil; isUnspaced(last) {
		w.glue = toAll
	}
	return start
}

// AtStart says whether the next word would get a capital.
func (w *Writer) AtStart() bool { return w.capitalize }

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

func (w *Writer) space(left, right glue, mark bool) int {
	if touches := w.glue == toAll || left == toAll || w.glue == toMarks && mark || left == toMarks && w.afterMark; !touches {
		w.Line = append(w.Line, ' ')
	}
	w.glue, w.afterMark, w.copied = right, mark, nil
	return len(w.Line)
}

// Spelling returns what to write for a token that has no translation.
func (t *Token) Spelling(line string) string {
	first, _ := utf8.DecodeRuneInString(t.Text)
	switch {
	case t.Class == Mark && t.Text == Hyphen:
		return "-"
	case t.Class != Mark && first > unicode.MaxLatin1 && !unicode.In(first, unicode.Latin, unicode.Greek, unicode.Cyrillic):
		return line[t.Start:t.End] // normalising could change how other scripts look
	}
	return t.Text
}
