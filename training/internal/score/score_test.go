package score

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/training/internal/align"
	"github.com/targum-mt/targum/training/internal/corpus"
	"github.com/targum-mt/targum/training/internal/extract"
)

// monotone is a corpus in which the i-th words of a pair are linked.
func monotone(t *testing.T, source, target string) *extract.Bitext {
	split := func(text string) (sentences [][]string) {
		for line := range strings.Lines(text) {
			sentences = append(sentences, strings.Fields(line))
		}
		return sentences
	}
	c, err := corpus.FromTokens(split(source), split(target), align.MaxLength)
	if err != nil {
		t.Fatal(err)
	}
	links := make([][]align.Link, c.Pairs())
	for i := range links {
		for at := range uint16(min(len(c.Source.Sentence(i)), len(c.Target.Sentence(i)))) {
			links[i] = append(links[i], align.Link{Source: at, Target: at})
		}
	}
	return &extract.Bitext{Corpus: c, Links: links}
}

// scoreMonotone returns the rules of such a corpus by their two sides.
func scoreMonotone(t *testing.T, source, target string, o Options) map[string]rules.Rule {
	c := monotone(t, source, target)
	table, err := Phrases(c, o, job.Job{})
	if err != nil {
		t.Fatal(err)
	}
	spell := func(s *corpus.Side, ids []uint32) (text string) {
		for _, id := range ids {
			text += s.Words[id]
		}
		return text
	}
	found := map[string]rules.Rule{}
	for part := range table.Parts() {
		for _, g := range table.Groups(part, nil) {
			for _, r := range g.Rules {
				found[spell(c.Source, g.Source)+">"+spell(c.Target, r.Target)] = r
			}
		}
	}
	return found
}

func TestWorkedExample(t *testing.T) {
	found := scoreMonotone(t, "a b\na\na\nc\n", "X Y\nX\nZ N\nX\n", Options{Counts: true})
	// So few counts get the fixed discounts: 0.5 from 1, and 1 from 2.
	for pair, want := range map[string][]float64{
		"a>X":   {1.0 / 3, 2.0 / 3, 1.0 / 4, 2.0 / 3, 2.5 / 3.5, 0.5 / 3.5},
		"a>Z":   {0.5, 1, 0.5 / 4, 1.0 / 3, 0.6, 0.2},
		"a>ZN":  {0.5, 1, 0.5 / 4, 1.0 / 3, 0.6, 0.2},
		"ab>XY": {0.5, 2.0 / 3, 0.5, 2.0 / 3, 0.6, 0.2},
		"b>Y":   {0.5, 1, 0.5, 1, 0.6, 0.2},
		"c>X":   {0.5 / 3, 1.0 / 3, 0.5, 1, 0.6, 0.2},
	} {
		r := found[pair]
		if len(found) != 6 || r.Scores == nil {
			t.Fatalf("%s is not among %d rules", pair, len(found))
		}
		for i, got := range append(r.Scores[:Scores:Scores], r.Reordering[:2]...) {
			if math.Abs(float64(got)-math.Log(want[i])) > 0.002 {
				t.Errorf("%s: score %d is %.4f, not %.4f", pair, i, math.Exp(float64(got)), want[i])
			}
		}
	}
	once, twice := found["a>Z"].Scores[Scores:], found["a>X"].Scores[Scores:]
	if !slices.Equal(once, []float32{-1, 0}) || !slices.Equal(twice, []float32{0, -1}) {
		t.Errorf("indicators %v and %v", once, twice)
	}
	if links := found["ab>XY"].Links; links != "\x00\x00\x01\x01" {
		t.Errorf("links %q", links)
	}
}

func TestPruningKeepsWhatRecursAndEveryWord(t *testing.T) {
	filler := strings.Repeat("z\n", 20)
	source, target := "a b\na b\na b\nc d\na\n"+filler, "A B\nA B\nA B\nC D\nz\n"+filler
	found := scoreMonotone(t, source, target, Options{Pruning: PruneAlways})
	for pair, want := range map[string]bool{"ab>AB": true, "a>A": true, "c>C": true, "cd>CD": false, "a>z": false} {
		if _, got := found[pair]; got != want {
			t.Errorf("%s is kept: %v", pair, got)
		}
	}
}

func TestSurpriseIsFishersExactTest(t *testing.T) {
	const n = 60
	choose := func(n, k int) float64 {
		f, _ := new(big.Int).Binomial(int64(n), int64(k)).Float64()
		return f
	}
	for _, c := range [][3]int{{1, 1, 1}, {2, 3, 9}, {5, 5, 5}, {20, 30, 25}} {
		p := 0.0
		for k := c[0]; k <= min(c[1], c[2]); k++ {
			p += choose(c[1], k) * choose(n-c[1], c[2]-k) / choose(n, c[2])
		}
		if got := newSignificance(n).surprise(c[0], c[1], c[2]); math.Abs(got+math.Log(p)) > 1e-6 {
			t.Errorf("%v: %v, not %v", c, got, -math.Log(p))
		}
	}
}

func TestClassifierLearnsFromCorners(t *testing.T) {
	// Adjectives, the words a, swap with the noun after them; determiners do not.
	var source, target []string
	for i := range 300 {
		first, noun := fmt.Sprint([]string{"a", "d"}[i%2], i%6), fmt.Sprint("n", i%25)
		source = append(source, first+" "+noun)
		target = append(target, []string{noun + " " + first, first + " " + noun}[i%2])
	}
	b := monotone(t, strings.Join(source, "\n"), strings.Join(target, "\n"))
	for i := 0; i < len(source); i += 2 {
		b.Links[i][0].Target, b.Links[i][1].Target = 1, 0
	}
	for _, hinge := range []bool{false, true} {
		c := newClassifier(b, Options{Hinge: hinge})
		for word, want := range map[string]feature.Orientation{"a2": feature.Swap, "d3": feature.Monotone} {
			// With a target that it never saw.
			id := uint32(slices.Index(b.Source.Words, word))
			if p := c.predict(c.cues([]uint32{id}, []uint32{0})); p[want] < 0.5 {
				t.Errorf("hinge %t: %s has %v", hinge, word, p)
			}
		}
	}
}
