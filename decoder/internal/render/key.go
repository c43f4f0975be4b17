package render

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/text"
)

// restoreKey puts an access key into the sentence that has just been written.
func (d *draft) restoreKey(key *source.Key) {
	if !d.model.Habits.BracketsKeys {
		if at, found := d.letterFor(key); found {
			d.insert(at, string(key.Marker))
			return
		}
	}
	d.insert(d.labelEnd(), key.InBrackets())
}

// letterFor returns where a key goes: in the word that translates its own, if that will do.
// A letter within a word was chosen to differ from other labels' keys, so the same one is best.
func (d *draft) letterFor(key *source.Key) (at int, found bool) {
	var best []int
	for i := range d.outputs {
		o := &d.outputs[i]
		word, own := d.writer.Line[o.written.Start:o.written.End], int(o.source) == key.Token
		if o.copied && own && d.text.Words[o.source].Term == nil && !key.Bracketed {
			return o.written.Start + min(key.At-d.text.Tokens[o.source].Start, len(word)-1), true
		}
		offset, same := key.LetterIn(string(word))
		if offset < 0 || o.copied && d.text.Tokens[o.source].Item != text.NoItem {
			continue
		}
		merit := []int{kernel.OneIf(same), kernel.OneIf(own), min(utf8.RuneCount(word), shortestStressed)}
		if slices.Compare(merit, best) > 0 {
			at, best = o.written.Start+offset, merit
		}
	}
	return at, best != nil
}

// shortestStressed is the length from which a word is unlikely to be an article or a preposition.
const shortestStressed = 4

// labelEnd returns where the sentence ends, less any colon or ellipsis.
func (d *draft) labelEnd() int {
	return len(bytes.TrimRight(d.writer.Line, ":：….。?？ \u00A0\u202F"))
}

// insert adds text to the sentence. It joins the output that starts there or surrounds it.
func (d *draft) insert(at int, addition string) {
	d.writer.Line = slices.Insert(d.writer.Line, at, []byte(addition)...)
	for i := range d.outputs {
		written := &d.outputs[i].written
		if written.Start > at {
			written.Start += len(addition)
		}
		if written.End > at {
			written.End += len(addition)
		}
	}
}

// dropStrayKeys takes out the keys that came with rules, from a training text whose keys were not all taken off.
func (d *draft) dropStrayKeys() {
	for i := range d.outputs {
		o := &d.outputs[i]
		if !bytes.ContainsRune(o.word, '_') || strings.Contains(d.text.Plain, string(o.word)) {
			continue
		}
		o.word = bytes.ReplaceAll(o.word, []byte("_"), nil)
		o.dropped = len(o.word) == 0
		if end := i + 1 + kernel.OneIf(o.dropped); i > 0 && end < len(d.outputs) && len(o.word) <= 1 {
			d.dropBracketed(d.outputs[i-1 : end+1])
		}
	}
}

// dropBracketed drops some outputs if they are a key in brackets.
func (d *draft) dropBracketed(outputs []output) {
	if outputs[0].opens() && outputs[len(outputs)-1].closes() {
		for i := range outputs {
			outputs[i].dropped = true
		}
	}
}
