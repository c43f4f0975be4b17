package markup

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/targum-mt/targum/internal/text/plural"
)

// BranchPairs returns what an ICU message and its translation can teach, as a translator will meet it: the text around
// their choices, and each branch of the translation with its source, both with a number of its class. It returns
// nil unless they have a choice in common.
func BranchPairs(message, translation, source, target string) [][2]string {
	if !IsMessage(message) || !IsMessage(translation) {
		return nil
	}
	return branchPairs([2]string{message, translation}, Rules{Source: source, Target: target}, counter{}, 0)
}

func branchPairs(texts [2]string, rules Rules, count counter, depth int) (pairs [][2]string) {
	var sides [2]*textScanner
	for i, text := range texts {
		sides[i] = &textScanner{text: text, dialect: icuDialect, depth: depth, counts: depth > 0, counter: count}
		sides[i].scan()
	}
	byArgument := map[string][]choice{}
	for _, c := range sides[0].choices {
		byArgument[c.argument] = append(byArgument[c.argument], c)
	}
	for _, translated := range sides[1].choices {
		candidates := byArgument[translated.argument]
		if len(candidates) == 0 {
			continue
		}
		c := candidates[0]
		byArgument[c.argument] = candidates[1:]
		originals := c.spansFor(texts[0], rules)
		for _, b := range translated.branches {
			span, ok := originals[b.selector]
			if !ok {
				continue
			}
			delete(originals, b.selector)
			inner := count
			if c.kind != selectKind {
				inner = c.counterOf(b.selector, rules.Target)
			}
			pairs = append(pairs, branchPairs([2]string{span.of(texts[0]), b.of(texts[1])}, rules, inner, depth+1)...)
		}
	}
	if pairs == nil && depth == 0 {
		return nil
	}
	if around := [2]string{sides[0].around(), sides[1].around()}; hasLetter(around[0]) && hasLetter(around[1]) {
		pairs = append(pairs, around)
	}
	return pairs
}

// spansFor returns the text that each selector of a translation translates.
func (c choice) spansFor(text string, rules Rules) map[string]Span {
	branches := c.branches
	if c.kind != selectKind {
		branches = c.branchesFor(text, rules.Source, rules.Target)
	}
	spans := map[string]Span{}
	for _, b := range branches {
		spans[b.selector] = b.Span
	}
	if c.kind == pluralKind && plural.Of(rules.Target, c.counterOf(plural.Other, rules.Target).number) != plural.Other {
		delete(spans, plural.Other) // it is for fractions, and would teach the sample a wrong form
	}
	return spans
}

// around returns the text with Object for each choice, and with a number or Object for its count.
func (s *textScanner) around() string {
	type swap struct {
		Span
		with string
	}
	var swaps []swap
	for _, c := range s.choices {
		swaps = append(swaps, swap{c.Span, Object})
	}
	if count := (Span{s.countStart, s.countEnd}); count.End > 0 && s.counter.known {
		swaps = append(swaps, swap{count, strconv.Itoa(s.counter.number)})
	} else if count.End > 0 {
		swaps = append(swaps, swap{count, Object})
	}
	slices.SortFunc(swaps, func(x, y swap) int { return x.Start - y.Start })
	var text strings.Builder
	done := 0
	for _, swap := range swaps {
		text.WriteString(s.text[done:swap.Start] + swap.with)
		done = swap.End
	}
	return strings.ReplaceAll(text.String()+s.text[done:], "''", "'")
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }
