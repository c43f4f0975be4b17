package align

import (
	"github.com/targum-mt/targum/internal/format/enum"
)

// A Method is a way to train an aligner. The zero value is the most accurate.
type Method int

// The methods.
const (
	Joint        Method = iota // HMMs of both directions, trained to agree, over word stems
	Cooccurrence               // how often words share a pair
	IBM1
	IBM2
	Diagonal // Model 2 with one parameter (Dyer et al. 2013)
	HMM
	IBM3
	IBM4
	IBM5
)

var methodNames = []string{"joint", "cooccurrence", "ibm1", "ibm2", "diagonal", "hmm", "ibm3", "ibm4", "ibm5"}

func (m Method) String() string { return methodNames[m] }

// Set parses the name of a method, in any letter case.
func (m *Method) Set(name string) error { return enum.Parse(m, methodNames, name) }

// Type names the values of Set in a command's help.
func (*Method) Type() string { return "NAME" }

// A model says how likely each alignment of a pair is.
type model interface {
	// posteriors turns a grid's translation probabilities into the posteriors of its links, and returns
	// the log probability of its generated words. What else it expects goes to counts, if that is not nil.
	posteriors(g *grid, d *direction, counts *positionCounts) float64
}

// A phase is some iterations of one model.
type phase struct {
	name       string
	model      model
	iterations int
}

// A recipe is what a Method does.
type recipe struct {
	seeding int // iterations of Model 1
	phases  []phase
	// joint has the directions count a link as far as both believe in it (Liang et
	// al. 2006), lets rare words share stems, and favours words that are spelt alike.
	joint bool
	// leastPosterior is what a link needs in order to be chosen; if 0, only more than no link has.
	leastPosterior float32
}

func (m Method) recipe() recipe {
	classic := []phase{
		{"hmm", hmm{}, 4},
		{"ibm3", fertile{model3{}}, 1},
		{"ibm4", fertile{model4{}}, 2},
		{"ibm5", fertile{model5{}}, 2},
	}
	switch m {
	case Cooccurrence:
		return recipe{seeding: 1}
	case IBM1:
		return recipe{seeding: 5}
	case IBM2:
		return recipe{seeding: 5, phases: []phase{{"ibm2", model2{}, 5}}}
	case Diagonal:
		return recipe{seeding: 3, phases: []phase{{"diagonal", diagonal{}, 5}}}
	case HMM, IBM3, IBM4, IBM5:
		return recipe{seeding: 5, phases: classic[:m-HMM+1]}
	}
	return recipe{seeding: 4, phases: []phase{{"hmm", hmm{}, 3}}, joint: true, leastPosterior: 0.6}
}

// last is the model that chooses the links.
func (r recipe) last() model {
	if r.phases == nil {
		return model1{}
	}
	return r.phases[len(r.phases)-1].model
}
