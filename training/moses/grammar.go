package moses

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/targum-mt/targum/store/rules"
)

// In a hierarchical rule table each side ends with the rule's label, and links tie the gaps together:
//
//	ne [X][X] pas [X] ||| not [X][X] [X] ||| scores ||| 0-0 1-1 2-0
const gapName, labelName = "[X][X]", "[X]"

// glueGrammar is the one that Moses's training writes, and that Targum has built in.
var glueGrammar = []string{
	"<s> [X] ||| <s> [S] ||| 1 ||| 0-0 ||| 0",
	"[X][S] </s> [X] ||| [X][S] </s> [S] ||| 1 ||| 0-0 1-1 ||| 0",
	"[X][S] [X][X] [X] ||| [X][S] [X][X] [S] ||| 2.718 ||| 0-0 1-1 ||| 0",
}

func checkGlue(r *row) error {
	var start string
	for _, field := range r[:3] {
		start += strings.Join(field, " ") + separator
	}
	if !slices.ContainsFunc(glueGrammar, func(rule string) bool { return strings.HasPrefix(rule, start) }) {
		return errors.New("this is not a rule of the standard glue grammar, " +
			"which the table with the widest [max-chart-span] must be")
	}
	return nil
}

// stripLabels takes the label off each side of a row.
func stripLabels(r *row) error {
	for side, symbols := range r[:2] {
		if len(symbols) < 2 || symbols[len(symbols)-1] != labelName {
			return fmt.Errorf(
				"expected some symbols and then %s on each side: Targum imports only unlabelled grammars", labelName)
		}
		r[side] = symbols[:len(symbols)-1]
		if at := slices.IndexFunc(r[side], isLabelledGap); at >= 0 {
			return fmt.Errorf("the gap %s has a label: Targum imports only %s", symbols[at], gapName)
		}
	}
	if len(r[0]) == 1 && r[0][0] == gapName {
		return errors.New("a source side cannot be a gap alone")
	}
	return nil
}

func isLabelledGap(symbol string) bool {
	return symbol != gapName && symbol[0] == '[' && strings.Contains(symbol, "][")
}

var errUntiedGap = errors.New("each gap must link to exactly one gap of the other side")

// tieGaps numbers the gaps of a rule's target by their links, and keeps only the links between words.
func tieGaps(source []uint32, r *rules.Rule) error {
	var gaps []byte
	for at, symbol := range source {
		if symbol == rules.SourceGap {
			gaps = append(gaps, byte(at))
		}
	}
	if len(gaps) > rules.MaxGaps {
		return fmt.Errorf("more than %d gaps", rules.MaxGaps)
	}
	var wordLinks rules.Links
	tied := make([]bool, len(gaps))
	for links := r.Links; len(links) > 0; links = links[2:] {
		gap, target := slices.Index(gaps, links[0]), &r.Target[links[1]]
		switch {
		case gap < 0 && *target != rules.SourceGap && rules.IsWord(*target):
			wordLinks += links[:2]
		case gap >= 0 && *target == rules.SourceGap && !tied[gap]:
			*target = rules.Gap(gap, 0)
			tied[gap] = true
		default:
			return errUntiedGap
		}
	}
	if slices.Contains(tied, false) || slices.Contains(r.Target, rules.SourceGap) {
		return errUntiedGap
	}
	r.Links = wordLinks
	return nil
}

// gapLinks are the links that tie the gaps of a rule.
func gapLinks(source, target []uint32) (links rules.Links) {
	k := 0
	for at, symbol := range source {
		if symbol == rules.SourceGap {
			links += rules.Links([]byte{byte(at), byte(slices.Index(target, rules.Gap(k, 0)))})
			k++
		}
	}
	return links
}
