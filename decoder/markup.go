package decoder

import (
	"slices"
	"strings"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/markup"
	"github.com/targum-mt/targum/internal/parallel"
)

func (t *Translator) translateMoses(line string, o Options) ([]Translation, error) {
	run, terms, err := markup.ParseMoses(line)
	if err != nil {
		return nil, err
	}
	o.syntax.inSentence = run.Source
	list, err := t.translatePlain(run.Plain, terms, o)
	for _, translation := range list {
		translation.Alignment.move(run.Source, unmoved)
	}
	return list, err
}

// manyPieces is the size of a document from which all cores translate it.
const manyPieces = 64

// parse cuts a document of HTML or XML into pieces.
func (o Options) parse(document string) []markup.Piece {
	rules := markup.Rules{
		Ignored: o.IgnoreTags, Splitting: o.SplittingTags, NonSplitting: o.NonSplittingTags,
		NoOutline: o.NoOutline, LineBreaks: o.LineBreaks,
	}
	if o.Format == XML {
		return markup.ParseXML(document, rules)
	}
	return markup.ParseHTML(document, rules)
}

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

// translateDocument translates each run of text by itself. The n-th translation of
// the document takes the n-th of each run, or its last.
func (t *Translator) translateDocument(document string, o Options) ([]Translation, error) {
	pieces := o.parse(document)
	lists := make([][]Translation, len(pieces))
	starts := make([]int, len(pieces)+1)
	for i, piece := range pieces {
		starts[i+1] = starts[i] + len(piece.Raw)
	}
	var err error
	spread := len(pieces) >= manyPieces && o.Pause == nil
	if spread {
		lists, err = parallel.Collect(len(pieces), func(_ *struct{}, i int) ([]Translation, error) {
			helper := t.model.borrow()
			defer t.model.translators.Put(helper)
			return helper.translateRun(pieces[i].Run, starts[i], o)
		})
	}
	for i := 0; i < len(pieces) && !spread && err == nil; i++ {
		lists[i], err = t.translateRun(pieces[i].Run, starts[i], o)
	}
	if err != nil {
		return nil, err
	}
	t.results = t.results[:0]
	for rank := 0; rank == 0 || slices.ContainsFunc(lists, func(list []Translation) bool { return rank < len(list) }); rank++ {
		t.results = append(t.results, t.assemble(pieces, lists, rank, o))
	}
	return t.results, nil
}

// translateRun returns translations with their tags, aligned to the run's own piece, which starts at an offset.
func (t *Translator) translateRun(run *markup.Run, offset int, o Options) ([]Translation, error) {
	if run == nil {
		return nil, nil
	}
	wanted := o.Alignment
	o.Alignment, o.syntax.inSentence = true, func(s Span) Span { return Span{Start: offset + run.Source(s).Start} }
	list, err := t.translatePlain(run.Plain, nil, o)
	list = slices.Clone(list)
	for i := range list {
		r := &list[i]
		var target func(Span) Span
		if r.Text, target = run.Render(r.Text, r.Alignment.Words, r.Alignment.Phrases); !wanted {
			r.Alignment = nil
		}
		r.Alignment.move(run.Source, target)
	}
	return list, err
}

func (t *Translator) assemble(pieces []markup.Piece, lists [][]Translation, rank int, o Options) (whole Translation) {
	if o.Features {
		whole.Features = make(feature.Vector, len(t.model.Weights))
	}
	if o.Alignment {
		whole.Alignment = new(Alignment)
	}
	var html strings.Builder
	read := 0
	for i, piece := range pieces {
		part := Translation{Text: piece.Raw}
		if list := lists[i]; list != nil {
			part = list[min(rank, len(list)-1)]
		}
		for f, value := range part.Features {
			whole.Features[f] += value
		}
		if part.Alignment != nil {
			whole.Alignment.add(part.Alignment, read, html.Len())
		}
		html.WriteString(part.Text)
		whole.Score, read = whole.Score+part.Score, read+len(piece.Raw)
	}
	whole.Text = html.String()
	return whole
}
