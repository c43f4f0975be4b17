package decoder

import (
	"fmt"
	"math"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/forest"
)

// Summed is how many derivations of a sentence Options.SumDerivations takes, unless more translations are asked for.
const Summed = 1000

// sum makes a node of the strings among a search's best derivations. Each has its best derivation, and the
// score of their summed probabilities. The weights' scale is arbitrary, so it is set to give the language model its own.
func (t *Translator) sum(goal forest.Node, size int) forest.Node {
	l, found, first := &t.lists, &t.found.Forest, len(t.lists.entries)
	scale := 1 / max(math.Abs(float64(t.model.Weights[feature.LM])), 1e-3)
	type total struct{ best, share float64 } // share is in units of the best one's probability
	var totals []total
	places := map[string]int{}
	l.yield = l.yield[:0]
	for rank := range size {
		score, ok := found.Best(goal, rank)
		if !ok {
			break
		}
		labels, words := len(l.labels), len(l.yield)
		l.yield = found.AppendYield(l.yield, goal, rank)
		key := fmt.Sprint(l.yield[words:])
		if at, seen := places[key]; seen {
			totals[at].share, l.yield = totals[at].share+math.Exp(scale*(score-totals[at].best)), l.yield[:words]
			continue
		}
		places[key], totals, l.labels = len(totals), append(totals, total{score, 1}), found.AppendLabels(l.labels, goal, rank)
		l.entries = append(l.entries, entry{from: labels, to: len(l.labels), yield: l.yield[words:]})
	}
	for i, sum := range totals {
		l.forest.AddEdge(nil, float32(sum.best+math.Log(sum.share)/scale), int32(first+i), nil, l.entries[first+i].yield)
	}
	return l.forest.AddNode()
}
