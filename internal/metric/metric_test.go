package metric

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
)

// The expected values here and in TestCorpus are those of sacreBLEU 2.6.0.
var sentences = []struct {
	name, hypothesis        string
	references              []string
	stats                   BLEUStats
	bleu13a, bleuNone, chrF float64
}{
	{"identical", "the cat sat on the mat", []string{"the cat sat on the mat"},
		BLEUStats{6, 6, 6, 5, 4, 3, 6, 5, 4, 3}, 100, 100, 100},
	{"one word differs", "the cat sat on a mat", []string{"the cat sat on the mat"},
		BLEUStats{6, 6, 5, 3, 2, 1, 6, 5, 4, 3}, 53.728497, 53.728497, 65.979660},
	{"case matters", "The Cat sat on the mat", []string{"the cat sat on the mat"},
		BLEUStats{6, 6, 4, 3, 2, 1, 6, 5, 4, 3}, 50.813275, 50.813275, 75.024106},
	{"short", "the cat sat on", []string{"the cat sat on the mat"},
		BLEUStats{4, 6, 4, 3, 2, 1, 4, 3, 2, 1}, 60.653066, 60.653066, 63.349745},
	{"smoothed", "mat the on cat sat", []string{"the cat sat on the mat"},
		BLEUStats{5, 6, 5, 1, 0, 0, 5, 4, 3, 2}, 21.994586, 21.994586, 39.879387},
	{"clipped by one reference", "the the the the", []string{"the cat sat on the mat", "the dog"},
		BLEUStats{4, 2, 2, 0, 0, 0, 4, 3, 2, 1}, 18.995892, 18.995892, 15.551318},
	{"no match", "x y z w", []string{"the cat sat on the mat"},
		BLEUStats{4, 6, 0, 0, 0, 0, 4, 3, 2, 1}, 0, 0, 0},
	{"no 4-gram", "the cat sat", []string{"the cat sat on the mat"},
		BLEUStats{3, 6, 3, 2, 1, 0, 3, 2, 1, 0}, 0, 0, 49.593484},
	{"two references", "a cat sat on the rug", []string{"the cat sat on the mat", "a cat lay on the rug today"},
		BLEUStats{6, 6, 6, 5, 3, 1, 6, 5, 4, 3}, 70.710678, 70.710678, 60.693094},
	{"length tie", "the cat sat on it", []string{"the cat sat on the mat", "the cat sat down"},
		BLEUStats{5, 4, 4, 3, 2, 1, 5, 4, 3, 2}, 66.874030, 66.874030, 63.412328},
	{"punctuation", "Yes, it costs $3.50.", []string{"Yes , it costs $ 3.50 !"},
		BLEUStats{7, 7, 6, 5, 4, 3, 7, 6, 5, 4}, 80.910671, 15.090768, 93.005414},
	{"final newline", "the cat sat on the mat-\n", []string{"the cat sat on the mat"},
		BLEUStats{6, 6, 5, 4, 3, 2, 6, 5, 4, 3}, 75.983569, 75.983569, 98.621653},
	{"not ASCII", "l'été\u00a0est très chaud ici", []string{"l'été est trop chaud ici"},
		BLEUStats{5, 5, 4, 2, 0, 0, 5, 4, 3, 2}, 30.213754, 30.213754, 73.068312},
	{"short reference", "no thanks", []string{"no"},
		BLEUStats{2, 1, 1, 0, 0, 0, 2, 1, 0, 0}, 0, 0, 55},
	{"empty hypothesis", "", []string{"the cat sat on the mat", "a cat"},
		BLEUStats{0, 2, 0, 0, 0, 0, 0, 0, 0, 0}, 0, 0, 0},
	{"empty reference", "the cat sat on the mat", []string{""},
		BLEUStats{6, 0, 0, 0, 0, 0, 6, 5, 4, 3}, 0, 0, 0},
	{"empty reference is closest", "the cat", []string{"the cat sat on the mat", ""},
		BLEUStats{2, 0, 2, 1, 0, 0, 2, 1, 0, 0}, 0, 0, 27.253315},
	{"all empty", "", []string{""},
		BLEUStats{0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, 0, 0, 0},
}

func checkScore(t *testing.T, name string, got, want float64) {
	t.Helper()
	if math.IsNaN(got) || math.Abs(got-want) > 1e-6 {
		t.Errorf("%s = %.6f, want %.6f", name, got, want)
	}
}

func statsOf(m Metric, tokenize Tokenizer, hypothesis string, references ...string) Stats {
	return NewScorer(m, tokenize, [][]string{references}).AppendStats(nil, 0, hypothesis)
}

func TestSentences(t *testing.T) {
	for _, c := range sentences {
		t.Run(c.name, func(t *testing.T) {
			bleu := statsOf(BLEU, Tokenize13a, c.hypothesis, c.references...)
			if BLEUStats(bleu) != c.stats {
				t.Errorf("stats = %v, want %v", bleu, c.stats)
			}
			checkScore(t, "BLEU", BLEU.Score(bleu), c.bleu13a)
			checkScore(t, "BLEU split at spaces",
				BLEU.Score(statsOf(BLEU, SplitSpaces, c.hypothesis, c.references...)), c.bleuNone)
			checkScore(t, "chrF", ChrF.Score(statsOf(ChrF, SplitSpaces, c.hypothesis, c.references...)), c.chrF)
		})
	}
	checkScore(t, "a short sentence's BLEU",
		BLEU.SentenceScore(statsOf(BLEU, SplitSpaces, "the cat sat", "the cat sat on the mat")), 36.787944)
}

func TestCorpus(t *testing.T) {
	var hypotheses []string
	var references [][]string
	for _, c := range sentences {
		hypotheses = append(hypotheses, c.hypothesis)
		references = append(references, c.references)
	}
	checkScore(t, "BLEU", NewScorer(BLEU, Tokenize13a, references).Corpus(hypotheses), 55.697827)
	checkScore(t, "chrF", NewScorer(ChrF, Tokenize13a, references).Corpus(hypotheses), 59.065872)
}

func TestErrorRates(t *testing.T) {
	for hypothesis, want := range map[string][2]float64{
		"a b c d": {0, 0}, "d a b c": {50, 0}, "a x c d d": {50, 50}, "": {100, 100}, "p q": {100. / 3, 100. / 3},
	} {
		for i, m := range []Metric{WER, PER} {
			checkScore(t, m.String()+" of "+hypothesis,
				m.Score(statsOf(m, SplitSpaces, hypothesis, "a b c d", "p q r")), want[i])
		}
	}
}

func TestNoReferenceIsAnEmptyOne(t *testing.T) {
	for m := range Metrics {
		none := statsOf(m, SplitSpaces, "a b")
		if !slices.Equal(none, statsOf(m, SplitSpaces, "a b", "")) || math.IsNaN(m.Score(none)) {
			t.Errorf("%s differs", m)
		}
	}
}

func TestBootstrap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	system := func(errorRate float64) (stats []Stats) {
		for range 400 {
			stats = append(stats, Stats{int64(math.Round(10*errorRate + random.NormFloat64())), 10})
		}
		return stats
	}
	a := system(0.4)
	compare := func(b []Stats) float64 {
		return PValue(WER.Score(WER.Sum(a))-WER.Score(WER.Sum(b)), WER.Resample(a, 5), WER.Resample(b, 5))
	}
	// The mean of 400 rates with a deviation of 10.4 has one of 0.52.
	interval := Interval(WER.Resample(a, 5))
	if math.Abs(interval[1]-interval[0]-2*1.96*0.52) > 0.3 ||
		compare(a) != 1 || compare(system(0.4)) < 0.05 || compare(system(0.44)) > 0.01 {
		t.Errorf("interval %v; p = %v against itself", interval, compare(a))
	}
}

func FuzzReadSets(f *testing.F) {
	f.Add("<refset>\n<DOC docid=d sysid='a'><seg id=\"1\">x &amp; y</seg><seg id=2/></DOC>" +
		"<DOC docid=d sysid=b><seg id=2>z</seg><seg id=1></seg>")
	f.Fuzz(func(t *testing.T, text string) {
		sets, err := ReadSets("f", strings.Split(text, "\n"))
		for i := 0; i < len(sets) && err == nil; i++ {
			if again, err := sets[i].InOrderOf(sets[i]); err != nil || !slices.Equal(again, sets[i].Texts) {
				t.Errorf("a set in its own order is %q: %v", again, err)
			}
		}
	})
}

func TestLongLineConcurrently(t *testing.T) {
	const n = 100_000
	line := strings.Repeat("a ", n)
	scorer := NewScorer(BLEU, Tokenize13a, [][]string{{line}})
	want := BLEUStats{2 * n, n, n, n - 1, n - 2, n - 3, 2 * n, 2*n - 1, 2*n - 2, 2*n - 3}
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			if got := scorer.AppendStats(nil, 0, line+line); BLEUStats(got) != want {
				t.Errorf("stats = %v, want %v", got, want)
			}
		})
	}
	wg.Wait()
}

func BenchmarkBLEU(b *testing.B) {
	scorer := NewScorer(BLEU, Tokenize13a,
		[][]string{{"The committee has asked the council to explain, before the end of " +
			"the year, why so little of the money set aside for rural schools has been spent."}})
	const hypothesis = "The committee asked the council to say, before the end of this " +
		"year, why so little of the money reserved for the rural schools has been used up."
	b.ReportAllocs()
	for b.Loop() {
		scorer.AppendStats(nil, 0, hypothesis)
	}
}
