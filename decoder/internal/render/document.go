package render

import (
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/text/markup"
)

// Tag returns the translations of a run's plain text with its tags put back by their alignments.
// If it keeps those, they are then of the run's own piece.
func Tag(run *markup.Run, list []Translation, keepAlignment bool) []Translation {
	list = slices.Clone(list)
	for i := range list {
		t := &list[i]
		var target func(Span) Span
		t.Text, target = run.Render(t.Text, t.Alignment.Words, t.Alignment.Phrases)
		if !keepAlignment {
			t.Alignment = nil
		}
		t.Alignment.move(run.Source, target)
	}
	return list
}

// Assemble makes translations of a document from those of its pieces, of which the copied ones have none.
// The n-th takes the n-th of each piece, or its last.
func Assemble(pieces []markup.Piece, lists [][]Translation, features feature.List, o Options) []Translation {
	longest := 1
	for _, list := range lists {
		longest = max(longest, len(list))
	}
	documents := make([]Translation, longest)
	for rank := range documents {
		whole := &documents[rank]
		if o.Features {
			whole.Features = make(feature.Vector, features.Values())
		}
		if o.Alignment {
			whole.Alignment = new(Alignment)
		}
		assemble(whole, pieces, lists, rank)
	}
	return documents
}

func assemble(whole *Translation, pieces []markup.Piece, lists [][]Translation, rank int) {
	var text strings.Builder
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
			whole.Alignment.add(part.Alignment, read, text.Len())
		}
		whole.Score += part.Score
		text.WriteString(part.Text)
		read += len(piece.Raw)
	}
	whole.Text = text.String()
}
