package decoder

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"github.com/targum-mt/targum/decoder/forest"
	"github.com/targum-mt/targum/decoder/neural"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/vocab"
)

const (
	// DefaultBeam is the width of a neural model's search unless Options give another.
	DefaultBeam = 5
	// MaxBeam is the widest.
	MaxBeam = 200
	// maxNeuralInput is the most tokens that the network gets at once: those of the longest pair in training.
	maxNeuralInput = 100
)

// A neuralWord is a word that the network wrote, or an item or a term of the source.
type neuralWord struct {
	text      string
	attention []float32 // on each token of the sentence; nil if there is none
	source    int       // the token that it attends to most
	copied    bool      // it is that token
	written   Span
}

// generate makes a node of the network's translations of some tokens.
func (t *Translator) generate(from, to int, o Options) forest.Node {
	l := &t.lists
	add := func(e entry, yield []uint32) {
		e.from, e.to = from, to
		l.forest.AddEdge(nil, e.neural, int32(len(l.entries)), nil, yield)
		l.entries = append(l.entries, e)
	}
	if t.words[from].Term != nil || !slices.ContainsFunc(t.tokens[from:to], isWord) { // it was recalled, or has nothing to translate
		var words []neuralWord
		for i := from; i < to; i++ {
			words = append(words, neuralWord{source: i, copied: true})
		}
		add(entry{words: words}, nil)
		return l.forest.AddNode()
	}
	var found []neural.Hypothesis
	if source := t.cutSource(from, to); o.Sample > 0 { // seeded by the sentence too, so that its place changes nothing
		random := rand.New(rand.NewPCG(o.Seed, xxhash.Sum64String(t.text[t.tokens[from].Start:t.tokens[to-1].End])))
		found = l.session.Sample(source, max(o.NBest, 1), o.Sample, random)
	} else {
		found = l.session.Beam(source, max(cmp.Or(o.Beam, DefaultBeam), o.NBest))
	}
	for _, h := range found {
		add(entry{neural: h.Score, words: t.placeItems(t.joinPieces(h, from, to), from, to)}, h.Pieces)
	}
	return l.forest.AddNode()
}

func isWord(token text.Token) bool { return token.Item == text.NoItem && token.Class != text.Mark }

// joinPieces makes words of pieces. A word's attention is the mean of its pieces', and with none it looks along the diagonal.
func (t *Translator) joinPieces(h neural.Hypothesis, from, to int) (words []neuralWord) {
	target := t.model.Network.Target
	for first, end := 0, 0; first < len(h.Pieces); first = end {
		start := string(target.Word(h.Pieces[first]))
		symbol := t.styleOf(start).IsItem() && !unicode.IsDigit(rune(start[0])) // letters after % would invent a placeholder
		for end++; !symbol && end < len(h.Pieces) && target.IsInner(h.Pieces[end]); {
			end++
		}
		w := neuralWord{source: from + first*(to-from)/len(h.Pieces)}
		for _, piece := range h.Pieces[first:end] {
			w.text += strings.TrimPrefix(string(target.Word(piece)), neural.Inner)
		}
		if h.Attention != nil {
			w.attention = make([]float32, to-from)
			for _, weights := range h.Attention[first:end] {
				for i, weight := range weights {
					w.attention[t.lists.tokenOf[i]] += weight / float32(end-first)
				}
			}
			w.source = from + max(0, slices.Index(w.attention, slices.Max(w.attention)))
		}
		words = append(words, w)
	}
	return words
}

// placeItems has each item of the source come out once, and each foreign word. A word of an item's form takes the nearest
// one that is free, or else goes; the rest follow the words that come before them in the source.
func (t *Translator) placeItems(words []neuralWord, from, to int) []neuralWord {
	var free []int
	for i := from; i < to; i++ {
		if t.tokens[i].Item != text.NoItem || t.isForeign(i-from) {
			free = append(free, i)
		}
	}
	kept := words[:0]
	for _, w := range words {
		nearest := -1
		for k, i := range free {
			if t.tokens[i].Form() == w.text && (nearest < 0 || math.Abs(float64(i-w.source)) < math.Abs(float64(free[nearest]-w.source))) {
				nearest = k
			}
		}
		if nearest >= 0 {
			w.source, w.copied = free[nearest], true
			free = slices.Delete(free, nearest, nearest+1)
		} else if t.styleOf(w.text).IsItem() || !t.model.Tokenized && text.HoldsForm(w.text) {
			continue
		}
		kept = append(kept, w)
	}
	for _, i := range free {
		at, before := 0, -1
		for k, w := range kept {
			if w.source < i && w.source >= before {
				at, before = k+1, w.source
			}
		}
		kept = slices.Insert(kept, at, neuralWord{source: i, copied: true})
	}
	next := from // those that are known only by their place keep their order
	for k, w := range kept {
		if w.copied && t.tokens[w.source].Ordered() {
			next += slices.IndexFunc(t.tokens[next:to], func(token text.Token) bool { return token.Ordered() })
			kept[k].source, next = next, next+1
		}
	}
	return kept
}

// isForeign says whether a token of the current sentence starts with a letter that the network never saw, or lies beyond what it reads.
func (t *Translator) isForeign(token int) bool {
	at, found := slices.BinarySearch(t.lists.tokenOf, token)
	return !found || at >= neural.MaxSource || t.lists.sourcePieces[at] == vocab.Unknown
}

func (t *Translator) styleOf(word string) (style text.Style) {
	if id := t.model.TargetWords.ID(word); id != vocab.Unknown {
		style = t.model.TargetWords.Styles[id]
	}
	return style
}

// writeGenerated spells out the current entries of a neural model.
func (t *Translator) writeGenerated() {
	t.writer.Line = t.writer.Line[:0]
	done := 0
	for _, i := range t.lists.chosen {
		e := &t.lists.entries[i]
		t.begin(done)
		for k := range e.words {
			w := &e.words[k]
			switch {
			case w.copied:
				w.written.Start = t.copy(w.source)
			case t.tokens[w.source].Shouts:
				w.written.Start = t.writer.Word([]byte(w.text), t.styleOf(w.text), text.Upper)
			default:
				w.written.Start = t.writer.Word([]byte(w.text), t.styleOf(w.text), t.notes[w.source].shape)
			}
			w.written.End = len(t.writer.Line)
		}
		done = e.to
	}
	t.end(done)
}

// leastAttention is the least weight that an Alignment lists.
const leastAttention = 0.02

// alignGenerated describes what was just written. Each token is in one phrase, with the first word that looks at it.
func (t *Translator) alignGenerated() *Alignment {
	a := new(Alignment)
	for _, i := range t.lists.chosen {
		e := &t.lists.entries[i]
		paired, end := make([]bool, e.to-e.from), 0
		for _, w := range e.words {
			link := Link{Source: t.sourceOf(w.source, w.source+1), Target: w.written}
			if w.copied || t.tokens[w.source].Item == text.NoItem {
				a.Words = append(a.Words, link)
			}
			if w.copied && isWord(t.tokens[w.source]) && t.words[w.source].Term == nil {
				a.Unknown = append(a.Unknown, link.Source)
			}
			if paired[w.source-e.from] {
				link.Source.End = link.Source.Start
			}
			a.Phrases, paired[w.source-e.from], end = append(a.Phrases, link), true, w.written.End
			for k, weight := range w.attention {
				if weight >= leastAttention {
					a.Attention = append(a.Attention, Weighted{Link{Source: t.sourceOf(e.from+k, e.from+k+1), Target: w.written}, weight})
				}
			}
		}
		for k := range paired {
			if !paired[k] {
				a.Phrases = append(a.Phrases, Link{Source: t.sourceOf(e.from+k, e.from+k+1), Target: Span{Start: end, End: end}})
			}
		}
	}
	return a
}
