package source

import (
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/internal/text/markup"
	"github.com/targum-mt/targum/store/vocab"
)

// The language model sees only so much of a forced translation.
const maxTermWords, maxTermBytes = 32, 2000

// forcer is the scratch for translations that are given.
type forcer struct {
	forced     []forcedSpan // in order
	terms      map[string]term
	termTokens []text.Token
	termWords  []uint32 // of all terms, end to end
}

// A forcedSpan is tokens whose translation is given.
type forcedSpan struct {
	from, to int
	Note
}

// A term is a given translation as search sees it.
type term struct {
	words   []uint32
	hasItem bool
}

// findForced lists the spans whose translations are given.
// Markup comes before the memory, and the memory before the glossary.
func (r *Reader) findForced(o Options) {
	r.forced, r.termWords = r.forced[:0], r.termWords[:0]
	clear(r.terms)
	tokens, marked := r.text.Tokens, r.segment.Terms
	if len(marked) == 0 && (o.Memory == nil && o.Glossary == nil || r.recall(o.Memory, 0, tokens)) {
		return
	}
	for from, sentence := range text.Sentences(tokens) {
		unmarked := len(marked) == 0 || marked[0].Start >= sentence[len(sentence)-1].End
		if r.forcedUpTo() > from || !unmarked || !r.recall(o.Memory, from, sentence) {
			marked = r.findTerms(from, from+len(sentence), marked, o.Glossary)
		}
	}
}

// findTerms forces the marked terms and the glossary's in one sentence. It returns the marked ones that may still come.
func (r *Reader) findTerms(from, to int, marked []markup.Term, glossary *Glossary) []markup.Term {
	tokens := r.text.Tokens
	for at := max(from, r.forcedUpTo()); at < to; at = max(at+1, r.forcedUpTo()) {
		for len(marked) > 0 && marked[0].End <= tokens[at].Start {
			marked = marked[1:]
		}
		end := at // of the tokens before the next marked term
		for end < min(to, at+maxTermWords) && (len(marked) == 0 || tokens[end].End <= marked[0].Start) {
			end++
		}
		if end > at {
			if length, note := glossary.match(tokens[at:end], r.text.Plain); length > 0 {
				r.forced = append(r.forced, forcedSpan{at, at + length, note})
			}
			continue
		}
		end++
		for end < len(tokens) && tokens[end].Start < marked[0].End {
			end++
		}
		r.forced = append(r.forced, forcedSpan{at, end, Note{Term: marked[0].Translation}})
	}
	return marked
}

func (r *Reader) forcedUpTo() int {
	if len(r.forced) == 0 {
		return 0
	}
	return r.forced[len(r.forced)-1].to
}

// recall forces tokens, which start at index from, if the memory has them.
func (r *Reader) recall(memory *Memory, from int, tokens []text.Token) bool {
	if len(tokens) == 0 {
		return false
	}
	target := memory.Recall(r.text.Plain[tokens[0].Start:tokens[len(tokens)-1].End])
	if target != "" {
		r.forced = append(r.forced, forcedSpan{from, from + len(tokens), Note{Term: target}})
	}
	return target != ""
}

// force makes one token and word of a span. A plain word stays in reach of the
// rules around it, which may then translate it, but only by its term.
func (r *Reader) force(word *Word, token *text.Token, span forcedSpan) {
	term := r.encodeTerm(span.Term)
	word.Term = term.words
	if span.to-span.from > 1 || token.Item != text.NoItem || term.hasItem {
		word.Source = vocab.Unknown
	}
	for _, rest := range r.text.Tokens[span.from+1 : span.to] {
		word.Ordered = word.Ordered || rest.Ordered()
		token.End = rest.End
	}
	if token.Class != text.Ideograph {
		token.Class = text.Word
	}
	token.Quote = 0
}

// encodeTerm finds the target words of a translation, once however often it is forced.
func (r *Reader) encodeTerm(translation string) term {
	if len(translation) > maxTermBytes {
		translation = translation[:maxTermBytes]
	}
	t, known := r.terms[translation]
	if known {
		return t
	}
	from := len(r.termWords)
	r.termTokens = r.model.TargetSplitter().Split(r.termTokens, strings.ToValidUTF8(translation, ""))
	for _, token := range r.termTokens[:min(len(r.termTokens), maxTermWords)] {
		token.Recase = false
		id := r.model.TargetWords.Lookup(&token, r.model.Tokenized)
		if id == vocab.Unknown {
			id = r.copyID(token.Text)
		}
		t.hasItem = t.hasItem || token.Item != text.NoItem
		r.termWords = append(r.termWords, id)
	}
	if len(r.termTokens) == 0 {
		r.termWords = append(r.termWords, r.copyID(translation))
	}
	t.words = slices.Clip(r.termWords[from:])
	r.terms[translation] = t
	return t
}
