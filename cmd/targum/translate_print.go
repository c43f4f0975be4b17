package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/text/markup"
)

// A printer writes the translations of source, the line with the given number from 1.
type printer = func(out *bytes.Buffer, number int, source string, list []decoder.Translation) error

func printerFor(model *decoder.Model, asJSON, asList bool, graph string) printer {
	return func(out *bytes.Buffer, number int, source string, list []decoder.Translation) error {
		switch {
		case graph == "json":
			return printJSON(out, list[0].Hypergraph)
		case graph == "dot":
			out.WriteString(list[0].Hypergraph.Dot())
		case list[0].Explanation != "":
			fmt.Fprintf(out, "%s\n\n%s=> %s\n\n", source, list[0].Explanation, list[0].Text)
		case asJSON:
			return printJSON(out, model.NewReport(source, list, asList))
		case asList:
			printNBest(out, number, list, model)
		default:
			out.WriteString(cmp.Or(list[0].Tree, list[0].Text))
			out.WriteByte('\n')
		}
		return nil
	}
}

// declaringUTF8 corrects the encoding that a page declares, since the page is printed in UTF-8.
func declaringUTF8(write printer) printer {
	return func(out *bytes.Buffer, number int, source string, list []decoder.Translation) error {
		for i := range list {
			list[i].Text = markup.DeclareUTF8(list[i].Text)
		}
		return write(out, number, source, list)
	}
}

func printJSON[T decoder.Report | *decoder.Hypergraph](out *bytes.Buffer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

var nBestEscaper = strings.NewReplacer("|", markup.EscapeMoses("|"), "\n", "&#10;")

// printNBest follows Moses, which counts lines from 0.
func printNBest(out *bytes.Buffer, number int, list []decoder.Translation, model *decoder.Model) {
	for _, t := range list {
		text := nBestEscaper.Replace(cmp.Or(t.Tree, t.Text))
		fmt.Fprintf(out, "%d ||| %s ||| %s ||| %.4f\n", number-1, text, model.SpellFeatures(t.Features), t.Score)
	}
}
