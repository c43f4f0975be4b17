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
	Text  Format = iota
	HTML         // tags are carried over to the translation
	Moses        // <x translation="…">words</x> forces a translation; all else is text
	XML          // as HTML, but no element's name has a meaning
)

var formatNames = []string{Text: "text", HTML: "html", Moses: "moses", XML: "xml"}

// parsers cut a document with tags into pieces to copy and runs of text to translate.
var parsers = map[Format]func(string, markup.Rules) []markup.Piece{HTML: markup.ParseHTML, XML: markup.ParseXML}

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
	var runs []string
	for _, piece := range o.parse(text) {
		if piece.Run != nil {
			runs = append(runs, piece.Run.Plain)
		}
	}
	return strings.Join(runs, "\n")
}

func (o Options) parse(document string) []markup.Piece {
	return parsers[o.Format](document, markup.Rules{
		Ignored: o.IgnoreTags, Splitting: o.SplittingTags, NonSplitting: o.NonSplittingTags,
		NoOutline: o.NoOutline, LineBreaks: o.LineBreaks,
	})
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
		return t.translateDocument(ctx, o.parse(text), trees, o)
	case o.Format != Moses:
		return t.translateSegment(ctx, source.Segment{Plain: text, Trees: trees}, o)
	}
	run, terms, err := markup.ParseMoses(text)
	if err != nil {
		return nil, err
	}
	list, err := t.translateSegment(ctx, source.Segment{Plain: run.Plain, Terms: terms, Trees: trees, Run: run}, o)
	render.MoveSource(list, run.Source)
	return list, err
}

// manyPieces is the size of a document from which all cores translate it.
const manyPieces = 64

// translateDocument translates each run of text by itself.
func (t *Translator) translateDocument(
	ctx context.Context, pieces []markup.Piece, trees *tree.Parse, o Options,
) (_ []render.Translation, err error) {
	offsets := make([]int, len(pieces)+1)
	for i, piece := range pieces {
		offsets[i+1] = offsets[i] + len(piece.Raw)
	}
	aligned := o
	aligned.Alignment = true
	translate := func(t *Translator, i int) ([]render.Translation, error) {
		run := pieces[i].Run
		if run == nil {
			return nil, nil
		}
		segment := source.Segment{Plain: run.Plain, Trees: trees, Run: run, Offset: offsets[i]}
		list, err := t.translateSegment(ctx, segment, aligned)
		if err != nil {
			return nil, err
		}
		return render.Tag(run, list, o.Alignment), nil
	}

	lists := make([][]render.Translation, len(pieces))
	if len(pieces) < manyPieces || o.Limits.Pause != nil {
		for i := 0; i < len(pieces) && err == nil; i++ {
			lists[i], err = translate(t, i)
		}
	} else {
		lists, err = parallel.Collect(len(pieces), func(_ *struct{}, i int) ([]render.Translation, error) {
			helper := t.model.borrow()
			defer t.model.giveBack(helper)
			return translate(helper, i)
		})
	}
	if err != nil {
		return nil, err
	}
	return render.Assemble(pieces, lists, t.model.parts.Features, t.model.renderOptions(o)), nil
}
