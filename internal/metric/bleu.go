package metric

import "math"

const bleuOrder = 4

// BLEUStats holds the counts that determine BLEU, for a sentence or a corpus.
type BLEUStats [bleuCounts]int64

// Indices into BLEUStats. The counts for n-grams are at Matches+n-1 and
// Totals+n-1.
const (
	HypothesisLength = 0
	ReferenceLength  = 1 // of the reference closest in length
	Matches          = 2
	Totals           = Matches + bleuOrder
	bleuCounts       = Totals + bleuOrder
)

func (r *reference) appendBLEU(stats Stats, hypothesis []int32) Stats {
	s := BLEUStats{HypothesisLength: int64(len(hypothesis))}
	distance := func(length int64) int64 { return max(length-s[HypothesisLength], s[HypothesisLength]-length) }
	for i, words := range r.coded { // the nearest length, and the shorter on a tie
		length := int64(len(words))
		far, least := distance(length), distance(s[ReferenceLength])
		if i == 0 || far < least || far == least && length < s[ReferenceLength] {
			s[ReferenceLength] = length
		}
	}
	r.ngrams.match(hypothesis, func(_, n int) { s[Matches+n-1]++ })
	for n := range bleuOrder {
		s[Totals+n] = int64(ngramCount(len(hypothesis), n+1))
	}
	return append(stats, s[:]...)
}

// SentenceScore is Score, but BLEU leaves out the orders that the sentence is too short for.
func (m Metric) SentenceScore(s Stats) float64 {
	if m != BLEU || s[HypothesisLength] == 0 {
		return m.Score(s)
	}
	orders, precisions, product := min(s[HypothesisLength], bleuOrder), (*BLEUStats)(s).Precisions(), 1.0
	for _, p := range precisions[:orders] {
		product *= p
	}
	return (*BLEUStats)(s).BrevityPenalty() * math.Pow(product, 1/float64(orders))
}

// Score returns BLEU, from 0 to 100: the geometric mean of the precisions
// times the brevity penalty. It is 0 if no word matches or there is no 4-gram.
func (s *BLEUStats) Score() float64 {
	// Square roots cost less than logarithms, and tuning calls this in its
	// inner loop.
	p := s.Precisions()
	return s.BrevityPenalty() * math.Sqrt(math.Sqrt(p[0]*p[1]*p[2]*p[3]))
}

// Precisions returns the 1- to 4-gram precisions, from 0 to 100. If any word
// matches, the k-th order with no match is credited 1/2^k of one (method 3 of
// Chen and Cherry 2014).
func (s *BLEUStats) Precisions() [4]float64 {
	var precisions [bleuOrder]float64
	if s[Matches] == 0 {
		return precisions
	}
	credit := 1.0
	for n := 0; n < bleuOrder && s[Totals+n] > 0; n++ {
		matches := float64(s[Matches+n])
		if matches == 0 {
			credit /= 2
			matches = credit
		}
		precisions[n] = 100 * matches / float64(s[Totals+n])
	}
	return precisions
}

// BrevityPenalty returns the factor, from 0 to 1, that a hypothesis pays for
// being shorter than its reference.
func (s *BLEUStats) BrevityPenalty() float64 {
	hypothesis, reference := s[HypothesisLength], s[ReferenceLength]
	switch {
	case hypothesis >= reference:
		return 1
	case hypothesis == 0:
		return 0
	}
	return math.Exp(1 - float64(reference)/float64(hypothesis))
}
