package render

import (
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/text"
)

// leastAttention is the least weight that an Alignment lists.
const leastAttention = 0.02

// addGenerated spells out the words that a network wrote for a sentence.
func (d *draft) addGenerated(s source.Sentence, step *feature.Step) {
	d.slots = d.slots[:0]
	for i, word := range step.Generated {
		o := d.generatedOutput(word)
		o.slot = int32(i)
		d.outputs, d.slots = append(d.outputs, o), append(d.slots, slot{})
	}
	d.writeSentence(s)
	if d.options.Alignment {
		d.alignGenerated(step)
	}
}

func (d *draft) generatedOutput(word feature.Generated) output {
	if word.Copied {
		return d.copyOutput(word.Source)
	}
	o := wordOutput([]byte(word.Text), d.model.TargetWords.StyleOf(word.Text).Guarded(word.Text))
	o.source, o.shape = int32(word.Source), d.text.Notes[word.Source].Shape
	if d.text.Tokens[word.Source].Shouts {
		o.shape = text.Upper
	}
	return o
}

// alignGenerated puts each token in one phrase, with the first word that looks at it.
func (d *draft) alignGenerated(step *feature.Step) {
	a, from := d.Alignment, int(step.Start)
	paired, end := make([]bool, step.End-step.Start), 0
	for i, word := range step.Generated {
		token, written := &d.text.Tokens[word.Source], d.slots[i].written
		link := Link{Source: d.sourceOf(word.Source, word.Source+1), Target: written}
		if word.Copied || token.Item == text.NoItem {
			a.Words = append(a.Words, link)
		}
		if word.Copied && token.IsWord() && d.text.Words[word.Source].Term == nil {
			a.Unknown = append(a.Unknown, link.Source)
		}
		if paired[word.Source-from] {
			link.Source = emptyAt(link.Source.Start)
		}
		a.Phrases = append(a.Phrases, link)
		paired[word.Source-from], end = true, written.End
		for k, weight := range word.Attention {
			if weight >= leastAttention {
				attended := Link{Source: d.sourceOf(from+k, from+k+1), Target: written}
				a.Attention = append(a.Attention, Weighted{attended, weight})
			}
		}
	}
	for k := range paired {
		if !paired[k] {
			a.Phrases = append(a.Phrases, Link{Source: d.sourceOf(from+k, from+k+1), Target: emptyAt(end)})
		}
	}
}
