package main

import (
	"fmt"
	"math"
	"reflect"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/engine/chart"
	"github.com/targum-mt/targum/decoder/internal/engine/phrase"
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/store"
)

// A trial is a model with the text that it translates.
type trial struct {
	parts     *model.Parts
	text      []string
	engine    engine.Engine
	scale     float64       // of the model's weights
	constants reflect.Value // the engine's Constants, to be set in place
	baseline  curve         // under the constants that the engine came with
}

func openTrial(modelPath, textPath string, mostLines int) (*trial, error) {
	file, err := store.Open(modelPath) // it stays mapped until the program ends
	if err != nil {
		return nil, err
	}
	parts, err := model.Load(file)
	if err != nil {
		return nil, err
	}
	text, err := lines.ReadAll(textPath)
	if err != nil {
		return nil, err
	}
	t := &trial{parts: parts, text: text[:min(len(text), mostLines)]}
	switch parts.Kind {
	case model.Neural, model.TreeToString, model.TreeToTree:
		return nil, fmt.Errorf("%s: refit takes phrase-based and hierarchical models", modelPath)
	case model.Hiero:
		e := chart.New(parts)
		t.engine, t.scale, t.constants = e, e.Scale, reflect.ValueOf(&e.Constants).Elem()
	default:
		e := phrase.New(parts)
		t.engine, t.scale, t.constants = e, e.Scale, reflect.ValueOf(&e.Constants).Elem()
	}
	for _, factor := range []float64{0.25, 0.5, 1, 2, 4} {
		t.baseline = append(t.baseline, t.measure(int(math.Ceil(factor*float64(parts.DefaultPopLimit())))))
	}
	return t, nil
}

// gain is how far the current constants score above the baseline at equal work.
func (t *trial) gain() float64 {
	p := t.measure(t.parts.DefaultPopLimit())
	return p.score - t.baseline.scoreAt(p.work)
}

// measure translates the text.
func (t *trial) measure(popLimit int) point {
	reader := source.NewReader(t.parts, t.engine.MaxWords())
	search := t.engine.NewSearch()
	options := engine.Options{PopLimit: popLimit, Memory: math.MaxInt32}
	var counts engine.Counts
	var score float64
	for _, line := range t.text {
		counts.Words += len(reader.Read(source.Segment{Plain: line}, source.Options{}).Words)
		for sentence := range reader.Sentences() {
			result := search.Run(sentence, &options)
			best, _ := result.Best(0)
			score += best.Score
			counts.Add(result.Counts)
		}
	}
	work := counts.Options + counts.Candidates + counts.Scored + counts.Hypotheses + counts.Probes
	return point{work: float64(work), score: score / t.scale / float64(counts.Words)}
}

// A point is the outcome of one pass over a text.
type point struct {
	work  float64 // the sum of the search's counts, which unlike time are the same on every run
	score float64 // a word, divided by the scale of the weights so that models can be compared
}

// A curve is two or more points, by rising work.
type curve []point

// scoreAt interpolates in the logarithm of the work. Beyond the curve's ends it extends the nearest segment.
func (c curve) scoreAt(work float64) float64 {
	i := 1
	for i < len(c)-1 && c[i].work < work {
		i++
	}
	a, b := c[i-1], c[i]
	return a.score + (b.score-a.score)*math.Log(work/a.work)/math.Log(b.work/a.work)
}
