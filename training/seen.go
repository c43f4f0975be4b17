package training

import (
	"slices"

	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/rules"
)

// This file finds the pairs that a finished model was trained on. It has no corpus, but it has their long n-grams
// and phrases.

func markSeen(dev devPairs, parts *model.Parts) {
	for i, pair := range dev {
		source, target := slices.Clone(pair.tokens.Source), slices.Clone(pair.tokens.Target)
		text.MatchIdentifiers(source, target)
		targetIDs := idsOf(target, parts.TargetWords, parts.Tokenized)
		sourceIDs := idsOf(source, parts.SourceWords, parts.Tokenized)
		dev[i].seen = hasNGrams(parts, targetIDs) ||
			slices.ContainsFunc(parts.Tables, func(t *rules.Table) bool { return hasPhrases(t, sourceIDs, targetIDs) })
	}
}

func idsOf(tokens []text.Token, words model.Lexicon, tokenized bool) []uint32 {
	ids := make([]uint32, len(tokens))
	for i := range tokens {
		ids[i] = words.Lookup(&tokens[i], tokenized)
	}
	return ids
}

// hasNGrams says whether the language model knows every history of a sentence, at a length that rules out chance.
func hasNGrams(parts *model.Parts, sentence []uint32) bool {
	const history = 4
	state := parts.LMs[0].Begin()
	for i, word := range sentence {
		parts.LMs[0].Advance(&state, word)
		if state.Len() < min(i+2, history) {
			return false
		}
	}
	return parts.LMs[0].Order() > history
}

// hasPhrases says whether long rules give nearly all of the target. They remain when the language model is short or
// pruned.
func hasPhrases(table *rules.Table, source, target []uint32) bool {
	const long, nearlyAll = 5, 0.9
	covered := make([]bool, len(target))
	for start, word := range source {
		node := table.Root(word)
		for length := 1; ; length++ {
			if node.HasRules() && length >= min(long, len(source)) {
				markTargets(covered, target, table, node)
			}
			if !node.Extends() || start+length == len(source) {
				break
			}
			node = table.Child(table.Seek(node, length, source[start+length]), length)
		}
	}
	found := len(slices.DeleteFunc(covered, func(is bool) bool { return !is }))
	return float64(found) >= nearlyAll*float64(len(target))
}

// markTargets marks the words of a sentence that some rule of a node gives.
func markTargets(covered []bool, sentence []uint32, table *rules.Table, node rules.Node) {
	for count, _, record := table.Block(node); count > 0; count, record = count-1, record.Next() {
		phrase := record.Target()
		for at := 0; at+len(phrase) <= len(sentence); at++ {
			if slices.Equal(sentence[at:at+len(phrase)], phrase) {
				copy(covered[at:], slices.Repeat([]bool{true}, len(phrase)))
			}
		}
	}
}
