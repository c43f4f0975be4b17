package metric

import "math"

const nistOrder = 5

// NIST's Stats are the information of the matches of each order, the n-grams of each order, and the mean length of
// the references.
const (
	nistTotals = nistOrder
	nistLength = 2 * nistOrder
	nistCounts = nistLength + 1
	nistUnit   = 1 << 24 // of the numbers that are not whole
)

type gram [nistOrder]string

// information counts the n-grams of all references. The empty one counts their words.
type information map[gram]int

func newInformation(references []*reference) information {
	counts := information{}
	for _, r := range references {
		for _, words := range r.coded {
			for i := range words {
				var g gram
				counts[g]++
				for n, word := range words[i:min(i+nistOrder, len(words))] {
					g[n] = r.spelled[word]
					counts[g]++
				}
			}
		}
	}
	return counts
}

// of is the bits that the last word of an n-gram of the references adds to the others.
func (counts information) of(words []int32, spelled []string) float64 {
	var g gram
	for n, word := range words {
		g[n] = spelled[word]
	}
	whole := counts[g]
	g[len(words)-1] = ""
	if g == (gram{"0"}) { // mteval takes this context for none, since "0" is false in Perl
		g = gram{}
	}
	return math.Log2(float64(counts[g]) / float64(whole))
}

func (r *reference) appendNIST(stats Stats, hypothesis []int32, info information) Stats {
	var s [nistCounts]int64
	r.ngrams.match(hypothesis, func(from, n int) {
		s[n-1] += int64(nistUnit * info.of(hypothesis[from:from+n], r.spelled))
	})
	for n := range nistOrder {
		s[nistTotals+n] = int64(ngramCount(len(hypothesis), n+1))
	}
	for _, words := range r.coded {
		s[nistLength] += int64(len(words)) * nistUnit / int64(len(r.coded))
	}
	return append(stats, s[:]...)
}

// nistScore sums each order's information for an n-gram. The penalty is a half at two thirds of the references' length.
func nistScore(s Stats) (score float64) {
	if s[nistTotals] == 0 {
		return 0
	}
	for n := range nistOrder {
		score += float64(s[n]) / nistUnit / float64(max(s[nistTotals+n], 1))
	}
	shortfall := math.Log(min(1, float64(s[nistTotals])*nistUnit/float64(s[nistLength]))) / math.Log(1.5)
	return score * math.Exp2(-shortfall*shortfall)
}
