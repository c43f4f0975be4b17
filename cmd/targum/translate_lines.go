package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/fill"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/internal/text/markup"
	"github.com/targum-mt/targum/internal/text/tree"
)

func (j *translateJob) translateLines(w io.Writer, path string, format decoder.Format) error {
	options := j.options
	options.Format = format
	if err := j.model.Honours(options); err != nil {
		return err
	}
	encoding := lines.Encoding{Name: j.terms.encoding, Shared: j.terms.glossaries != nil || j.terms.memories != nil}
	input, err := openInputIn([]string{path}, encoding)
	if err != nil {
		return err
	}
	defer input.Close()
	write := printerFor(j.model, j.asJSON, options.NBest > 0, j.graph)
	if format == decoder.HTML && !input.Charset().IsUTF8() {
		write = declaringUTF8(write)
	}
	batches := textBatches(input, format, isPage(path))
	var refusal error
	if j.model.ReadsTrees {
		batches = treeBatches(input)
	} else if j.format == "" && format == decoder.Text {
		batches = onlyText(input.Name, batches, &refusal)
	}
	if err := translateAll(w, j.model, input, batches, options, write); err != nil {
		return err
	}
	return refusal
}

// onlyText ends the batches, and sets refusal, if they start as a file in another format does.
// It looks only at what has arrived, so that a typed line is answered at once.
func onlyText(name string, batches iter.Seq[batch], refusal *error) iter.Seq[batch] {
	const longestHead = 16 << 10
	return func(yield func(batch) bool) {
		head := ""
		for b := range batches {
			if len(head) < longestHead && b.First <= mostHeadLines {
				text := strings.Join(b.Lines, "\n") + "\n"
				head += text[:min(len(text), longestHead)]
				if format := fill.Recognize(head); format != "" {
					*refusal = fmt.Errorf("%s: it is not plain text; give --format %s, or --format text "+
						"to translate it a line at a time", name, format)
					return
				}
			}
			if !yield(b) {
				return
			}
		}
	}
}

// mostHeadLines is how many lines of comments may come before a file shows its format.
const mostHeadLines = 200

// translateAll has all cores work on batches of input, and prints their output in order as soon as it is ready.
func translateAll(
	w io.Writer, model *decoder.Model, input *lines.Reader, batches iter.Seq[batch],
	options decoder.Options, write printer,
) error {
	type result struct {
		out bytes.Buffer
		err error
	}
	translate := func(t **decoder.Translator, batch batch) (r result) {
		if *t == nil {
			*t = model.NewTranslator()
		}
		for i, line := range batch.Lines {
			list, err := (*t).Translate(line, options)
			if err == nil {
				err = write(&r.out, batch.First+i, line, list)
			}
			if err != nil {
				r.err = tree.InFile(input, batch.line+i, err)
				break
			}
		}
		return r
	}
	for r := range parallel.Map(batches, translate) {
		if _, err := r.out.WriteTo(w); err != nil || r.err != nil {
			return errors.Join(r.err, err)
		}
	}
	return input.Err()
}

// A batch is texts to translate, numbered from First, that start at a line of the input.
type batch struct {
	lines.Batch
	line int
}

func treeBatches(input *lines.Reader) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		number := 0
		for line, block := range tree.Blocks(input) {
			number++
			if !yield(batch{lines.Batch{First: number, Lines: []string{block}}, line}) {
				return
			}
		}
	}
}

func textBatches(input *lines.Reader, format decoder.Format, isPage bool) iter.Seq[batch] {
	batches := input.Batches(2 << 10)
	if format == decoder.HTML {
		batches = markup.WholeElements(batches)
		if isPage { // other input may be snippets, each of which is owed a line at once
			batches = markup.WholeSentences(batches)
		}
	}
	return func(yield func(batch) bool) {
		for b := range batches {
			if !yield(batch{b, b.First}) {
				return
			}
		}
	}
}
