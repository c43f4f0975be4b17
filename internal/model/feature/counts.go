package feature

import "github.com/targum-mt/targum/store/rules"

// UnknownCost is the value of Unknown for one copied word.
const UnknownCost = -100

// The features that count something.
var (
	// WordPenalty is minus the number of target words.
	WordPenalty = defineCount("word-penalty", definition{name: "WordPenalty", local: true}, func(s *Step) (n int) {
		for _, symbol := range s.Record.Target() {
			if rules.IsWord(symbol) {
				n--
			}
		}
		return n
	})
	// PhrasePenalty is the number of rules.
	PhrasePenalty = defineCount("phrase-penalty", definition{name: "PhrasePenalty", local: true}, func(*Step) int {
		return 1
	})
	// Unknown is UnknownCost for each copied word.
	Unknown = defineCount("unknown", definition{name: "UnknownWordPenalty", local: true, fixed: true},
		forOrigin(FromCopy, UnknownCost))
	// Glue is how often two translations are joined by no rule. Moses keeps such rules in a table after the others.
	Glue = defineCount("glue", definition{name: "TranslationModel", local: true}, forOrigin(FromGlue, 1))
	// Distortion is minus the sum of the jumps.
	Distortion = defineCount("distortion", definition{name: "Distortion"}, func(s *Step) int {
		return -int(s.Jump)
	})
	// Mismatch is the number of gaps whose filler has another label than they ask for.
	Mismatch = defineCount("label-mismatch", definition{name: "LabelMismatch"}, func(s *Step) int {
		return int(s.Mismatches)
	})
)

func defineCount(t Type, d definition, count func(*Step) int) Type {
	d.add = func(values Vector, steps []Step, _ *Model, _ int) {
		sum := 0
		for i := range steps {
			sum += count(&steps[i])
		}
		values[0] += float32(sum)
	}
	return define(t, d)
}

func forOrigin(origin Origin, value int) func(*Step) int {
	return func(s *Step) int {
		if s.Origin == origin {
			return value
		}
		return 0
	}
}
