package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/format/inline"
)

var (
	tagName = regexp.MustCompile(`^<(/?)([A-Za-z][\w-]*)`)
	// verbatimTag matches a start tag whose content is not translated.
	verbatimTag = regexp.MustCompile(`(?i)^<(?:code|kbd|samp|var|tt|pre|script|style|textarea|math|svg)[\s>]|` +
		`\stranslate\s*=\s*["']?no\b|\bnotranslate\b`)
	breakingTag = regexp.MustCompile(`(?i)^</?(?:br|hr|p|div|li|[ou]l|t[dhr]|table|details|summary|h[1-6])[\s/>]`)
)

// maxOpen bounds the search for a tag's partner.
const maxOpen = 32

// withTagsPaired has the raw HTML elements among tokens follow their words, if they nest with the other inlines.
func withTagsPaired(tokens []token) []token {
	paired := slices.Clone(tokens)
	var open []int // start tags, and openers of Markdown
	for i, t := range tokens {
		switch {
		case t.Type == inline.Open:
			open = append(open, i)
		case t.Type == inline.Close:
			for tokens[open[len(open)-1]].Type != inline.Open {
				open = open[:len(open)-1]
			}
			open = open[:len(open)-1]
		case t.Type == inline.Text || !t.Code.isTag:
		case breakingTag.MatchString(t.Code.raw):
			paired[i].Type = inline.Break
		case !strings.HasPrefix(t.Code.raw, "</"):
			open = append(open, i)
		default:
			if depth := startOf(tokens, open, nameOf(t)); depth >= 0 {
				paired[open[depth]].Type, paired[i].Type = inline.Open, inline.Close
				open = open[:depth]
			}
		}
	}
	return withVerbatimJoined(paired)
}

func nameOf(tag token) string {
	if match := tagName.FindStringSubmatch(tag.Code.raw); match != nil {
		return strings.ToLower(match[2])
	}
	return ""
}

// startOf returns the depth in open of the start tag of a name, or -1.
func startOf(tokens []token, open []int, name string) int {
	for depth := len(open) - 1; depth >= max(0, len(open)-maxOpen); depth-- {
		if tokens[open[depth]].Type == inline.Open {
			break
		}
		if nameOf(tokens[open[depth]]) == name {
			return depth
		}
	}
	return -1
}

// withVerbatimJoined makes one object of each element whose content is not translated.
func withVerbatimJoined(tokens []token) (joined []token) {
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		if t.Type != inline.Open || !t.Code.isTag || !verbatimTag.MatchString(t.Code.raw) {
			joined = append(joined, t)
			continue
		}
		first := i
		for depth := 1; depth > 0; {
			i++
			switch tokens[i].Type {
			case inline.Open:
				depth++
			case inline.Close:
				depth--
			}
		}
		joined = append(joined, token{Type: inline.Object, Code: &code{content: tokens[first : i+1]}})
	}
	return joined
}

// expanded undoes withVerbatimJoined.
func expanded(tokens []token) (all []token) {
	for _, t := range tokens {
		if t.Type == inline.Object && t.Code.content != nil {
			all = append(all, t.Code.content...)
		} else {
			all = append(all, t)
		}
	}
	return all
}
