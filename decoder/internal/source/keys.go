package source

import (
	"sort"
	"strings"

	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/internal/text/markup"
)

// A Key is the access key of a line. Its At is in Plain.
type Key struct {
	text.Key
	Token   int // that had it
	removed int // the bytes that all keys up to this one took
}

// removeKeys takes the access key off each line, unless the memory or markup gives translations of the text as it is.
func (r *Reader) removeKeys(o Options) {
	t, words := &r.text, r.model.SourceWords
	if r.model.Tokenized || !text.MayHaveKey(t.Plain) || r.segment.Terms != nil || o.Memory.Recall(t.Plain) != "" {
		return
	}
	isKey := func(w text.KeyedWord) bool { return text.KeyByLexicon(w, words.Vocab, words.Styles) }
	var plain strings.Builder
	removed := 0
	for line := range strings.Lines(t.Plain) {
		key := text.FindKey(line, isKey)
		if key.Length == 0 || o.Memory.Recall(line) != "" || o.Glossary.holdsKey(line, key, r.model.SourceSplitter()) {
			plain.WriteString(line)
			continue
		}
		start := plain.Len()
		plain.WriteString(key.Remove(line))
		key.At += start
		removed += key.Length
		t.Keys = append(t.Keys, Key{Key: key, removed: removed})
	}
	t.Plain = plain.String()
}

// holdsKey says whether a term of g has the marker in it, which is then part of a name.
func (g *Glossary) holdsKey(line string, key text.Key, splitter text.Splitter) bool {
	if g == nil {
		return false
	}
	tokens := splitter.Split(nil, line)
	for i := 0; i < len(tokens) && tokens[i].Start <= key.At; i++ {
		if length, _ := g.match(tokens[i:], line); length > 0 && tokens[i+length-1].End > key.At {
			return tokens[i+length-1].End > key.At+key.Length
		}
	}
	return false
}

// placeKeys finds the token of each key.
func (r *Reader) placeKeys() {
	t := &r.text
	for i := range t.Keys {
		key := &t.Keys[i]
		at := key.At
		if key.Bracketed { // it follows its label
			at--
		}
		key.Token = max(0, sort.Search(len(t.Tokens), func(i int) bool { return t.Tokens[i].Start > at })-1)
		t.Notes[key.Token].Special = true
	}
}

// KeyIn returns the key of a sentence, or nil.
func (s Sentence) KeyIn() *Key {
	i := sort.Search(len(s.Keys), func(i int) bool { return s.Keys[i].Token >= s.From })
	if i == len(s.Keys) || s.Keys[i].Token >= s.To {
		return nil
	}
	return &s.Keys[i]
}

// Span returns the bytes of some tokens in the segment as it was given, with its keys.
func (t *Text) Span(from, to int) markup.Span {
	// A marker that touches the start of a token belongs to that token, and one that touches its end to the next.
	restore := func(offset int) int {
		if i := sort.Search(len(t.Keys), func(i int) bool { return t.Keys[i].At >= offset }); i > 0 {
			return offset + t.Keys[i-1].removed
		}
		return offset
	}
	return markup.Span{Start: restore(t.Tokens[from].Start), End: restore(t.Tokens[to-1].End)}
}
