package decoder

import (
	"iter"
	"strings"

	"github.com/targum-mt/targum/decoder/search"
	"github.com/targum-mt/targum/internal/markup"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/vocab"
)

// source is the text being translated. Its slices run in parallel.
type source struct {
	text   string
	tokens []text.Token
	words  []search.Word
	notes  []note

	spans      []forcedSpan
	termTokens []text.Token
	termWords  []uint32
	copied     []string // the words in copies, by number
	copies     map[string]uint32
}

// A note says how to write the translation of a token.
type note struct {
	term    string     // the text that was asked for, if any
	shape   text.Shape // the capitals that looking it up took away
	special bool       // it is more than a matter of writing the rule's words
}

// A forcedSpan is tokens whose translation was asked for.
type forcedSpan struct {
	from, to int
	note
}

// Encode returns the tokens of a text without markup as the model sees them, with their ids. Both are reused by t's next call.
func (t *Translator) Encode(text string) ([]text.Token, []search.Word, error) {
	var o Options
	var err error
	if t.model.Kind.ReadsTrees() {
		text, err = t.readTrees(text)
		o.syntax.parse = &t.parse
	}
	t.encode(text, nil, o)
	return t.tokens, t.words, err
}

func (t *Translator) encode(line string, terms []markup.Term, o Options) {
	m := t.model
	t.text, t.tokens = line, m.SourceSplitter().Split(t.tokens, line)
	t.words, t.notes, t.termWords = t.words[:0], t.notes[:0], t.termWords[:0]
	clear(t.copies)
	t.copied = t.copied[:0]
	for i := 1; (o.Unsplit || o.syntax.parse != nil) && i < len(t.tokens); i++ { // a tree is a line, and one sentence
		t.tokens[i].Opens = !o.Unsplit && strings.Contains(line[t.tokens[i-1].End:t.tokens[i].Start], "\n")
	}
	for from, to := range text.Pairs(t.tokens) {
		if t.tokens[from].Text == "'" && !o.FreeOrder { // rules know this mark mostly as a possessive
			t.tokens[from].Item, t.tokens[to].Item = text.Quote, text.Quote
		}
	}
	t.findForced(terms, o)
	spans, kept := t.spans, 0
	for i := 0; i < len(t.tokens); kept++ {
		token := &t.tokens[kept]
		*token = t.tokens[i]
		var n note
		w := search.Word{Source: m.SourceWords.Lookup(token, m.Tokenized), Ordered: token.Ordered()}
		if len(spans) > 0 && spans[0].from == i {
			t.force(&w, token, spans[0])
			n, i, spans = spans[0].note, spans[0].to, spans[1:]
		} else {
			if w.Source == vocab.Unknown || m.Rules != nil && !m.Rules.Root(w.Source).HasRules() {
				w.Copy = t.copyID(token.Form())
			}
			n.shape, i = t.lostShape(token, w.Source), i+1
		}
		n.special = w.Term != nil || n.shape != text.Lower || token.Item != text.NoItem || token.Shouts
		t.words, t.notes = append(t.words, w), append(t.notes, n)
	}
	if t.tokens = t.tokens[:kept]; m.BackOff {
		t.backOff()
	}
	for from, to := range t.pieces() {
		constrain(t.tokens[from:to], t.words[from:to], o.FreeOrder)
	}
}

// pieces yields the bounds of what is searched at a time: a sentence, or a part of a very long one.
func (t *Translator) pieces() iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, sentence := range text.Sentences(t.tokens) {
			for len(sentence) > 0 {
				n := text.Break(sentence, t.maxInput)
				if !yield(from, from+n) {
					return
				}
				from, sentence = from+n, sentence[n:]
			}
		}
	}
}

// constrain keeps what lies between brackets or quotation marks together; or, if free, lifts all constraints.
func constrain(tokens []text.Token, words []search.Word, free bool) {
	if free {
		for i := range words {
			words[i].Ordered = false
		}
		return
	}
	for from, to := range text.Pairs(tokens) {
		search.MarkZone(words[from : to+1])
	}
}

// lostShape is the capitals that a token has, but the word it was found under has not.
func (t *Translator) lostShape(token *text.Token, id uint32) text.Shape {
	if token.Item != text.NoItem || id == vocab.Unknown || token.Text[0]-'a' < 26 {
		return text.Lower
	}
	found := t.model.SourceWords.Word(id)
	if shape := text.ShapeOf(token.Text); string(found) != token.Text && shape > text.ShapeOf(string(found)) && (shape == text.Upper || !token.Initial) {
		return shape
	}
	return text.Lower
}

// maxTermWords is how much of a forced translation the language model sees.
const maxTermWords = 32

// force makes one token and word of a span. A plain word stays in reach of the
// rules around it, which may then translate it, but only by its term.
func (t *Translator) force(w *search.Word, token *text.Token, span forcedSpan) {
	m := t.model
	alone := span.to-span.from > 1 || token.Item != text.NoItem
	for _, rest := range t.tokens[span.from+1 : span.to] {
		w.Ordered, token.End = w.Ordered || rest.Ordered(), rest.End
	}
	if token.Class != text.Ideograph {
		token.Class = text.Word
	}
	from := len(t.termWords)
	t.termTokens = m.TargetSplitter().Split(t.termTokens, span.term)
	for i := range t.termTokens[:min(len(t.termTokens), maxTermWords)] {
		word := &t.termTokens[i]
		word.Recase = false
		id := m.TargetWords.Lookup(word, m.Tokenized)
		if id == vocab.Unknown {
			id = t.copyID(word.Text)
		}
		alone, t.termWords = alone || word.Item != text.NoItem, append(t.termWords, id)
	}
	if len(t.termTokens) == 0 {
		t.termWords = append(t.termWords, t.copyID(span.term))
	}
	if w.Term = t.termWords[from:]; alone {
		w.Source = vocab.Unknown
	}
}

// copyID gives equal spellings equal ids, so that n-best lists hold distinct strings.
func (t *Translator) copyID(word string) uint32 {
	if id := t.model.TargetWords.ID(word); id != vocab.Unknown {
		return id
	}
	if _, ok := t.copies[word]; !ok {
		t.copies[word], t.copied = uint32(t.model.TargetWords.Len()+len(t.copies)), append(t.copied, word)
	}
	return t.copies[word]
}

// findForced lists the spans whose translations are given, in order. Markup
// comes before the memory, and the memory before the glossary.
func (t *Translator) findForced(terms []markup.Term, o Options) {
	t.spans = t.spans[:0]
	if len(terms) == 0 && o.Memory == nil && o.Glossary == nil {
		return
	}
	if len(terms) == 0 && t.recall(o.Memory, 0, t.tokens) {
		return
	}
	for first, sentence := range text.Sentences(t.tokens) {
		unmarked := len(terms) == 0 || terms[0].Start >= sentence[len(sentence)-1].End
		if t.forcedUpTo() <= first && unmarked && t.recall(o.Memory, first, sentence) {
			continue
		}
		for at, end := max(first, t.forcedUpTo()), first+len(sentence); at < end; at = max(at+1, t.forcedUpTo()) {
			for len(terms) > 0 && terms[0].End <= t.tokens[at].Start {
				terms = terms[1:]
			}
			free := at // the tokens from at up to free lie before the next marked term
			for free < min(end, at+maxTermWords) && (len(terms) == 0 || t.tokens[free].End <= terms[0].Start) {
				free++
			}
			if free == at {
				to := at + 1
				for to < len(t.tokens) && t.tokens[to].Start < terms[0].End {
					to++
				}
				t.spans = append(t.spans, forcedSpan{at, to, note{term: terms[0].Translation}})
			} else if length, n := o.Glossary.match(t.tokens[at:free], t.text); length > 0 {
				t.spans = append(t.spans, forcedSpan{at, at + length, n})
			}
		}
	}
}

func (t *Translator) forcedUpTo() int {
	if len(t.spans) == 0 {
		return 0
	}
	return t.spans[len(t.spans)-1].to
}

// recall forces tokens, which start at index first, if the memory has them.
func (t *Translator) recall(memory *Memory, first int, tokens []text.Token) bool {
	if memory == nil || len(tokens) == 0 {
		return false
	}
	target, ok := memory.targets[memoryKey(t.text[tokens[0].Start:tokens[len(tokens)-1].End])]
	if ok {
		t.spans = append(t.spans, forcedSpan{first, first + len(tokens), note{term: target}})
	}
	return ok
}
