package render

import (
	"unicode/utf8"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/text/markup"
)

// AssembleForms makes translations of the branches of an ICU choice from those of each form.
func AssembleForms(forms []markup.Form, lists [][]Translation, features feature.List, o Options) []Translation {
	var pieces []markup.Piece
	var parts [][]Translation
	read := 0 // Assemble takes the pieces to follow one another in the source
	for i, form := range forms {
		read += len(form.Opener)
		by := form.Source.Start - read
		MoveSource(lists[i], func(s Span) Span { return Span{Start: s.Start + by, End: s.End + by} })
		pieces = append(pieces, markup.Piece{Raw: form.Opener}, markup.Piece{}, markup.Piece{Raw: "}"})
		parts = append(parts, nil, lists[i], nil)
		read += len("}")
	}
	return Assemble(pieces, parts, features, o)
}

// RestoreCount turns translations of a form's numbered text into those of its branch.
// It leaves out those that lost the number, and returns nil if the best did.
func RestoreCount(form markup.Form, branch string, list []Translation) (restored []Translation) {
	for rank, t := range list {
		text, ok := form.Restore(t.Text)
		switch {
		case ok:
			t.Alignment.move(following(form.Count.Text, branch), unmoved)
			Reword(&t, text)
			restored = append(restored, t)
		case rank == 0:
			return nil
		}
	}
	return restored
}

// Reword gives a translation a text that differs in one word.
func Reword(t *Translation, text string) {
	t.Alignment.move(unmoved, following(t.Text, text))
	t.Text = text
}

func unmoved(s Span) Span { return s }

// following maps the spans of a text to those of a copy in which one word was replaced.
func following(before, after string) func(Span) Span {
	word := 0
	for word < min(len(before), len(after)) && before[word] == after[word] {
		word++
	}
	for word > 0 && word < len(after) && !utf8.RuneStart(after[word]) {
		word--
	}
	move := func(offset int) int {
		if offset <= word {
			return offset
		}
		return max(word, offset+len(after)-len(before))
	}
	return func(s Span) Span { return Span{Start: move(s.Start), End: move(s.End)} }
}
