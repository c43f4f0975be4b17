package chart

// Constants steer the search, and never enter a score.
//
// The values were fitted on pairs held out of two training sets. `make refit` fits them again.
type Constants struct {
	// Recovery is the share of the backoffs at the end of an item or rule that the next word is expected to recover.
	// Scores include those backoffs as if the next word would continue no n-gram, but it usually continues some.
	Recovery float32

	// The widths of the beams, in units of engine.Model.Width. The less that a step knows of the language model's
	// scores, the more room for error it needs.
	EdgeWidth, ReachWidth float32 // the first pass knows none across rules
	CellWidth             float32 // cells know those within their tails
	ItemWidth             float32 // items are scored exactly
	// CellsPerItem divides the pop limit. Items must be few, because a cube grows with the product of its tails' items.
	CellsPerItem float32
}

var fitted = Constants{
	Recovery:     0.9,
	EdgeWidth:    1.1,
	ReachWidth:   1.1,
	CellWidth:    0.9,
	ItemWidth:    0.6,
	CellsPerItem: 4,
}
