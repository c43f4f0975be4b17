package tune

import (
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/metric"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/run/parallel"
)

// A pool is all the candidates seen so far.
type pool struct {
	*metric.Scorer
	sentences []candidates
	fixed     []int // the weights that stay as they are
}

func newPool(scorer *metric.Scorer, fixed []int) *pool {
	return &pool{scorer, make([]candidates, scorer.Sentences()), fixed}
}

type candidates struct {
	features []float32 // a row for each feature, with a column for each candidate
	width    int       // of a row, padded
	count    int
	stats    metric.Stats // end to end
	size     int          // of one candidate's
	seen     map[uint64]bool
}

func (c *candidates) row(f int) []float32          { return c.features[f*c.width:][:c.count] }
func (c *candidates) feature(f, k int) float32     { return c.features[f*c.width+k] }
func (c *candidates) statsOf(k int32) metric.Stats { return c.stats[int(k)*c.size:][:c.size] }

// merge adds the translations that are new, in text or in features, and returns their number.
func (p *pool) merge(lists [][]decoder.Translation) (added int) {
	for _, n := range parallel.For(len(lists), func(n *int, i int) { *n += p.mergeList(i, lists[i]) }) {
		added += *n
	}
	return added
}

func (p *pool) mergeList(sentence int, list []decoder.Translation) int {
	c := &p.sentences[sentence]
	if c.seen == nil {
		c.seen, c.size = map[uint64]bool{}, len(p.Zero())
	}
	var fresh []feature.Vector
	for _, t := range list {
		key := xxhash.Sum64String(t.Text)
		for _, value := range t.Features {
			key = (key + uint64(int64(math.Round(float64(value)*16)))) * 0x9E3779B97F4A7C15
		}
		if !c.seen[key] {
			c.seen[key] = true
			fresh = append(fresh, t.Features)
			c.stats = p.AppendStats(c.stats, sentence, t.Text)
		}
	}
	if len(fresh) == 0 {
		return 0
	}
	width := kernel.Pad(c.count + len(fresh))
	features := make([]float32, len(fresh[0])*width)
	for f := range fresh[0] {
		row := features[f*width:]
		copy(row, c.row(f))
		for i, values := range fresh {
			row[c.count+i] = values[f]
		}
	}
	c.features, c.width, c.count = features, width, c.count+len(fresh)
	return len(fresh)
}

// scores returns each candidate's weighted sum, in the memory of buffer.
func (c *candidates) scores(buffer []float32, weights feature.Vector) []float32 {
	if cap(buffer) < c.width {
		buffer = make([]float32, 2*c.width)
	}
	kernel.Combine(buffer[:c.width], weights, c.features, 0, c.width)
	return buffer[:c.count]
}

// odds is one goroutine's scratch for taking a list as a distribution.
type odds struct{ values, products []float32 }

// shares returns the softmax of the candidates' weighted sums.
func (o *odds) shares(c *candidates, weights feature.Vector) []float32 {
	o.values = c.scores(o.values, weights)
	high, total := slices.Max(o.values), float32(0)
	for k, score := range o.values {
		o.values[k] = 0
		if score > high-12 {
			o.values[k] = float32(math.Exp(float64(score - high)))
			total += o.values[k]
		}
	}
	for k := range o.values {
		o.values[k] /= total
	}
	return o.values
}

// weigh sums some features over the candidates, weighted by the values that shares last returned. It reuses sums.
func (o *odds) weigh(sums feature.Vector, c *candidates, features []int) feature.Vector {
	sums = reuse.Zeros(sums, len(c.features)/c.width)
	o.products = reuse.Resized(o.products, c.width)
	for _, f := range features { // the features' padding is zero
		sums[f] = kernel.Multiply(o.products, o.values[:c.width], c.features[f*c.width:])
	}
	return sums
}

// free lists the weights to tune: those of features that differ within some
// sentence, but for the fixed ones.
func (p *pool) free(size int) (free []int) {
	for f := range size {
		varies := func(c candidates) bool { return slices.Min(c.row(f)) < slices.Max(c.row(f)) }
		if !slices.Contains(p.fixed, f) && slices.ContainsFunc(p.sentences, varies) {
			free = append(free, f)
		}
	}
	return free
}

// choose sums the statistics of the candidates that weights prefer, and lists those in chosen, unless it is nil.
func (p *pool) choose(weights feature.Vector, chosen []int32) metric.Stats {
	total := p.Zero()
	var scores []float32
	for i := range p.sentences {
		scores = p.sentences[i].scores(scores, weights)
		k := argmax(scores)
		total.Add(p.sentences[i].statsOf(k), 1)
		if chosen != nil {
			chosen[i] = k
		}
	}
	return total
}

// wordsAPoint is how many words of the references make one point of a score.
func (p *pool) wordsAPoint() float64 {
	words := 0
	for i := range p.sentences {
		words += p.Words(i)
	}
	return float64(words) / 100
}

// gains says, in the memory of old, what each candidate would add to the corpus's score in place
// of the one that weights prefer. The unit is a word of the references that goes from wrong to right.
func (p *pool) gains(old [][]float32, weights feature.Vector) [][]float32 {
	chosen, words := make([]int32, len(p.sentences)), p.wordsAPoint()
	total := p.choose(weights, chosen)
	gains, base := reuse.Resized(old, len(chosen)), p.Gain(total)
	parallel.Each(len(p.sentences), func(i int) {
		c, others, changed := &p.sentences[i], slices.Clone(total), p.Zero()
		others.Add(c.statsOf(chosen[i]), -1)
		gains[i] = gains[i][:0]
		for k := range int32(c.count) {
			copy(changed, others)
			changed.Add(c.statsOf(k), 1)
			gains[i] = append(gains[i], float32((p.Gain(changed)-base)*words))
		}
	})
	return gains
}
