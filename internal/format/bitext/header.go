package bitext

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/targum-mt/targum/internal/text/langtag"
)

// languageNames maps the names of languages, in English and in themselves, to their tags.
var languageNames = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for _, base := range display.Values.BaseLanguages() {
		for _, namer := range []display.Namer{display.English.Languages(), display.Self} {
			// The common languages have two-letter codes, and keep a name that a rarer one shares.
			if name := strings.ToLower(namer.Name(base)); name != "" && len(names[name]) != 2 {
				names[name] = base.String()
			}
		}
	}
	return names
})

func languageNamed(name string) string { return languageNames()[strings.ToLower(name)] }

var (
	sourceHeadings = []string{"source", "src", "original", "term"}
	targetHeadings = []string{"target", "tgt", "trg", "translation", "translated"}

	// headingFiller matches what "Source text" and "sentence_en" add to the word that matters.
	headingFiller = regexp.MustCompile(`^(?:text|sentence|term|lang)[ _-]+|[ _-]+(?:text|sentence|term|segment|string|language|translation)s?$|:$`)
	languageCode  = regexp.MustCompile(`^[a-z]{2}(?:[_-][a-z0-9]{2,4}){0,2}$`)
)

// headingWords returns what a heading such as "Source text (en)" may be read as, the most telling first.
func headingWords(cell string) []string {
	outer, inner, _ := strings.Cut(strings.ToLower(strings.TrimSuffix(cell, ")")), "(")
	return []string{inner, headingFiller.ReplaceAllString(strings.TrimSpace(outer), "")}
}

// languageOfHeading returns the language that a column's heading names, if any.
func languageOfHeading(cell string, o Options) string {
	words := headingWords(cell)
	named := languageNamed(words[1])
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
			// A German's sheet says Englisch.
			for _, speaker := range []string{o.Source, o.Target} {
				base, _ := language.Make(wanted).Base()
				if namer := display.Languages(language.Make(speaker)); namer != nil && strings.EqualFold(namer.Name(base), word) {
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

// A heading is what a row would say about the columns, were it the header.
type heading struct {
	tags           []string // by column
	source, target int      // the columns that are called so, or -1
}

func headingOf(r row, o Options) heading {
	h := heading{source: -1, target: -1}
	for i, cell := range r.cells {
		h.tags = append(h.tags, languageOfHeading(cell, o))
		if word := headingWords(cell)[1]; h.source < 0 && slices.Contains(sourceHeadings, word) {
			h.source = i
		} else if h.target < 0 && slices.Contains(targetHeadings, word) {
			h.target = i
		}
	}
	return h
}

// columns finds the source and target by language, or else by role where no other language is named.
func (h heading) columns(o Options) (source, target int, ok bool) {
	m := newMatcher(o)
	if source, target, ok = m.pick(h.tags); ok {
		return source, target, true
	}
	if source < 0 && h.source >= 0 && h.tags[h.source] == "" {
		source = h.source
	}
	if target < 0 && h.target >= 0 && h.tags[h.target] == "" {
		target = h.target
	}
	return source, target, source >= 0 && target >= 0 && source != target
}

func (h heading) namesSource(o Options) bool {
	return h.source == 0 || newMatcher(o).rate(h.tags[0])[0] != langtag.Unrelated
}

// mismatch says how the heading names languages other than those wanted, if it does.
func (h heading) mismatch(o Options) string {
	m := newMatcher(o)
	if m.pick(h.tags); len(m.met) < 2 {
		return ""
	}
	return m.mismatch()
}
