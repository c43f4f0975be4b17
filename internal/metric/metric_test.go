package metric

import (
	"math"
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

func TestSentences(t *testing.T) {
	for _, c := range sentences {
		t.Run(c.name, func(t *testing.T) {
			bleu := NewBLEUReference(Tokenize13a, c.references...).Stats(c.hypothesis)
			if bleu != c.stats {
				t.Errorf("stats = %v, want %v", bleu, c.stats)
			}
			checkScore(t, "BLEU", bleu.Score(), c.bleu13a)
			bleu = NewBLEUReference(SplitSpaces, c.references...).Stats(c.hypothesis)
			checkScore(t, "BLEU split at spaces", bleu.Score(), c.bleuNone)
			chrF := NewChrFStats(c.hypothesis, c.references...)
			checkScore(t, "chrF", chrF.Score(), c.chrF)
		})
	}
}

func TestCorpus(t *testing.T) {
	var bleu BLEUStats
	var chrF ChrFStats
	for _, c := range sentences {
		bleu.Add(&c.stats)
		s := NewChrFStats(c.hypothesis, c.references...)
		chrF.Add(&s)
	}
	checkScore(t, "BLEU", bleu.Score(), 55.697827)
	checkScore(t, "brevity penalty", bleu.BrevityPenalty(), 1)
	for n, want := range []float64{74.025974, 60.655738, 51.111111, 41.935484} {
		checkScore(t, "precision", bleu.Precisions()[n], want)
	}
	checkScore(t, "chrF", chrF.Score(), 59.065872)

	if n := testing.AllocsPerRun(10, func() { bleu.Score() }); n != 0 {
		t.Errorf("Score allocates %v times", n)
	}
	for _, c := range sentences {
		bleu.Sub(&c.stats)
	}
	if bleu != (BLEUStats{}) {
		t.Errorf("Sub left %v", bleu)
	}
}

func TestNoReferenceIsAnEmptyOne(t *testing.T) {
	if NewBLEUReference(SplitSpaces).Stats("a b") != NewBLEUReference(SplitSpaces, "").Stats("a b") {
		t.Error("BLEU differs")
	}
	if NewChrFStats("a b") != NewChrFStats("a b", "") {
		t.Error("chrF differs")
	}
}

func TestLongLineConcurrently(t *testing.T) {
	const n = 100_000
	line := strings.Repeat("a ", n)
	reference := NewBLEUReference(Tokenize13a, line)
	want := BLEUStats{2 * n, n, n, n - 1, n - 2, n - 3, 2 * n, 2*n - 1, 2*n - 2, 2*n - 3}
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			if got := reference.Stats(line + line); got != want {
				t.Errorf("stats = %v, want %v", got, want)
			}
		})
	}
	wg.Wait()
}

func BenchmarkBLEUReferenceStats(b *testing.B) {
	reference := NewBLEUReference(Tokenize13a, "The committee has asked the council to explain, before the end of "+
		"the year, why so little of the money set aside for rural schools has been spent.")
	const hypothesis = "The committee asked the council to say, before the end of this " +
		"year, why so little of the money reserved for the rural schools has been used up."
	b.ReportAllocs()
	for b.Loop() {
		reference.Stats(hypothesis)
	}
}
