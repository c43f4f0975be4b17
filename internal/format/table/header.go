package table

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/targum-mt/targum/internal/text/langtag"
)

var (
	sourceHeadings = []string{"source", "src", "original", "term"}
	targetHeadings = []string{"target", "tgt", "trg", "translation", "translated"}

	// headingFiller matches what "Source text" and "sentence_en" add to the word that matters.
	headingFiller = regexp.MustCompile(`^(?:text|sentence|term|lang)[ _-]+|` +
		`[ _-]+(?:text|sentence|term|segment|string|language|translation)s?$|:$`)
	languageCode = regexp.MustCompile(`^[a-z]{2}(?:[_-][a-z0-9]{2,4}){0,2}$`)
)

// headingWords returns what a heading such as "Source text (en)" may be read as, the most telling first.
func headingWords(cell string) []string {
	outer, inner, _ := strings.Cut(strings.ToLower(strings.TrimSuffix(cell, ")")), "(")
	return []string{inner, headingFiller.ReplaceAllString(strings.TrimSpace(outer), "")}
}

// LanguageOfHeading returns the language that a column's heading names, if any.
func LanguageOfHeading(cell string, o langtag.Pair) string {
	words := headingWords(cell)
	named := langtag.Named(words[1])
	if named != "" && langtag.Compare(named, words[0]) == langtag.Unrelated { // "English (UK)" is not Ukrainian
		words[0] = ""
	}
	for _, word := range words {
		if word == "" {
			continue
		}
		for _, wanted := range []string{o.Source, o.Target} {
			if langtag.Compare(wanted, word) != langtag.Unrelated {
				return word
			}
			// A heading may name a language in the other one of the pair, as "Englisch" does.
			for _, speaker := range []string{o.Source, o.Target} {
				base, _ := language.Make(wanted).Base()
				namer := display.Languages(language.Make(speaker))
				if namer != nil && strings.EqualFold(namer.Name(base), word) {
					return base.String()
				}
			}
		}
		if _, ok := langtag.Parse(word); ok && languageCode.MatchString(word) {
			return word
		}
	}
	return named
}

// A Heading is what a row would say about the columns, were it the header.
type Heading struct {
	Tags           []string // by column
	source, target int      // the columns that are called so, or -1
}

// HeadingOf reads a row as a header.
func HeadingOf(r Row, o langtag.Pair) Heading {
	h := Heading{source: -1, target: -1}
	for i, cell := range r.Cells {
		h.Tags = append(h.Tags, LanguageOfHeading(cell, o))
		if word := headingWords(cell)[1]; h.source < 0 && slices.Contains(sourceHeadings, word) {
			h.source = i
		} else if h.target < 0 && slices.Contains(targetHeadings, word) {
			h.target = i
		}
	}
	return h
}

// columns finds the source and target by language, or else by role where no other language is named.
func (h Heading) columns(o langtag.Pair) (source, target int, ok bool) {
	m := langtag.NewMatcher(o)
	source, target, ok = m.Pick(h.Tags)
	if ok {
		return source, target, true
	}
	if source < 0 && h.source >= 0 && h.Tags[h.source] == "" {
		source = h.source
	}
	if target < 0 && h.target >= 0 && h.Tags[h.target] == "" {
		target = h.target
	}
	return source, target, source >= 0 && target >= 0 && source != target
}

func (h Heading) namesSource(o langtag.Pair) bool {
	return h.source == 0 || langtag.NewMatcher(o).Rate(h.Tags[0])[0] != langtag.Unrelated
}

// mismatch says how the heading names languages other than those wanted, if it does.
func (h Heading) mismatch(o langtag.Pair) string {
	m := langtag.NewMatcher(o)
	m.Pick(h.Tags)
	if len(m.Tags()) < 2 {
		return ""
	}
	return m.Mismatch()
}
