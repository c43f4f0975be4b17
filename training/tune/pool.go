package tune

import (
	"math"

	"github.com/cespare/xxhash/v2"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/metric"
)

// A pool is all the candidates seen so far, by sentence.
type pool []candidates

type candidates struct {
	features []float32 // a row for each feature, with a column for each candidate
	width    int       // of a row, padded
	stats    []metric.BLEUStats
	seen     map[uint64]bool
}

// merge adds the translations that are new, in text or in features, and returns their number.
func (c *candidates) merge(list []decoder.Translation, reference *metric.BLEUReference) int {
	if c.seen == nil {
		c.seen = map[uint64]bool{}
	}
	var fresh []feature.Vector
	for _, t := range list {
		key := xxhash.Sum64String(t.Text)
		for _, value := range t.Features {
			key = (key + uint64(int64(math.Round(float64(value)*16)))) * 0x9E3779B97F4A7C15
		}
		if !c.seen[key] {
			c.seen[key] = true
			fresh, c.stats = append(fresh, t.Features), append(c.stats, reference.Stats(t.Text))
		}
	}
	if len(fresh) == 0 {
		return 0
	}
	old, width := len(c.stats)-len(fresh), kernel.Pad(len(c.stats))
	features := make([]float32, len(fresh[0])*width)
	for f := range fresh[0] {
		row := features[f*width:]
		copy(row, c.features[f*c.width:][:old])
		for i, values := range fresh {
			row[old+i] = values[f]
		}
	}
	c.features, c.width = features, width
	return len(fresh)
}

// scores returns each candidate's weighted sum, in the memory of buffer.
func (c *candidates) scores(buffer []float32, weights feature.Vector) []float32 {
	if cap(buffer) < c.width {
		buffer = make([]float32, 2*c.width)
	}
	kernel.Combine(buffer[:c.width], weights, c.features, 0, c.width)
	return buffer[:len(c.stats)]
}
