package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/training/moses"
)

// A printer writes the translations of source, the line with the given number from 1.
type printer = func(out *bytes.Buffer, number int, source string, list []decoder.Translation) error

func printerFor(asJSON, asList bool) printer {
	switch {
	case asJSON:
		return func(out *bytes.Buffer, _ int, source string, list []decoder.Translation) error {
			return printJSON(out, source, list, asList)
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

type jsonTranslation struct {
	Text      string               `json:"text"`
	Score     float32              `json:"score"`
	Features  map[string][]float32 `json:"features"`
	Unknown   []string             `json:"unknown"`
	Alignment struct {
		Phrases []jsonLink `json:"phrases"`
		Words   []jsonLink `json:"words"`
	} `json:"alignment"`
	NBest []jsonTranslation `json:"nbest,omitempty"`
}

// A jsonLink counts code points, because JSON strings have no bytes.
type jsonLink struct {
	Source [2]int32 `json:"source"`
	Target [2]int32 `json:"target"`
}

// codePoints gives, for each byte offset into text, the number of code points before it.
func codePoints(text string) []int32 {
	counts := make([]int32, len(text)+1)
	for i := range len(text) {
		if counts[i+1] = counts[i]; utf8.RuneStart(text[i]) {
			counts[i+1]++
		}
	}
	return counts
}

func printJSON(out *bytes.Buffer, source string, list []decoder.Translation, withList bool) error {
	entries, inSource := make([]jsonTranslation, len(list)), codePoints(source)
	for i, t := range list {
		e, inTarget := &entries[i], codePoints(t.Text)
		convert := func(links []decoder.Link) []jsonLink {
			converted := make([]jsonLink, len(links))
			for j, l := range links {
				converted[j] = jsonLink{[2]int32{inSource[l.Source.Start], inSource[l.Source.End]}, [2]int32{inTarget[l.Target.Start], inTarget[l.Target.End]}}
			}
			return converted
		}
		e.Text, e.Score, e.Features, e.Unknown = t.Text, float32(t.Score), t.Features.Named(), []string{}
		e.Alignment.Phrases, e.Alignment.Words = convert(t.Alignment.Phrases), convert(t.Alignment.Words)
		for _, span := range t.Alignment.Unknown {
			e.Unknown = append(e.Unknown, source[span.Start:span.End])
		}
	}
	best := entries[0]
	if withList {
		best.NBest = entries
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(best)
}
