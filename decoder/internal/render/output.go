package render

import (
	"unicode/utf8"

	"github.com/targum-mt/targum/internal/text"
)

// An output is a token of the sentence that is being written. Outputs are listed, then mended, then written.
type output struct {
	word  []byte // of the target, unless it is a copy
	style text.Style
	shape text.Shape
	mark  rune // its only character, if it is a mark

	copied  bool  // it is the token at source, or the term for that
	source  int32 // the token that it translates, or none
	slot    int32 // that it fills, or none
	quote   text.Quote
	dropped bool
	written Span
}

const none = -1

func wordOutput(word []byte, style text.Style) output {
	o := output{word: word, style: style, source: none, slot: none}
	if style.IsMark() {
		o.mark = onlyRune(string(word))
	}
	return o
}

func (d *draft) copyOutput(token int) output {
	o := output{copied: true, source: int32(token), slot: none}
	if t := &d.text.Tokens[token]; t.Class == text.Mark && d.text.Words[token].Term == nil {
		o.mark = onlyRune(t.Text)
	}
	return o
}

// onlyRune returns 0 unless s is one character.
func onlyRune(s string) rune {
	r, size := utf8.DecodeRuneInString(s)
	if size < len(s) {
		return 0
	}
	return r
}

// write appends the outputs to the text, and notes where each went.
func (d *draft) write() {
	w := &d.writer
	for i := range d.outputs {
		o := &d.outputs[i]
		switch {
		case o.dropped:
			o.written.Start = len(w.Line)
		case o.quote != 0:
			o.written.Start = w.Quote(d.quoteMark(o), o.quote&text.Closing != 0)
		case o.copied:
			o.written.Start = d.copy(int(o.source))
		default:
			o.written.Start = w.Word(o.word, o.style, o.shape)
		}
		o.written.End = len(w.Line)
	}
}

// copy writes the term of a token, or else the token. It returns where that starts.
func (d *draft) copy(token int) int {
	t, note := d.text, d.text.Notes[token]
	if t.Words[token].Term == nil {
		return d.writer.Copy(t.Tokens[token].Spelling(t.Plain), t.Tokens, token, text.Lower)
	}
	if note.Shape == text.Title && t.Tokens[token].Initial && !d.writer.AtStart() {
		note.Shape = text.Lower
	}
	return d.writer.Term(note.Term, t.Tokens, token, note.Shape)
}

// fillSlots tells each slot where its output went.
func (d *draft) fillSlots() {
	for i := range d.outputs {
		if o := &d.outputs[i]; o.slot != none {
			d.slots[o.slot].written = o.written
		}
	}
}
