package render

import (
	"strings"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/text"
)

// A draft is one translation being put together, a sentence at a time.
type draft struct {
	model   *model.Parts
	scoring *feature.Model
	text    *source.Text
	options Options

	Translation
	outputs []output
	writer  text.Writer
	trees   []byte
	spare   feature.Vector // room for the next drafts' features, so that a list allocates seldom
	branching
}

func newDraft(m *model.Parts) draft {
	return draft{model: m, scoring: m.Scoring(), writer: text.Writer{Language: m.Target}}
}

func (d *draft) start(text *source.Text, o Options) {
	d.text, d.options, d.Translation = text, o, Translation{}
	d.writer.Line, d.trees = d.writer.Line[:0], d.trees[:0]
	if o.Alignment {
		d.Alignment = new(Alignment)
	}
	if o.Features {
		const mostAtOnce = 32
		width := d.model.Features.Values()
		if len(d.spare) < width {
			d.spare = make(feature.Vector, width*min(max(o.NBest, 1), mostAtOnce))
		}
		d.Features, d.spare = d.spare[:width:width], d.spare[width:]
	}
}

// add appends the translation of the next sentence.
func (d *draft) add(s source.Sentence, derivation engine.Derivation) {
	d.Score += derivation.Score
	if d.options.Features {
		d.scoring.Replay(d.Features, derivation.Steps)
	}
	d.outputs = d.outputs[:0]
	if first := &derivation.Steps[0]; first.Origin == feature.FromNetwork {
		d.addGenerated(s, first)
		return
	}
	d.grow(derivation.Steps)
	d.listRoots()
	d.writeSentence(s)
	if !d.options.Alignment && !d.options.Tree {
		return
	}
	for _, root := range d.roots {
		d.measure(&d.branches[root])
	}
	if d.options.Alignment {
		d.align()
	}
	if d.options.Alignment && derivation.Nested {
		d.listRules(s.Tree != nil)
	}
	if d.options.Tree {
		d.bracket()
	}
}

func (d *draft) finish() Translation {
	d.writer.Line = append(d.writer.Line, d.gapBefore(len(d.text.Tokens))...)
	d.Text, d.Tree = string(d.writer.Line), strings.TrimPrefix(string(d.trees), " ")
	return d.Translation
}

// writeSentence writes the outputs of a sentence, or of the next part of a very long one.
func (d *draft) writeSentence(s source.Sentence) {
	var setting text.Setting
	if !d.model.Tokenized {
		setting = text.SettingOf(s.Tokens[s.From:s.To])
		d.mend(s)
	}
	if s.Tokens[s.From].Opens {
		d.writer.Begin(s.Plain[:d.endOf(s.From)], d.gapBefore(s.From), setting)
	}
	d.write()
	if key := s.KeyIn(); key != nil {
		d.restoreKey(key)
	}
	d.fillSlots()
}

// endOf is the byte of the source at which so many tokens end.
func (d *draft) endOf(tokens int) int {
	if tokens == 0 {
		return 0
	}
	return d.text.Tokens[tokens-1].End
}

// gapBefore is the white space to keep before a token, or before the end. Tokenised text keeps only its line breaks.
func (d *draft) gapBefore(token int) string {
	end := len(d.text.Plain)
	if token < len(d.text.Tokens) {
		end = d.text.Tokens[token].Start
	}
	gap := d.text.Plain[d.endOf(token):end]
	if d.model.Tokenized && !strings.Contains(gap, "\n") {
		return ""
	}
	return gap
}

// sourceOf is the bytes of some tokens.
func (d *draft) sourceOf(from, to int) Span { return d.text.Span(from, to) }
