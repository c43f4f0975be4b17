package phrase

// Constants steer the search, and never enter a score.
//
// The values were fitted for score against time on four corpora's development sets, and the optimum is flat.
// `make refit` fits them again.
type Constants struct {
	// A rule's score includes the backoffs at its end, as if the next word would continue none of its n-grams.
	// The next word usually continues some, and so recovers part of them. These are the shares to expect.
	FutureRecovery float32 // while the next word is not yet chosen
	OptionRecovery float32 // once the next option is chosen, but before any lookup
	BigramRecovery float32 // once the bigram at the boundary is found, but before longer n-grams are looked up
	// BigramBonus is what longer n-grams are expected to add to the log10 probability of a bigram that was found.
	BigramBonus float32
	// Detour scales the distortion of the jumps still to come. It is above 1 because they cost reordering scores too.
	Detour float32

	// The widths of the beams, in units of engine.Model.Width. From cells to hypotheses the estimates get more
	// exact, so each step needs less room for error. An option only competes with others for the same words.
	OptionWidth, CellWidth, JoinWidth, HypothesisWidth float32
	// The pop limit counts cells. One in so many of them gets an exact score, or becomes a hypothesis: each costs more.
	CellsPerJoin, CellsPerHypothesis float32
}

var fitted = Constants{
	FutureRecovery: 0.6,
	OptionRecovery: 0.8,
	BigramRecovery: 0.7,
	BigramBonus:    0.2,
	Detour:         1.5,

	OptionWidth:     1,
	CellWidth:       1.4,
	JoinWidth:       1.3,
	HypothesisWidth: 1.1,

	CellsPerJoin:       3,
	CellsPerHypothesis: 4,
}
