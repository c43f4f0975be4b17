package align

import (
	"math"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/trie"
)

// A lexicon holds the translation probabilities of both directions.
type lexicon struct {
	index trie.Level // from a target stem and a source stem to their cell
	probs []float32  // by cell, then side: the probability of that side's stem, given the other
	// common holds 1 + the cell of two stems below commonStems, or 0. It answers half of all lookups.
	common []uint32
}

const commonStems = 512

// A hit is two positions whose stems have a cell.
type hit struct {
	cell           uint32
	source, target uint16
}

// A lookup is one worker's room for lookUp.
type lookup struct {
	columns []uint16 // the positions of the target's common stems, and then the others
	probes  []trie.Probe
	places  []hit // of the probes
	hits    []hit
}

// lookUp finds the cells of two sentences.
// It has no branch that depends on what it finds, and its cache misses overlap.
func (x *lexicon) lookUp(l *lookup, source, target []uint32) []hit {
	size := len(source) * len(target)
	l.columns = reuse.Resized(l.columns, len(target))
	l.probes = reuse.Resized(l.probes, size)
	l.places = reuse.Resized(l.places, size)
	l.hits = reuse.Resized(l.hits, size)
	common, rare := 0, len(target)-1
	for t, e := range target {
		l.columns[common], l.columns[rare] = uint16(t), uint16(t)
		common += kernel.OneIf(e < commonStems)
		rare -= kernel.OneIf(e >= commonStems)
	}
	hits, probes, places, n, probed := l.hits, l.probes, l.places, 0, 0
	for s, f := range source {
		columns := l.columns
		if f < commonStems {
			row := x.common[f*commonStems:][:commonStems]
			for _, t := range columns[:common] {
				cell := row[target[t]%commonStems]
				hits[n] = hit{cell - 1, uint16(s), t}
				n += kernel.OneIf(cell != 0)
			}
			columns = columns[common:]
		}
		for _, t := range columns {
			probes[probed], places[probed] = x.index.Locate(target[t], f), hit{0, uint16(s), t}
			x.index.Prefetch(probes[probed])
			probed++
		}
	}
	for k, probe := range probes[:probed] {
		_, cell, found := x.index.Find(probe)
		hits[n] = hit{cell, places[k].source, places[k].target}
		n += kernel.OneIf(found)
	}
	return hits[:n]
}

// A cell is a source stem (Word) and a target stem (Parent) that may translate each other.
type cell = trie.Edge

// floor is added to every translation probability, and is that of stems with no cell.
const floor = 1e-7

// negligible is the count below which a link is forgotten, given the highest count of its
// generated stem. So the table soon fits the cache, while a rare stem keeps all its hopes.
func negligible(share, most float32) float32 {
	return share * min(most, float32(math.Sqrt(float64(most))))
}

// A joint recipe adds kinship times their likeness to the count of two stems.
const kinship = 2

// reserve is added to the total of each given stem, for the stems that it has not met. Without it,
// a rare one would explain all that stands near it (Moore 2004).
func (t *trainer) reserve(side int) float32 {
	if !t.joint {
		return 1e-20
	}
	return min(10, float32(t.stems[side].Len())/100)
}

// estimateLexicon sets the probabilities from the counts of t.cells.
func (t *trainer) estimateLexicon(counts []count) error {
	var totals, most [2][]float32 // by the side that is generated, then the given stem
	for side := range totals {
		totals[side], most[side] = make([]float32, t.stems[1-side].Len()), make([]float32, t.stems[side].Len())
	}
	probs := store.Make[float32](len(counts))
	for i, c := range t.cells {
		stems := [2]uint32{c.Word, c.Parent}
		for side := range stems {
			n := float32(counts[2*i+side].value())
			if t.joint {
				n += float32(kinship * likeness(t.spellings[sourceSide][c.Word], t.spellings[targetSide][c.Parent]))
			}
			probs[2*i+side] = n
			totals[side][stems[1-side]] += n
			most[side][stems[side]] = max(most[side][stems[side]], n)
		}
	}
	reserves := [2]float32{t.reserve(sourceSide), t.reserve(targetSide)}
	const share = 0.001
	kept := 0
	for i, c := range t.cells {
		a, b := probs[2*i+sourceSide], probs[2*i+targetSide]
		if a > negligible(share, most[sourceSide][c.Word]) || b > negligible(share, most[targetSide][c.Parent]) {
			c.Value = uint32(kept)
			t.cells[kept] = c
			probs[2*kept+sourceSide] = a/(totals[sourceSide][c.Parent]+reserves[sourceSide]) + floor
			probs[2*kept+targetSide] = b/(totals[targetSide][c.Word]+reserves[targetSide]) + floor
			kept++
		}
	}
	t.cells, t.lexicon.probs = t.cells[:kept], probs[:2*kept]
	return t.indexCells()
}

func (t *trainer) indexCells() (err error) {
	t.lexicon.common = reuse.Zeros(t.lexicon.common, commonStems*commonStems)
	for _, c := range t.cells {
		if max(c.Word, c.Parent) < commonStems {
			t.lexicon.common[c.Word*commonStems+c.Parent] = c.Value + 1
		}
	}
	t.lexicon.index, _, err = trie.Build(t.cells, t.stems[targetSide].Len(), t.stems[sourceSide].Len())
	return err
}
