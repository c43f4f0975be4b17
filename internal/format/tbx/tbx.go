// Package tbx parses termbases in TBX 2, TBX 3 and TBX-Min.
package tbx

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/orisano/gosax"

	"github.com/targum-mt/targum/internal/format/inline"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/xmlscan"
)

// A Concept is the terms that name one thing, in all languages.
type Concept struct {
	Line  int
	Terms []Term
}

// A Term is one name for a concept.
type Term struct {
	Language, Text string
	Status         Status
}

// A Status says how welcome a term is. More is better.
type Status int

// The statuses.
const (
	Deprecated Status = iota - 2 // or superseded, or forbidden
	Admitted
	Unstated
	Preferred
)

// In returns the terms that have a language tag, the most welcome first.
func (c *Concept) In(language string) []Term {
	terms := slices.DeleteFunc(slices.Clone(c.Terms), func(t Term) bool { return t.Language != language })
	slices.SortStableFunc(terms, func(a, b Term) int { return cmp.Compare(b.Status, a.Status) })
	return terms
}

// Parse calls use on each concept in order.
func Parse(t lines.Text, use func(*Concept) error) error {
	x := xmlscan.New(t)
	return x.RootsAmong([]string{"martif", "tbx", "TBX"}, func() error {
		for depth := x.Depth(); x.Within(depth); {
			if name := string(x.Name()); x.Event != gosax.EventStart || name != "termEntry" && name != "conceptEntry" {
				continue
			}
			c := readConcept(x)
			if x.Err != nil {
				break
			}
			if err := use(c); err != nil {
				return err
			}
		}
		return x.Err
	})
}

func readConcept(x *xmlscan.Scanner) *Concept {
	x.StartUnit()
	defer x.EndUnit()
	c, language := &Concept{Line: x.Line}, ""
	for depth := x.Depth(); x.Within(depth); {
		if x.Event != gosax.EventStart {
			continue
		}
		switch string(x.Name()) {
		case "langSet", "langSec":
			language = cmp.Or(x.Attribute("xml:lang"), x.Attribute("lang"))
		case "tig", "ntig", "termSec":
			if term := readTerm(x, language); term.Text != "" {
				c.Terms = append(c.Terms, term)
			}
		}
	}
	return c
}

// statusField matches the element or type that holds a status. Besides TBX's own, tools export one named Status.
var statusField = regexp.MustCompile(`(?i)^(?:(?:administrative|usage|term)? ?status|normativeAuthorization)$`)

func readTerm(x *xmlscan.Scanner, language string) Term {
	term := Term{Language: language}
	for depth := x.Depth(); x.Within(depth); {
		switch {
		case x.Event != gosax.EventStart:
		case string(x.Name()) == "term":
			term.Text = readText(x)
		case statusField.Match(x.Name()) || statusField.MatchString(x.Attribute("type")):
			if status := statusOf(readText(x)); status != Unstated && term.Status != Deprecated {
				term.Status = status
			}
		}
	}
	return term
}

func readText(x *xmlscan.Scanner) string {
	return strings.Join(strings.FieldsFunc(inline.Plain(inline.Read(x, nil)), isSpace), " ")
}

func isSpace(r rune) bool { return strings.ContainsRune(" \t\r\n", r) }

var (
	deprecated = regexp.MustCompile(
		`(?i)deprecated|superseded|forbidden|prohibited|obsolete|rejected|not.?(?:recommended|allowed|use)`)
	admitted = regexp.MustCompile(`(?i)admitted|no[nt].?preferred`)
)

func statusOf(value string) Status {
	switch {
	case deprecated.MatchString(value):
		return Deprecated
	case admitted.MatchString(value):
		return Admitted
	case strings.Contains(strings.ToLower(value), "preferred"):
		return Preferred
	}
	return Unstated
}
