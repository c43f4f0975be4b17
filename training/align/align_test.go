package align

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/training/corpus"
)

func randomGrid(random *rand.Rand, rows, columns int, scale float32) *grid {
	g := &grid{rows: rows, columns: columns, width: kernel.Pad(columns + 1)}
	g.links = make([]float32, rows*g.width)
	for j := range rows {
		g.null = append(g.null, scale*random.Float32())
		for i := range columns {
			g.row(j)[i+1] = scale * random.Float32()
		}
	}
	return g
}

// paths sums the probability of every alignment of the rows from j on, and
// credits each one's links and jumps with it. Column 0 stands for no word.
func paths(g *grid, jumps *jumps, j, state int, p float64, links [][]float64, taken map[int]float64) float64 {
	jump := func(to int) float64 {
		total := 0.0
		for i := 1; i <= g.columns+1; i++ {
			total += float64(jumps.forward[reach+i-state])
		}
		return (1 - nullProbability) * float64(jumps.forward[reach+to-state]) / total
	}
	if j == g.rows {
		return p * jump(g.columns+1)
	}
	sum := paths(g, jumps, j+1, state, p*nullProbability*float64(g.null[j]), links, taken)
	links[j][0] += sum
	for i := 1; i <= g.columns; i++ {
		through := paths(g, jumps, j+1, i, p*jump(i)*float64(g.row(j)[i]), links, taken)
		links[j][i] += through
		taken[i-state] += through
		sum += through
	}
	return sum
}

func TestHMMEqualsEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		g, jumps := randomGrid(random, 1+random.IntN(4), 1+random.IntN(9), 1), initialJumps()
		links, taken := make([][]float64, g.rows), map[int]float64{}
		for j := range links {
			links[j] = make([]float64, g.columns+1)
		}
		total := paths(g, jumps, 0, 0, 1, links, taken)
		var counts jumpCounts
		hmm(g, jumps, &counts)
		for j := range links {
			g.row(j)[0] = g.null[j]
			for i, want := range links[j] {
				if math.Abs(float64(g.row(j)[i])-want/total) > 1e-5 {
					t.Fatalf("%d×%d: the posterior at %d,%d is %v, not %v", g.rows, g.columns, j, i, g.row(j)[i], want/total)
				}
			}
		}
		for i, n := range counts {
			if got := float64(n) / float64(countOf(1)); math.Abs(got-taken[i-reach]/total) > 1e-5 {
				t.Fatalf("%d×%d: jump %d counts %v, not %v", g.rows, g.columns, i-reach, got, taken[i-reach]/total)
			}
		}
	}
}

func TestLongPairsDoNotUnderflow(t *testing.T) {
	for _, posteriors := range []method{model1, hmm} {
		g := randomGrid(rand.New(rand.NewPCG(3, 4)), corpus.MaxLength, corpus.MaxLength, 1e-7)
		posteriors(g, initialJumps(), new(jumpCounts))
		for j, null := range g.null {
			if most := slices.Max(g.row(j)); !(null > 0 && null < 0.9 && most > 0.005 && most < 1) {
				t.Fatalf("row %d: posteriors up to %v, and %v for no word", j, most, null)
			}
		}
	}
}

func TestSymmetrizations(t *testing.T) {
	// Both directions have 0-0 and 5-6. One adds 1-0 (adjacent), 2-1 (diagonal to that), 4-4 (apart) and 3-6 (apart, one word linked).
	y := symmetrizer{best: [2][]int{{0, 0, 1, 6, unlinked, 6}, {0, unlinked, unlinked, unlinked, 4, unlinked, 5}}}
	for name, want := range map[string]string{
		"intersection":           "[{0 0} {5 6}]",
		"intersection-final-and": "[{0 0} {2 1} {4 4} {5 6}]",
		"union":                  "[{0 0} {1 0} {2 1} {3 6} {4 4} {5 6}]",
		"grow":                   "[{0 0} {1 0} {5 6}]",
		"grow-diag":              "[{0 0} {1 0} {2 1} {5 6}]",
		"grow-diag-final-and":    "[{0 0} {1 0} {2 1} {4 4} {5 6}]",
		"grow-diag-final":        "[{0 0} {1 0} {2 1} {3 6} {4 4} {5 6}]",
	} {
		var how Symmetrization
		if err := how.Set(name); err != nil || how.String() != name {
			t.Fatalf("%s parses as %v: %v", name, how, err)
		}
		if got := fmt.Sprint(y.appendLinks(nil, how)); got != want {
			t.Errorf("%s gives %s, not %s", name, got, want)
		}
	}
	if new(Symmetrization).Set("grow-final-or") == nil {
		t.Error("an unknown name was accepted")
	}
}

func BenchmarkHMM(b *testing.B) {
	g, jumps := randomGrid(rand.New(rand.NewPCG(5, 6)), 30, 30, 1), initialJumps()
	links, null := slices.Clone(g.links), slices.Clone(g.null)
	for b.Loop() {
		copy(g.links, links)
		copy(g.null, null)
		hmm(g, jumps, nil)
	}
}
