package toy

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/store/vocab"
)

// Yields holds the best score of each of some strings.
type Yields map[string]float64

// Add keeps the better score.
func (y Yields) Add(words string, score float64) {
	if old, ok := y[words]; !ok || score > old {
		y[words] = score
	}
}

// CheckLists holds an unpruned search against the best score of every string: its lists
// are complete and in order, and each derivation's features sum to its score.
func (m Model) CheckLists(t *testing.T, e engine.Engine, input []uint32, best Yields) {
	t.Helper()
	want := slices.Sorted(maps.Values(best))
	slices.Reverse(want)
	differ := func(a, b float64) bool { return math.Abs(a-b) > 1e-3 }
	search := e.NewSearch()
	for _, n := range []int{1, 200} {
		found := search.Run(Sentence(input), &engine.Options{PopLimit: engine.Exhaustive, Alternatives: n > 1})
		for rank := range n {
			d, ok := found.Best(rank)
			if ok != (rank < len(want)) {
				t.Fatalf("rank %d of %d translations: found is %t", rank, len(want), ok)
			}
			if !ok {
				break
			}
			yield := found.Forest.AppendYield(nil, found.Goal, rank)
			text := Spell(slices.DeleteFunc(yield, func(word uint32) bool { return word < vocab.Reserved }))
			values := make(feature.Vector, m.Features.Values())
			m.Scoring().Replay(values, d.Steps)
			sum := float64(m.Features.Weights().Dot(values))
			if differ(d.Score, want[rank]) || differ(d.Score, best[text]) || differ(d.Score, sum) {
				t.Fatalf("rank %d is %q at %v, with features that sum to %v; want %v, and that text at %v",
					rank, text, d.Score, sum, want[rank], best[text])
			}
		}
	}
}

// CheckWarmSearch fails if a search that has seen a sentence allocates to search it again.
func CheckWarmSearch(t *testing.T, e engine.Engine, input []uint32) {
	t.Helper()
	search := e.NewSearch()
	sentence := Sentence(input)
	o := &engine.Options{PopLimit: 400, Memory: 1 << 30}
	if n := testing.AllocsPerRun(5, func() { search.Run(sentence, o).Best(0) }); n != 0 {
		t.Errorf("%v allocations a sentence", n)
	}
}

// CheckAllowance fails unless a long sentence of one word, in which many candidates tie, keeps to its memory.
func CheckAllowance(t *testing.T, e engine.Engine) {
	t.Helper()
	const memory, leastCost = 1 << 20, 100
	sentence := Sentence(slices.Repeat([]uint32{vocab.Reserved}, e.MaxWords()))
	found := e.NewSearch().Run(sentence, &engine.Options{PopLimit: 20_000, Alternatives: true, Memory: memory})
	if _, ok := found.Best(0); !ok || found.Counts.Scored > memory/leastCost {
		t.Errorf("found is %t, after %d candidates", ok, found.Counts.Scored)
	}
}
