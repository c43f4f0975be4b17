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
	start := strings.Join([]string{strings.Join(r[0], " "), strings.Join(r[1], " "), strings.Join(r[2], " "), ""}, Separator)
	if !slices.ContainsFunc(glueGrammar, func(rule string) bool { return strings.HasPrefix(rule, start) }) {
		return errors.New("this is not a rule of the standard glue grammar, which is the only second table that Targum has")
	}
	return nil
}

// stripLabels takes the label off each side of a row.
func stripLabels(r *row) error {
	for side, symbols := range r[:2] {
		if len(symbols) < 2 || symbols[len(symbols)-1] != labelName {
			return fmt.Errorf("expected some symbols and then %s on each side: Targum imports only unlabelled grammars", labelName)
		}
		r[side] = symbols[:len(symbols)-1]
		if i := slices.IndexFunc(r[side], func(s string) bool { return s != gapName && s[0] == '[' && strings.Contains(s, "][") }); i >= 0 {
			return fmt.Errorf("the gap %s has a label: Targum imports only %s", symbols[i], gapName)
		}
	}
	if len(r[0]) == 1 && r[0][0] == gapName {
		return errors.New("a source side cannot be a gap alone")
	}
	return nil
}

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
	words, tied := "", 0
	for links := r.Links; len(links) > 0; links = links[2:] {
		switch k := slices.Index(gaps, links[0]); {
		case k < 0 && r.Target[links[1]] != rules.SourceGap && rules.IsWord(r.Target[links[1]]):
			words += string(links[:2])
		case k >= 0 && r.Target[links[1]] == rules.SourceGap && tied&(1<<k) == 0:
			r.Target[links[1]], tied = rules.Gap(k, 0), tied|1<<k
		default:
			tied = -1
		}
	}
	if r.Links = rules.Links(words); tied != 1<<len(gaps)-1 || slices.Contains(r.Target, rules.SourceGap) {
		return errors.New("each gap must link to exactly one gap of the other side")
	}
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
