package kneserney

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/vocab"
)

const testWords = 30

func randomSentences(n int) (sentences [][]uint32) {
	random := rand.New(rand.NewPCG(1, 2))
	for range n {
		sentence := []uint32{vocab.Begin}
		for range random.IntN(10) {
			skewed := random.IntN(1 + random.IntN(testWords-int(vocab.Reserved)))
			sentence = append(sentence, vocab.Reserved+uint32(skewed))
		}
		sentences = append(sentences, append(sentence, vocab.End))
	}
	return sentences
}

func estimate(t *testing.T, sentences [][]uint32, o Options, j job.Job) (lm.Grams, []int) {
	t.Helper()
	grams, fixed, err := Estimate(slices.Concat(sentences...), testWords, o, j)
	if err != nil {
		t.Fatal(err)
	}
	return grams, fixed
}

// wordsOf spells an n-gram of n+1 words.
func wordsOf(grams lm.Grams, n int, g lm.Gram) []uint32 {
	if n == 0 {
		return []uint32{g.Word}
	}
	return append(wordsOf(grams, n-1, grams[n-1][g.Context]), g.Word)
}

func TestTheNGramsAreThoseSeenOftenEnough(t *testing.T) {
	sentences, o := randomSentences(400), Options{Order: 4, Prune: []int{0, 0, 1}}
	grams, _ := estimate(t, sentences, o, job.Job{})
	for n := 1; n < o.Order; n++ {
		counts, want := map[string]int{}, map[string]bool{}
		for _, sentence := range sentences {
			for i := 0; i+n < len(sentence); i++ {
				gram := fmt.Sprint(sentence[i : i+n+1])
				counts[gram]++
				if counts[gram] > o.Prune[min(n, 2)] {
					want[gram] = true
				}
			}
		}
		got := map[string]bool{}
		for _, g := range grams[n] {
			words := wordsOf(grams, n, g)
			got[fmt.Sprint(words)] = true
			if suffix := wordsOf(grams, n-1, grams[n-1][g.Suffix]); !slices.Equal(suffix, words[1:]) {
				t.Fatalf("%v has the suffix %v", words, suffix)
			}
		}
		if !reflect.DeepEqual(got, want) || len(grams[n]) != len(want) {
			t.Errorf("order %d has %d n-grams, which are not the %d expected", n+1, len(grams[n]), len(want))
		}
	}
}

func TestProbabilitiesFollowTheFormula(t *testing.T) {
	const a, b = vocab.Reserved, vocab.Reserved + 1
	sentences := [][]uint32{{vocab.Begin, a, b, vocab.End}, {vocab.Begin, a, vocab.End}}
	grams, fixed := estimate(t, sentences, Options{Order: 2}, job.Job{})
	if !slices.Equal(fixed, []int{1, 2}) {
		t.Fatalf("orders %v have fixed discounts", fixed)
	}
	// a, b and the end follow 1, 1 and 2 distinct words. The discounts 0.5, 0.5 and 1 free half of the mass.
	unigram := (1-0.5)/4 + 0.5/(testWords-1)
	// Two words follow a, once each, which again frees half.
	bigram := (1-0.5)/2 + 0.5*unigram
	ab := slices.IndexFunc(grams[1], func(g lm.Gram) bool { return g.Context == a && g.Word == b })
	for name, c := range map[string]struct {
		got  float32
		want float64
	}{
		"p(b)": {grams[0][b].Prob, unigram}, "backoff(a)": {grams[0][a].Backoff, 0.5},
		"p(b|a)": {grams[1][ab].Prob, bigram},
	} {
		if got := math.Pow(10, float64(c.got)); math.Abs(got-c.want) > 1e-6 {
			t.Errorf("%s is %v, not %v", name, got, c.want)
		}
	}
}

func TestDiscountsComeFromCountsOfCounts(t *testing.T) {
	counts := CountsOfCounts{1: 8, 2: 4, 3: 2, 4: 1}
	if got, ok := counts.Discounts(); !ok || got != (Discounts{0, 0.5, 1.25, 2}) {
		t.Errorf("the discounts are %v, %t", got, ok)
	}
}

func TestSpillingChangesNothing(t *testing.T) {
	sentences, o := randomSentences(400), Options{Order: 5}
	want, _ := estimate(t, sentences, o, job.Job{})
	err := job.Run(job.Options{Folder: t.TempDir(), Memory: 1}, progress.Log{}, func(j job.Job) error {
		return job.NewStage(j, "lm", 0, job.Gob[lm.Grams](), func(j job.Job) (lm.Grams, error) {
			got, _ := estimate(t, sentences, o, j)
			if !reflect.DeepEqual(got, want) {
				t.Error("the n-grams differ")
			}
			return got, nil
		}).Finish()
	})
	if err != nil {
		t.Error(err)
	}
}
