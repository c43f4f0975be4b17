package text

import (
	"unicode"
	"unicode/utf8"
)

// A Writer joins tokens into a line, restoring spacing and sentence capitals.
type Writer struct {
	Line []byte

	quotes     quotes
	glued      bool // the next token follows without a space
	capitalize bool
}

// Reset starts a new line in the same memory. With capitalize, its first word gets a capital.
func (w *Writer) Reset(capitalize bool) {
	*w = Writer{Line: w.Line[:0], glued: true, capitalize: capitalize}
}

// Word adds a word of the target vocabulary. With the zero Style throughout, words are joined by spaces.
func (w *Writer) Word(word []byte, style Style) {
	if style&isMark != 0 {
		w.space(style >> (2 * closes(&w.quotes, word)))
		if string(word) == Hyphen {
			word = word[1:2]
		}
		w.capitalize = w.capitalize || style&isStop != 0
	} else {
		w.space(style)
		if w.capitalize {
			first, size := utf8.DecodeRune(word)
			w.Line, word, w.capitalize = utf8.AppendRune(w.Line, unicode.ToTitle(first)), word[size:], false
		}
	}
	w.Line = append(w.Line, word...)
}

// Copy adds tokens[i] of the source as it was written. If it is no plain word,
// it keeps the spacing that it had there too.
func (w *Writer) Copy(tokens []Token, i int) {
	t := tokens[i]
	var style Style
	if t.Class != Word && t.Glued {
		style |= gluesLeft
	}
	if t.Class != Word && i+1 < len(tokens) && tokens[i+1].Glued {
		style |= gluesRight
	}
	w.space(style)
	if t.Class == Mark && t.Text == Hyphen {
		t.Text = "-"
	}
	w.Line, w.capitalize = append(w.Line, t.Text...), w.capitalize && t.Class == Mark
}

func (w *Writer) space(style Style) {
	if !w.glued && style&gluesLeft == 0 {
		w.Line = append(w.Line, ' ')
	}
	w.glued = style&gluesRight != 0
}
