package decoder

import (
	"context"
	"strings"

	"github.com/targum-mt/targum/decoder/internal/render"
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/format/enum"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/internal/text/markup"
	"github.com/targum-mt/targum/internal/text/tree"
)

// A Format says what markup a text has.
type Format int

// The formats.
const (
	Text  Format = iota // paired marks, such as Markdown's, are carried over to the translation
	HTML                // tags are carried over to the translation
	Moses               // <x translation="…">words</x> forces a translation; all else is text
	XML                 // as HTML, but with any names for its elements
)

var formatNames = []string{Text: "text", HTML: "html", Moses: "moses", XML: "xml"}

// A parser cuts a text into pieces to copy and runs of text to translate.
type parser func(string, markup.Rules) []markup.Piece

// parsers has the formats with tags.
var parsers = map[Format]parser{HTML: markup.ParseHTML, XML: markup.ParseXML}

func (f Format) hasTags() bool { return f != Text && parsers[f] != nil }

func (f Format) String() string { return formatNames[f] }

// Set parses the name of a format.
func (f *Format) Set(name string) error { return enum.Parse(f, formatNames, name) }

// Type names the values of Set in a command's help.
func (*Format) Type() string { return "NAME" }

// A TreeError is a fault in a tree that was to be translated: its Cause, at a Line of the text from 1.
type TreeError = tree.Error

// Prose returns what would be translated of a text in o's format, without its tags.
func (o Options) Prose(text string) string {
	if !o.Format.hasTags() {
		return text
	}
	return strings.Join(markup.Plains(parsers[o.Format](text, o.markupRules())), "\n")
}

func (o Options) markupRules() markup.Rules {
	return markup.Rules{
		Ignored: o.IgnoreTags, Splitting: o.SplittingTags, NonSplitting: o.NonSplittingTags,
		NoOutline: o.NoOutline, LineBreaks: o.LineBreaks,
	}
}

// translateInput takes the trees off a text, if the model reads any.
func (t *Translator) translateInput(ctx context.Context, text string, o Options) ([]render.Translation, error) {
	if !t.model.parts.SourceTrees {
		return t.translateMarkup(ctx, text, nil, o)
	}
	var trees *tree.Parse
	var sentence string
	var err error
	if failure := t.model.file.Guard(func() { trees, sentence, err = t.reader.ReadTrees(text) }); failure != nil {
		return nil, failure
	}
	if err != nil {
		return nil, err
	}
	list, err := t.translateMarkup(ctx, sentence, trees, o)
	render.MoveSource(list, func(s Span) Span {
		s.Start, s.End = trees.InInput(s.Start, s.End)
		return s
	})
	return list, err
}

// translateMarkup takes the markup off a text, and puts tags back on its translations.
func (t *Translator) translateMarkup(
	ctx context.Context, text string, trees *tree.Parse, o Options,
) ([]render.Translation, error) {
	switch {
	case o.Format.hasTags():
		pieces, err := t.parse(parsers[o.Format], text, o.markupRules())
		if err != nil {
			return nil, err
		}
		return t.translateDocument(ctx, document{pieces: pieces, trees: trees}, o)
	case o.Format != Moses:
		return t.translateText(ctx, text, trees, o)
	}
	run, terms, err := markup.ParseMoses(text)
	if err != nil {
		return nil, err
	}
	list, err := t.translateSegment(ctx, source.Segment{Plain: run.Plain, Terms: terms, Trees: trees, Run: run}, o)
	render.MoveSource(list, run.Source)
	return list, err
}

// parse lets a parser ask the model for its words.
func (t *Translator) parse(cut parser, text string, rules markup.Rules) (pieces []markup.Piece, err error) {
	rules.IsWord = t.isWord
	err = t.model.file.Guard(func() { pieces = cut(text, rules) })
	return pieces, err
}

// translateText translates plain text, whose paired marks are inline tags.
func (t *Translator) translateText(
	ctx context.Context, text string, trees *tree.Parse, o Options,
) ([]render.Translation, error) {
	whole := source.Segment{Plain: text, Trees: trees}
	if t.model.parts.Tokenized {
		return t.translateSegment(ctx, whole, o)
	}
	pieces, err := t.parse(markup.ParseText, text, markup.Rules{Source: t.model.Source, Target: t.model.Target})
	if err != nil {
		return nil, err
	}
	wantsSearch := o.Tree || o.Hypergraph || o.Explanation
	if pieces == nil || o.Memory.Has(text) || wantsSearch && markup.Plains(pieces) == nil {
		return t.translateSegment(ctx, whole, o)
	}
	return t.translateDocument(ctx, document{pieces: pieces, trees: trees}, o)
}

// A document is the pieces of a text, or of an inset that starts at an offset of it.
type document struct {
	pieces []markup.Piece
	offset int
	trees  *tree.Parse
}

// manyPieces is the size of a document from which all cores translate it.
const manyPieces = 64

// translateDocument translates each run of text by itself.
func (t *Translator) translateDocument(ctx context.Context, d document, o Options) (_ []render.Translation, err error) {
	offsets := make([]int, len(d.pieces)+1)
	offsets[0] = d.offset
	for i, piece := range d.pieces {
		offsets[i+1] = offsets[i] + len(piece.Raw)
	}
	translate := func(t *Translator, i int) ([]render.Translation, error) {
		if d.pieces[i].Forms != nil {
			return t.translateForms(ctx, document{d.pieces[i : i+1], offsets[i], d.trees}, o)
		}
		run := d.pieces[i].Run
		if run == nil {
			return nil, nil
		}
		return t.translateRun(ctx, source.Segment{Plain: run.Plain, Trees: d.trees, Run: run, Offset: offsets[i]}, o)
	}

	lists := make([][]render.Translation, len(d.pieces))
	if len(d.pieces) < manyPieces || o.Limits.Pause != nil {
		for i := 0; i < len(lists) && err == nil; i++ {
			lists[i], err = translate(t, i)
		}
	} else {
		lists, err = parallel.Collect(len(lists), func(_ *struct{}, i int) ([]render.Translation, error) {
			helper := t.model.borrow()
			defer t.model.giveBack(helper)
			return translate(helper, i)
		})
	}
	if err != nil {
		return nil, err
	}
	return render.Assemble(d.pieces, lists, t.model.parts.Features, t.model.renderOptions(o)), nil
}

// translateRun translates the run of a segment, and the insets in its markup.
func (t *Translator) translateRun(
	ctx context.Context, segment source.Segment, o Options,
) (_ []render.Translation, err error) {
	insets := make([][]render.Translation, len(segment.Run.Insets))
	for i, inset := range segment.Run.Insets {
		d := document{inset.Pieces, segment.Offset + inset.Start, segment.Trees}
		insets[i], err = t.translateDocument(ctx, d, o)
		if err != nil {
			return nil, err
		}
	}
	aligned := o
	aligned.Alignment = true
	list, err := t.translateSegment(ctx, segment, aligned)
	if err != nil {
		return nil, err
	}
	list, sound := render.Tag(segment.Run, list, insets, o.Alignment)
	if sound {
		return list, nil
	}
	// Tags that stay where they are cost some fluency, but cannot break a link or a message.
	if pieces := segment.Run.Pinned(); pieces != nil {
		return t.translateDocument(ctx, document{pieces, segment.Offset, segment.Trees}, o)
	}
	return list, nil
}
