package metric

import "slices"

const (
	chrFOrder = 6
	chrFBeta  = 2 // how much more recall matters than precision
)

// ChrFStats holds the counts that determine chrF, for a sentence or a corpus.
// The zero value is an empty corpus.
type ChrFStats struct {
	hypothesis, reference, matches [chrFOrder]int64 // n-grams, by order
}

// NewChrFStats compares a hypothesis with the reference that scores it best,
// the first on a tie. Giving none is like giving an empty one.
func NewChrFStats(hypothesis string, references ...string) ChrFStats {
	chars := characters(hypothesis)
	var best ChrFStats
	for i, reference := range references {
		s := compareCharacters(chars, characters(reference))
		if i == 0 || s.Score() > best.Score() {
			best = s
		}
	}
	return best
}

func characters(line string) []rune {
	return slices.DeleteFunc([]rune(line), isSpace)
}

func compareCharacters(hypothesis, reference []rune) ChrFStats {
	var matches [chrFOrder]int32
	ngrams := newNgramTrie(chrFOrder, reference)
	ngrams.match(hypothesis, matches[:])

	// An order that the reference is too short for costs no precision.
	var s ChrFStats
	for n := range min(chrFOrder, len(reference)) {
		s.hypothesis[n] = int64(ngramCount(len(hypothesis), n+1))
		s.reference[n] = int64(ngramCount(len(reference), n+1))
		s.matches[n] = int64(matches[n])
	}
	return s
}

// Add adds the counts of o to s.
func (s *ChrFStats) Add(o *ChrFStats) {
	for n := range chrFOrder {
		s.hypothesis[n] += o.hypothesis[n]
		s.reference[n] += o.reference[n]
		s.matches[n] += o.matches[n]
	}
}

// Score returns chrF2, from 0 to 100: the F-score of precision and recall,
// each averaged over the orders that both sides have.
func (s *ChrFStats) Score() float64 {
	var precision, recall, orders float64
	for n := range chrFOrder {
		if s.hypothesis[n] > 0 && s.reference[n] > 0 {
			precision += float64(s.matches[n]) / float64(s.hypothesis[n])
			recall += float64(s.matches[n]) / float64(s.reference[n])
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
