package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/training/moses"
)

// A printer writes the translations of source, the line with the given number from 1.
type printer = func(out *bytes.Buffer, number int, source string, list []decoder.Translation) error

func printerFor(asJSON, asList bool) printer {
	switch {
	case asJSON:
		return func(out *bytes.Buffer, _ int, source string, list []decoder.Translation) error {
			encoder := json.NewEncoder(out)
			encoder.SetEscapeHTML(false)
			return encoder.Encode(decoder.NewReport(source, list, asList))
		}
	case asList:
		return printNBest
	}
	return func(out *bytes.Buffer, _ int, _ string, list []decoder.Translation) error {
		out.WriteString(list[0].Text)
		return out.WriteByte('\n')
	}
}

var nBestEscaper = strings.NewReplacer("|", moses.Escape("|"), "\n", "&#10;")

// printNBest follows Moses, which counts lines from 0.
func printNBest(out *bytes.Buffer, number int, _ string, list []decoder.Translation) error {
	for _, t := range list {
		line := fmt.Appendf(out.AvailableBuffer(), "%d ||| %s |||", number-1, nBestEscaper.Replace(t.Text))
		for _, g := range t.Features.Groups() {
			line = moses.AppendFeatures(append(line, ' '), t.Features, g)
		}
		out.Write(fmt.Appendf(line, " ||| %.4f\n", t.Score))
	}
	return nil
}
