package align

import "github.com/targum-mt/targum/internal/kernel/reuse"

// A table holds every parameter that is about numbers: positions, jumps and fertilities.
// A row is a context, and has a weight for each value from low up; values beyond its
// ends weigh as its ends do. A value's probability is its share among those on offer.
type table struct {
	shape
	weights []float32
	below   []float64 // for each row and value, and one more: the sum of the weights before it
}

type shape struct {
	rows, low, width int
	likeliest        int // the value that is expected before any is seen
}

// The tables of a direction.
const (
	offsets      = iota // Model 2: a given position less the diagonal's, by the number of given words
	jumps               // HMM: from the last given position, by the stem there if it is frequent
	fertilities         // Models 3 to 5: by given stem
	distortions         // Model 3: a generated position less the diagonal's, by the number of generated words
	heads               // Model 4: a cept's first position less the last cept's centre, by their classes
	followers           // Model 4: another position less the one before it, by class
	vacantHeads         // Model 5: as heads, but counting only vacant positions
	vacantOthers        // Model 5: as followers, likewise
	tableCount
)

const (
	lengthRows = 50
	classCount = 50
	jumpRows   = 128
)

// newTables makes the tables before training. Only the fertility models need stems.
func newTables(stems int) (tables [tableCount]table) {
	classes := min(stems, 1) * classCount
	for i, s := range [tableCount]shape{
		offsets:      {lengthRows, -20, 41, 0},
		jumps:        {jumpRows, -8, 17, 1},
		fertilities:  {stems, 0, 10, 1},
		distortions:  {lengthRows, -20, 41, 0},
		heads:        {classes * classes, -12, 25, 1},
		followers:    {classes, 1, 12, 1},
		vacantHeads:  {classes * classes, -12, 25, 1},
		vacantOthers: {classes, 1, 12, 1},
	} {
		tables[i] = table{shape: s, weights: make([]float32, s.rows*s.width)}
		for at := range tables[i].weights {
			tables[i].weights[at] = float32(s.prior(at % s.width))
		}
		tables[i].sum()
	}
	return tables
}

func (s shape) prior(column int) float64 {
	distance := s.low + column - s.likeliest
	return 0.3 / float64(1+max(distance, -distance))
}

func (t *table) sum() {
	t.below = reuse.Zeros(t.below, t.rows*(t.width+1))
	for row := range t.rows {
		below := t.below[row*(t.width+1):]
		for i, weight := range t.weights[row*t.width:][:t.width] {
			below[i+1] = below[i] + float64(weight)
		}
	}
}

// column is where a row holds the weight of a value.
func (s *shape) column(value int) int { return min(max(value-s.low, 0), s.width-1) }

func (t *table) weight(row, value int) float32 { return t.weights[row*t.width+t.column(value)] }

// mass is the weight of the values from from to to, inclusive.
func (t *table) mass(row, from, to int) float64 {
	first, last := t.column(from), t.column(to)
	below, weights := t.below[row*(t.width+1):], t.weights[row*t.width:]
	return below[last+1] - below[first] + float64(float32(to-t.low-last)*weights[last]) -
		float64(float32(from-t.low-first)*weights[first])
}

// A choice is a value that was taken among those from from to to, inclusive.
type choice struct{ table, row, value, from, to int }

// positionCounts are what a direction expects of all but its lexicon.
type positionCounts struct {
	tallies [tableCount]tally
	slope   [2]count // the first two derivatives of the log likelihood by the tension
}

// A tally counts, for each weight of a table, how often its value was taken, and how often it was on offer,
// in proportion to 1 / the mass on offer. That is offered, plus all of offeredBelow that lies after it in its row.
type tally struct{ taken, offered, offeredBelow []count }

// settle moves offeredBelow into offered.
func (t tally) settle(width int) {
	var after count
	for at := len(t.offered) - 1; at >= 0; at-- {
		t.offered[at] += after
		after += t.offeredBelow[at]
		if at%width == 0 {
			after = 0
		}
	}
}

func (d *direction) newCounts() (c positionCounts) {
	for i := range d.tables {
		n := len(d.tables[i].weights)
		c.tallies[i] = tally{make([]count, n), make([]count, n), make([]count, n)}
	}
	return c
}

// count records a choice that was made n times.
func (d *direction) count(counts *positionCounts, c choice, n float64) {
	d.take(counts, c.table, c.row, c.value, n)
	d.offer(counts, c, n)
}

func (d *direction) take(counts *positionCounts, table, row, value int, n float64) {
	t := &d.tables[table]
	counts.tallies[table].taken[row*t.width+t.column(value)] += countOf(n)
}

func (d *direction) offer(counts *positionCounts, c choice, n float64) {
	t, tally := &d.tables[c.table], &counts.tallies[c.table]
	share := countOf(n / t.mass(c.row, c.from, c.to))
	upTo := func(value int, share count) {
		column := t.column(value)
		tally.offeredBelow[c.row*t.width+column] += share
		tally.offered[c.row*t.width+column] += count(value-t.low-column) * share
	}
	upTo(c.to+1, share)
	upTo(c.from, -share)
}

func (d *direction) estimate(c *positionCounts) {
	for i := range d.tables {
		d.tables[i].estimate(c.tallies[i])
	}
	if c.slope[1] != 0 { // Newton's method
		d.tension = min(max(d.tension-float32(c.slope[0].value()/c.slope[1].value()), 0), maxTension)
	}
}

// smoothing is how many choices a row's estimate borrows from all rows, and theirs from the prior.
const smoothing = 30

// estimate sets each weight to taken / offered, which cannot lower the likelihood
// (Hunter 2004). Where all values are always on offer, that is their relative frequency.
func (t *table) estimate(c tally) {
	c.settle(t.width)
	taken, offered := make([]count, t.width), make([]count, t.width)
	for row := range t.rows {
		addAll(taken, c.taken[row*t.width:][:t.width])
		addAll(offered, c.offered[row*t.width:][:t.width])
	}
	if offered[t.column(t.likeliest)] == 0 { // no model has used the table
		return
	}
	for at := range t.weights {
		column := at % t.width
		pooled := (taken[column].value() + smoothing*t.prior(column)) / (offered[column].value() + smoothing)
		t.weights[at] = float32((c.taken[at].value() + smoothing*pooled) / (c.offered[at].value() + smoothing))
	}
	t.sum()
}
