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
	writer text.Writer
	trees  []byte
	spare  feature.Vector // room for the next drafts' features, so that a list allocates seldom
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
	d.open(s.From)
	if first := &derivation.Steps[0]; first.Origin == feature.FromNetwork {
		d.addGenerated(first)
		return
	}
	d.grow(derivation.Steps)
	d.writeRoots()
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

// open starts a sentence at a token, unless that only starts the next part of a very long one.
func (d *draft) open(token int) {
	tokens := d.text.Tokens
	if tokens[token].Opens {
		capitalize := !d.model.Tokenized && !text.StartsLower(tokens[token:])
		d.writer.Begin(d.text.Plain[:d.endOf(token)], d.gapBefore(token), capitalize)
	}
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
func (d *draft) sourceOf(from, to int) Span {
	return Span{Start: d.text.Tokens[from].Start, End: d.text.Tokens[to-1].End}
}

// copy writes the term of a token, or else the token. It returns where that starts.
func (d *draft) copy(token int) int {
	t, note := d.text, d.text.Notes[token]
	if t.Words[token].Term == nil {
		return d.writer.Copy(t.Tokens[token].Spelling(t.Plain), t.Tokens, token, text.Lower)
	}
	if note.Shape == text.Title && t.Tokens[token].Initial && !d.writer.AtStart() {
		note.Shape = text.Lower
	}
	return d.writer.Term(note.Term, t.Tokens, token, note.Shape)
}
