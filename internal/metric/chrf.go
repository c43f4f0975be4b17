package metric

import "slices"

const (
	chrFOrder = 6
	chrFBeta  = 2 // how much more recall matters than precision
)

// chrF's Stats are the n-grams of each order in the hypothesis, in the reference and in both.
const chrFHypothesis, chrFReference, chrFMatches = 0, chrFOrder, 2 * chrFOrder

// chrFStats compares a hypothesis with the reference that scores it best, the first on a tie.
func chrFStats(hypothesis string, references []string) Stats {
	chars, best := characters(hypothesis), ChrF.Zero()
	for i, reference := range references {
		if s := compareCharacters(chars, characters(reference)); i == 0 || chrFScore(s) > chrFScore(best) {
			best = s
		}
	}
	return best
}

func characters(line string) []rune {
	return slices.DeleteFunc([]rune(line), isSpace)
}

func compareCharacters(hypothesis, reference []rune) Stats {
	s, ngrams := ChrF.Zero(), newNgramTrie(chrFOrder, reference)
	ngrams.match(hypothesis, func(_, n int) { s[chrFMatches+n-1]++ })
	// An order that the reference is too short for costs no precision.
	for n := range min(chrFOrder, len(reference)) {
		s[chrFHypothesis+n], s[chrFReference+n] = int64(ngramCount(len(hypothesis),
			n+1)), int64(ngramCount(len(reference), n+1))
	}
	return s
}

// chrFScore is the F-score of precision and recall, each averaged over the orders that both sides have.
func chrFScore(s Stats) float64 {
	var precision, recall, orders float64
	for n := range chrFOrder {
		if s[chrFHypothesis+n] > 0 && s[chrFReference+n] > 0 {
			precision += float64(s[chrFMatches+n]) / float64(s[chrFHypothesis+n])
			recall += float64(s[chrFMatches+n]) / float64(s[chrFReference+n])
			orders++
		}
	}
	if precision == 0 {
		return 0
	}
	precision /= orders
	recall /= orders
	const weight = chrFBeta * chrFBeta
	return 100 * ((1 + weight) * precision * recall / (weight*precision + recall))
}
