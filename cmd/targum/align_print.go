package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/targum-mt/targum/training/align"
)

// aligned is a corpus with its links, and the one pair to draw, from 1, or 0 for all.
type aligned struct {
	*align.Corpus
	links [][]align.Link
	only  int
}

// An alignView writes to a buffer whose Flush reports any failure.
type alignView func(*bufio.Writer, aligned)

var alignViews = map[string]alignView{
	"links": func(out *bufio.Writer, a aligned) {
		for _, links := range a.links {
			_, _ = out.Write(append(align.AppendLinks(out.AvailableBuffer(), links), '\n'))
		}
	},
	"tokens": func(out *bufio.Writer, a aligned) {
		for i, links := range a.links {
			p := a.picture(i)
			source, target := strings.Join(p.Source, " "), strings.Join(p.Target, " ")
			_, _ = fmt.Fprintf(out, "%s\t%s\t%s\n", source, target, align.AppendLinks(nil, links))
		}
	},
	"dictionary": func(out *bufio.Writer, a aligned) {
		for _, e := range a.Dictionary(a.links) {
			_, _ = fmt.Fprintf(out, "%s\t%s\t%.4g\t%.4g\t%d\n",
				oneField(e.Source), oneField(e.Target), e.GivenSource, e.GivenTarget, e.Links)
		}
	},
	"grid": drawing(func(p align.Picture) string { return p.Text() + "\n" }),
	"svg":  drawing(align.Picture.SVG),
}

func drawing(draw func(align.Picture) string) alignView {
	return func(out *bufio.Writer, a aligned) {
		for i := range a.links {
			if a.only == 0 || a.only == i+1 {
				_, _ = out.WriteString(draw(a.picture(i)))
			}
		}
	}
}

func (a aligned) picture(i int) align.Picture {
	source, target := a.Tokens(i)
	for _, words := range [][]string{source, target} {
		for at, word := range words {
			words[at] = oneField(word)
		}
	}
	return align.Picture{Source: source, Target: target, Links: a.links[i]}
}

// oneField shows the white space within a token, such as an HTML tag, so that it cannot shift positions.
func oneField(token string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return '␣'
		}
		return r
	}, token)
}

func printAligned(view alignView, a aligned) error {
	out := bufio.NewWriterSize(os.Stdout, 64<<10)
	view(out, a)
	return out.Flush()
}

func printAccuracy(a align.Accuracy) error {
	_, err := fmt.Printf("AER %.4f  (precision %.4f, recall %.4f; %d pairs, %d links, %d sure gold links)\n",
		a.ErrorRate(), a.Precision(), a.Recall(), a.Pairs, a.Links, a.Sure)
	return err
}
