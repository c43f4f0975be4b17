package bench

import (
	"io"
	"math"
	"slices"
	"strings"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/run/progress"
)

// A Point is a decoder's result at one effort, on one thread.
type Point struct {
	PopLimit       int
	Score, Seconds float64 // the mean model score; the time for all lines
}

// A Curve is points of rising effort.
type Curve []Point

// A Race holds both decoders' curves for the same model and lines.
type Race struct {
	Words         int
	Targum, Moses Curve
	MosesLoading  float64 // seconds
}

// The efforts to sweep. Ours are closer together, because they are interpolated.
var (
	mosesLimits = []int{10, 30, 100, 400, 1000}
	ourLimits   = []int{5, 10, 15, 20, 30, 45, 70, 100, 150, 200, 300, 450, 700, 1000, 2000}
)

// RunRace sweeps both decoders in turn, rounds times, and keeps each point's
// best time. Moses2 gets tokenised text; our time includes tokenising and detokenising.
func RunRace(model *decoder.Model, peer *Moses2, lines []string, rounds int, log io.Writer) (Race, error) {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return strings.TrimSpace(line) == "" })
	stage := progress.Log{Out: log}.Start("race", rounds*(len(mosesLimits)+len(ourLimits)))
	defer stage.Close()
	var race Race
	input := MosesInput(model, lines)
	for range rounds {
		for i, limit := range ourLimits {
			r, err := Measure(model, lines, decoder.Options{PopLimit: limit, FreeOrder: true}, 1)
			if err != nil {
				return race, err
			}
			race.Words = r.Words
			race.Targum.record(i, Point{limit, r.MeanScore, r.Elapsed.Seconds()})
			stage.Add(1)
		}
		for i, limit := range mosesLimits {
			p, loading, err := peer.Run(input, limit)
			if err != nil {
				return race, err
			}
			race.MosesLoading, p.Score = loading, p.Score/float64(len(lines))
			race.Moses.record(i, p)
			stage.Add(1)
		}
	}
	stage.Done("best of %d rounds", rounds)
	return race, nil
}

func (c *Curve) record(i int, p Point) {
	if i == len(*c) {
		*c = append(*c, p)
	}
	(*c)[i].Seconds = min((*c)[i].Seconds, p.Seconds)
}

// SecondsFor is the time that c takes to reach a score, interpolated
// geometrically between its points, or false if it never does.
func (c Curve) SecondsFor(score float64) (float64, bool) {
	i := slices.IndexFunc(c, func(p Point) bool { return p.Score >= score })
	switch i {
	case -1:
		return 0, false
	case 0:
		return c[0].Seconds, true
	}
	below, above := c[i-1], c[i]
	return below.Seconds * math.Pow(above.Seconds/below.Seconds, (score-below.Score)/(above.Score-below.Score)), true
}
