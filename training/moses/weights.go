package moses

import (
	"math"
	"slices"

	"github.com/targum-mt/targum/internal/model/feature"
)

// A weighted is one of our features, and the function of the ini that gives it its weights.
type weighted struct {
	feature.Feature
	from function // zero if the ini lacks the feature
}

// gatherWeights gives 0 to a feature that the ini lacks and, as Moses does, 1 to one without weights.
func (c *Config) gatherWeights() error {
	c.leadWithHeaviestLM()
	for _, w := range c.listFeatures() {
		f := w.from
		if f.name != "" && f.weights == nil {
			f.weights = slices.Repeat([]float32{1}, len(w.Weights))
			if w.Tunable() { // the unknown word penalty usually has none
				c.notef("%s has no weights: each is 1, as in Moses", f.name)
			}
		}
		if f.weights != nil && len(f.weights) != len(w.Weights) {
			return f.errorf("%s needs %d weights, but has %d", f.name, len(w.Weights), len(f.weights))
		}
		copy(w.Weights, f.weights)
		c.features = append(c.features, w.Feature)
	}
	return nil
}

// leadWithHeaviestLM makes the language model with the largest weight part 0, which the beams and first estimates
// of search follow.
func (c *Config) leadWithHeaviestLM() {
	heaviest := 0
	for at, l := range c.lms {
		if l.weight() > c.lms[heaviest].weight() {
			heaviest = at
		}
	}
	c.lms[0], c.lms[heaviest] = c.lms[heaviest], c.lms[0]
}

// weight is the size of the model's weight.
func (l languageModel) weight() float64 {
	if l.weights == nil {
		return 1
	}
	return math.Abs(float64(l.weights[0]))
}

// listFeatures lists tables and language models in the ini's order and numbers their names so, whatever their parts.
func (c *Config) listFeatures() (list []weighted) {
	add := func(t feature.Type, number, part, values int, from function) {
		f := t.New(number, make([]float32, values)...)
		f.Part = part
		list = append(list, weighted{f, from})
	}
	addSingle := func(t feature.Type, values int) { add(t, 0, 0, values, c.singles[t]) }

	part := 0
	for _, t := range c.tables {
		if t.glue {
			add(feature.Glue, t.number, len(c.tables)-1, 1, t.function)
			continue
		}
		add(feature.Table, t.number, part, t.scores, t.function)
		part++
	}
	if !c.hierarchical {
		addSingle(feature.LexicalReordering, len(c.kind.Columns()))
	}
	for number := range c.lms {
		part := slices.IndexFunc(c.lms, func(l languageModel) bool { return l.number == number })
		add(feature.LanguageModel, number, part, 1, c.lms[part].function)
	}
	if !c.hierarchical {
		addSingle(feature.Distortion, 1)
	}
	addSingle(feature.WordPenalty, 1)
	addSingle(feature.PhrasePenalty, 1)
	addSingle(feature.Unknown, 1)
	return list
}
