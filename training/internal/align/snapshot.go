package align

import "github.com/targum-mt/targum/internal/run/job"

// A snapshot is all that a trainer has learned in some iterations: the rows of its seeds, or else the rest.
type snapshot struct {
	Iterations int
	Rows       [2][][]entry
	Cells      []cell
	Probs      []float32
	Null       [2][]float32
	Weights    [2][tableCount][]float32
	Tension    [2]float32
}

func (t *trainer) snapshot(iterations int) snapshot {
	s := snapshot{Iterations: iterations, Cells: t.cells, Probs: t.lexicon.probs}
	for side := range t.directions {
		d := &t.directions[side]
		s.Null[side], s.Tension[side] = d.null, d.tension
		if iterations < t.seeding {
			s.Rows[side] = t.seeds[side].rows
		}
		for i := range d.tables {
			s.Weights[side][i] = d.tables[i].weights
		}
	}
	return s
}

// resume takes up the job's last snapshot, if it has one, and returns the number of iterations that are done.
func (t *trainer) resume(j job.Job) (int, error) {
	s, ok := job.Restore[snapshot](j)
	if !ok || s.Iterations < t.seeding {
		t.newSeeds()
		if !ok {
			return 0, nil
		}
		for side, seed := range t.seeds {
			seed.rows = s.Rows[side]
			seed.rescale()
		}
		return s.Iterations, nil
	}
	t.cells, t.lexicon.probs = s.Cells, s.Probs
	for side := range t.directions {
		d := &t.directions[side]
		d.null, d.tension = s.Null[side], s.Tension[side]
		for i := range d.tables {
			d.tables[i].weights = s.Weights[side][i]
			d.tables[i].sum()
		}
	}
	return s.Iterations, t.indexCells()
}
