package source

import (
	"iter"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/internal/text/markup"
	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/store/vocab"
)

// A Segment is text without markup, with what its markup said.
type Segment struct {
	Plain string
	Terms []markup.Term // spans of Plain whose translations are given, in order

	// Trees is the parse of the sentence that the segment lies in, if the model reads trees.
	// If that sentence has markup, Run leads from Plain to the part of it that starts at Offset.
	Trees  *tree.Parse
	Run    *markup.Run
	Offset int
}

// Options say how to read a segment.
type Options struct {
	Glossary  *Glossary
	Memory    *Memory
	Unsplit   bool // all of it is one sentence
	FreeOrder bool // nothing constrains the order of its words
}

// A Reader is one goroutine's scratch. What it returns lasts until it reads again.
type Reader struct {
	model    *model.Parts
	maxWords int

	segment Segment
	text    Text
	copies  map[string]uint32 // the ids of text.Copies
	runs    map[string]bool   // for text.Guard

	forcer
	compounds []compound
	trees
}

// NewReader returns a reader whose sentences have at most maxWords words.
func NewReader(m *model.Parts, maxWords int) *Reader {
	r := &Reader{model: m, maxWords: maxWords, copies: map[string]uint32{}, runs: map[string]bool{}}
	r.terms = map[string]term{}
	r.projector = tree.Projector{Binarization: m.Binarization, ID: m.Labels.ID}
	return r
}

// Read finds the words of a segment.
func (r *Reader) Read(segment Segment, o Options) *Text {
	r.segment = segment
	r.split(o)
	r.findForced(o)
	r.lookUp()
	if r.model.ReadStems {
		r.readStems()
	}
	r.placeKeys()
	r.guard()
	for from, to := range r.bounds() {
		constrain(r.text.Tokens[from:to], r.text.Words[from:to], o.FreeOrder)
	}
	return &r.text
}

// Sentences yields those of the text that was read last.
func (r *Reader) Sentences() iter.Seq[Sentence] {
	return func(yield func(Sentence) bool) {
		for from, to := range r.bounds() {
			if !yield(Sentence{Text: &r.text, From: from, To: to, Tree: r.treeOver(from, to)}) {
				return
			}
		}
	}
}

// bounds yields the tokens of each sentence, or of each part of a very long one.
func (r *Reader) bounds() iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, rest := range text.Sentences(r.text.Tokens) {
			for len(rest) > 0 {
				n := text.Break(rest, r.maxWords)
				if !yield(from, from+n) {
					return
				}
				from, rest = from+n, rest[n:]
			}
		}
	}
}

// split finds the tokens, and where sentences start among them.
func (r *Reader) split(o Options) {
	t := &r.text
	*t = Text{
		Plain: r.segment.Plain, Tokens: t.Tokens,
		Words: t.Words[:0], Notes: t.Notes[:0], Copies: t.Copies[:0], Keys: t.Keys[:0],
	}
	clear(r.copies)
	r.removeKeys(o)
	t.Tokens = r.model.SourceSplitter().Split(t.Tokens, t.Plain)
	if o.Unsplit || r.segment.Trees != nil { // a tree is a line, and one sentence
		for i := 1; i < len(t.Tokens); i++ {
			t.Tokens[i].Opens = !o.Unsplit && strings.Contains(t.Plain[t.Tokens[i-1].End:t.Tokens[i].Start], "\n")
		}
	}
	if !r.model.Tokenized {
		for _, sentence := range text.Sentences(t.Tokens) {
			r.findNames(sentence)
		}
	}
}

// lookUp makes a word of each token, but only one token and word of each forced span.
func (r *Reader) lookUp() {
	t, forced := &r.text, r.forced
	t.Words, t.Notes = slices.Grow(t.Words, len(t.Tokens)), slices.Grow(t.Notes, len(t.Tokens))
	for next := 0; next < len(t.Tokens); {
		token := &t.Tokens[len(t.Words)]
		*token = t.Tokens[next]
		word := Word{Source: r.lookUpToken(token), Ordered: token.Ordered()}
		var note Note
		if len(forced) > 0 && forced[0].from == next {
			r.force(&word, token, forced[0])
			note, next = forced[0].Note, forced[0].to
			forced = forced[1:]
		} else {
			if !r.model.Tokenized || !r.model.Translates(word.Source) { // a Guard may bar all its rules
				word.Copy = r.copyID(token.Form())
			}
			note.Shape = r.lostShape(token, word.Source)
			next++
		}
		if note.Shape == text.Title && token.Heading && !token.Initial && !r.model.Habits.TitleCase {
			note.Shape = text.Lower
		}
		note.Special = word.Term != nil || note.Shape != text.Lower || token.Item != text.NoItem || token.Shouts
		t.Words, t.Notes = append(t.Words, word), append(t.Notes, note)
	}
	t.Tokens = t.Tokens[:len(t.Words)]
}

// lostShape is the capitals that a token has, but the word that it was found under has not.
func (r *Reader) lostShape(token *text.Token, id uint32) text.Shape {
	if token.Item != text.NoItem || id == vocab.Unknown || token.Text[0]-'a' < 26 {
		return text.Lower
	}
	found, shape := r.model.SourceWords.Word(id), text.ShapeOf(token.Text)
	if string(found) == token.Text || shape <= text.ShapeOf(string(found)) || shape == text.Title && token.Initial {
		return text.Lower
	}
	return shape
}

// copyID gives equal spellings equal ids, so that n-best lists hold distinct strings.
func (r *Reader) copyID(word string) uint32 {
	if id := r.model.TargetWords.ID(word); id != vocab.Unknown {
		return id
	}
	id, ok := r.copies[word]
	if !ok {
		id = uint32(r.model.TargetWords.Len() + len(r.text.Copies))
		r.copies[word] = id
		r.text.Copies = append(r.text.Copies, word)
	}
	return id
}

// constrain keeps together what lies between brackets or quotation marks,
// and a separator between its neighbours. Or, if free, it lifts all constraints.
func constrain(tokens []text.Token, words []Word, free bool) {
	if free {
		for i := range words {
			words[i].Ordered = false
		}
		return
	}
	for i := range tokens {
		if text.Separates(tokens, i) {
			words[max(i-1, 0)].Ordered, words[i].Ordered, words[min(i+1, len(words)-1)].Ordered = true, true, true
		}
	}
	for from, to := range text.Pairs(tokens) {
		MarkZone(words[from : to+1])
	}
}
