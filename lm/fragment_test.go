package lm_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/targum-mt/targum/internal/lm/kneserney"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/vocab"
)

func TestJoinsInAnyOrderEqualScoringFromTheLeft(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sentence := func() []uint32 {
		words := []uint32{vocab.Begin}
		for range 1 + random.IntN(9) {
			words = append(words, vocab.Reserved+random.Uint32N(1+random.Uint32N(12)))
		}
		return append(words, vocab.End)
	}
	var joiner lm.Joiner
	for order := 1; order <= lm.MaxOrder; order++ {
		var text []uint32
		for range 300 {
			text = append(text, sentence()...)
		}
		// Pruning leaves n-grams that nothing follows.
		options := kneserney.Options{Order: order, Prune: []int{0, 0, 1}[:min(order, 3)]}
		model := must(lm.Build(estimate(text, 15, options), lm.Quantized))
		var join func(words []uint32) (lm.Fragment, float32)
		join = func(words []uint32) (lm.Fragment, float32) {
			if len(words) == 1 {
				prob, state := model.Phrase(words)
				return joiner.Word(words[0]), prob + state.Backoff
			}
			cut := 1 + random.IntN(len(words)-1)
			a, x := join(words[:cut])
			b, y := join(words[cut:])
			whole, gain := joiner.Join(a, b)
			return whole, x + y + gain
		}
		for range 2000 {
			joiner.Reset(model)
			words := sentence()[random.IntN(2):]
			want, _ := model.Phrase(words)
			first, got := join(words)
			if again, _ := join(words); math.Abs(float64(got-want)) > 1e-3 || again != first {
				t.Fatalf("order %d: %v scores %v, not %v; as %v and then %v", order, words, got, want, first, again)
			}
		}
	}
}
