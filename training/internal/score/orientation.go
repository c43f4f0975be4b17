package score

import (
	"math"
	"slices"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/training/internal/extract"
)

// orientations are the counts or the shares of the three backward orientations, and then the forward ones.
type orientations = rules.Reordering

func countOrientations[S any](occurrences []record[S]) (counts orientations) {
	for i := range occurrences {
		backward, forward := occurrences[i].Value.orientations()
		counts[backward]++
		counts[feature.Orientations+forward]++
	}
	return counts
}

// coarseLog rounds a log probability to a quarter, so that many rules share a row of reordering scores.
func coarseLog(p float64) float32 { return float32(math.Round(4*math.Log(max(p, 1e-3))) / 4) }

// reordering smooths the counts of a phrase pair: evenly as Moses does, or towards the classifier's prediction.
func (s *scorer[S]) reordering(counts orientations, source, target []uint32) (scores rules.Reordering) {
	kind := s.Reordering
	prior, strength := orientations{0.5, 0.5, 0.5, 0.5, 0.5, 0.5}, float32(1)
	round := logOf
	if s.classifier != nil {
		if kind.SourceOnly {
			target = nil
		}
		prior, strength = s.classifier.predict(s.classifier.cues(source, target)), 3
		round = coarseLog
	}
	if kind.Monotonicity && s.classifier == nil {
		prior[feature.Swap], prior[feature.Orientations+feature.Swap] = 0, 0
	}
	for i := range counts {
		counts[i] += float32(strength * prior[i])
	}
	kind.Fold(counts[:])
	for i, count := range counts {
		three := counts[i/feature.Orientations*feature.Orientations:]
		scores[i] = round(float64(count) / float64(three[0]+three[1]+three[2]))
	}
	kind.Tie(scores[:])
	return scores
}

// A classifier predicts a phrase pair's orientations from the words at its four corners (Xiong et al. 2006),
// so it can judge pairs that are too rare for their counts to say much.
type classifier struct {
	sources, targets int // the sizes of the vocabularies
	weights          []orientations
}

// cues are indexes into the weights: the corners, and the lengths.
type cues [5]int

const lengthCues = (extract.MaxPhrase + 1) * (extract.MaxPhrase + 1)

func (c *classifier) cues(source, target []uint32) cues {
	var first, last int
	if len(target) > 0 {
		first, last = int(target[0]), int(target[len(target)-1])
	}
	return cues{
		int(source[0]), c.sources + int(source[len(source)-1]), 2*c.sources + first, 2*c.sources + c.targets + last,
		2*(c.sources+c.targets) + len(source)*(extract.MaxPhrase+1) + len(target),
	}
}

func (c *classifier) margins(x cues) (sums orientations) {
	for _, cue := range x {
		for i, weight := range &c.weights[cue] {
			sums[i] += weight
		}
	}
	return sums
}

func (c *classifier) predict(x cues) orientations {
	p := c.margins(x)
	for three := range slices.Chunk(p[:], feature.Orientations) {
		a, b := float32(math.Exp(float64(three[1]-three[0]))), float32(math.Exp(float64(three[2]-three[0])))
		three[0], three[1], three[2] = 1/(1+a+b), a/(1+a+b), b/(1+a+b)
	}
	return p
}

// hingeSlopes is the gradient of the margin by which the right orientation fails to lead the strongest wrong one.
func (c *classifier) hingeSlopes(x cues, truth orientations) (slopes orientations) {
	const margin = 2
	sums := c.margins(x)
	for from := 0; from < len(sums); from += feature.Orientations {
		right := from + slices.Index(truth[from:], 1)
		sums[right] -= margin
		slopes[from+slices.Index(sums[from:], slices.Max(sums[from:][:feature.Orientations]))]++
	}
	return slopes
}

// newClassifier learns by AdaGrad from a sample of the corpus's phrase pairs, with the logistic or the hinge loss.
func newClassifier(b *extract.Bitext, o Options) *classifier {
	const words, rate = 600_000, 0.3 // of the sample
	c := &classifier{sources: len(b.Source.Words), targets: len(b.Target.Words)}
	c.weights = make([]orientations, 2*(c.sources+c.targets)+lengthCues)
	squares := slices.Repeat([]float32{1}, len(c.weights))
	grammar := extract.Phrases{Bitext: b, Hierarchical: o.Hierarchical}
	var found []extract.Found[extract.Pair]
	for pair := 0; pair < b.Pairs(); pair += 1 + b.Source.Tokens()/words {
		found = grammar.AppendRules(found[:0], pair)
		for _, f := range found {
			source, target := grammar.Spell(pair, f.Shape)
			if o.Reordering.SourceOnly {
				target = nil
			}
			var truth orientations
			truth[f.Orientations&3], truth[feature.Orientations+f.Orientations>>2] = 1, 1
			x, square := c.cues(source, target), float32(0)
			slopes := c.predict(x)
			if o.Hinge {
				slopes = c.hingeSlopes(x, truth)
			}
			for i := range slopes {
				slopes[i] -= truth[i]
				square += float32(slopes[i] * slopes[i])
			}
			for _, cue := range x {
				squares[cue] += square
				step := rate / float32(math.Sqrt(float64(squares[cue])))
				for i, slope := range slopes {
					c.weights[cue][i] -= float32(step * slope)
				}
			}
		}
	}
	return c
}
