package render

import (
	"fmt"
	"strings"

	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// A describer spells the rules that were applied to a text, for people to read.
type describer struct {
	model *model.Parts
	text  *source.Text
}

// describe spells a step's rule, as in "NP: [1] of [2] → [2] の [1]".
func (d describer) describe(step *feature.Step) string {
	var parts []string
	if step.Label != 0 {
		parts = append(parts, labelName(d.model, step.Label)+":")
	}
	gaps := 0
	for _, token := range appendFrontier(nil, step) {
		if token == gap {
			gaps++
			parts = append(parts, fmt.Sprintf("[%d]", gaps))
		} else {
			parts = append(parts, d.text.Spelling(token))
		}
	}
	return strings.Join(d.appendTarget(append(parts, "→"), step), " ")
}

func (d describer) appendTarget(parts []string, step *feature.Step) []string {
	switch step.Origin {
	case feature.FromCopy:
		return append(parts, d.text.Spelling(int(step.Start)))
	case feature.FromTerm:
		return append(parts, d.text.Notes[step.Start].Term)
	}
	for _, symbol := range step.Record.Target() {
		switch {
		case rules.IsGap(symbol):
			parts = append(parts, fmt.Sprintf("[%d]", rules.GapOf(symbol)+1))
		case symbol < vocab.Reserved:
			parts = append(parts, [...]string{vocab.Begin: "<s>", vocab.End: "</s>"}[symbol])
		case rules.IsWord(symbol):
			parts = append(parts, string(d.model.TargetWords.Word(symbol)))
		}
	}
	return parts
}

// labelName spells a label, with a prime if it is partial. One that the model lacks is X.
func labelName(m *model.Parts, label uint32) string {
	name := "X"
	if spelled := m.Labels.Word(label / 2); len(spelled) > 0 {
		name = string(spelled)
	}
	if label&tree.Partial != 0 {
		name += "'"
	}
	return name
}
