package decoder

import (
	"cmp"
	"context"
	"errors"
	"unicode/utf8"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/render"
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/store/vocab"
)

// A Translator is one goroutine's scratch for translating with a model. It spares Model's methods their copying,
// and counts its work.
type Translator struct {
	model    *Model
	reader   *source.Reader
	renderer *render.Renderer
	search   engine.Options
	isWord   func(string) bool // of the source language

	results []Translation
	counts  Counts
	grown   bool // by a large text
}

// Counts measure work in units that a noisy machine cannot move.
type Counts struct {
	Words      int // source tokens
	Options    int // rules that were read
	Candidates int // that got an estimate
	Scored     int // that got an exact score
	Hypotheses int // that were kept
	Probes     int // lookups in the language models
}

// Add adds o to c.
func (c *Counts) Add(o Counts) { (*engine.Counts)(c).Add(engine.Counts(o)) }

// NewTranslator returns scratch for one goroutine.
func (m *Model) NewTranslator() *Translator {
	t := &Translator{model: m}
	t.isWord = func(word string) bool { return m.parts.SourceWords.ID(word) != vocab.Unknown }
	t.renew()
	return t
}

func (t *Translator) renew() {
	m := t.model
	t.reader, t.renderer, t.grown = source.NewReader(m.parts, m.engine.MaxWords()), render.NewRenderer(m.parts), false
}

// Counts is the work that t has done so far.
func (t *Translator) Counts() Counts { return t.counts }

// Translate returns at least one translation of a text, best first. The slice
// is reused by the next call; its elements are the caller's.
func (t *Translator) Translate(text string, o Options) ([]Translation, error) {
	return t.TranslateContext(context.Background(), text, o)
}

// TranslateContext is Translate, but once ctx has ended it stops before the next sentence, and returns the cause.
func (t *Translator) TranslateContext(ctx context.Context, text string, o Options) ([]Translation, error) {
	if err := t.model.Honours(o); err != nil {
		return nil, err
	}
	if !utf8.ValidString(text) {
		return nil, errors.New("the text is not valid UTF-8")
	}
	if t.grown && len(text) <= largeText {
		t.renew()
	}
	list, err := t.translateInput(ctx, text, o)
	if err != nil {
		return nil, err
	}
	t.results = t.results[:0]
	for _, translation := range list {
		t.results = append(t.results, Translation(translation))
	}
	return t.results, nil
}

// translateSegment sends text without markup down the line: source, engine, render.
func (t *Translator) translateSegment(
	ctx context.Context, segment source.Segment, o Options,
) (list []render.Translation, err error) {
	t.grown = t.grown || len(segment.Plain) > largeText
	var words int
	failure := t.model.file.Guard(func() {
		text := t.reader.Read(segment, o.sourceOptions())
		words = len(text.Words)
		t.search = t.model.searchOptions(o)
		for {
			list, err = t.searchAndRender(ctx, text, o)
			if err != nil || len(list) >= o.NBest || words == 0 || !t.widen(o) {
				return
			}
		}
	})
	t.counts.Words += words
	return list, cmp.Or(failure, err)
}

func (t *Translator) searchAndRender(ctx context.Context, text *source.Text, o Options) ([]render.Translation, error) {
	t.renderer.Start(text, t.model.renderOptions(o))
	for sentence := range t.reader.Sentences() {
		if err := o.Limits.pause(ctx, sentence); err != nil {
			return nil, err
		}
		search := t.model.borrowSearch()
		found := search.Run(sentence, &t.search)
		t.renderer.Add(sentence, found)
		t.counts.Add(Counts(found.Counts))
		t.model.giveBackSearch(search, found.Counts)
	}
	return t.renderer.Finish(), nil
}

// widen raises the effort after a search that found too few translations, and reports whether it could.
func (t *Translator) widen(o Options) bool {
	const factor = 16
	widest := cmp.Or(o.Limits.PopLimit, widestPopLimit)
	if t.search.PopLimit >= widest || t.model.abilities(o)&engine.Pruning == 0 {
		return false
	}
	t.search.PopLimit = min(t.search.PopLimit*factor, widest)
	return true
}

// Tokenize returns the sentences of a text without markup, in the tokens that the model looks up: each in its usual
// case, and an item such as a number as the name of its kind. A model that was exported to Moses takes these.
func (t *Translator) Tokenize(text string) (sentences [][]string, err error) {
	failure := t.model.file.Guard(func() {
		segment := source.Segment{Plain: text}
		if t.model.parts.SourceTrees {
			segment.Trees, segment.Plain, err = t.reader.ReadTrees(text)
		}
		sentences = t.reader.Read(segment, source.Options{}).Forms(t.model.parts.SourceWords)
	})
	return sentences, cmp.Or(failure, err)
}
