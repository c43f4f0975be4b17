package feature

// Table is the scores that one of the model's tables gives its rules. It gives other rules 0.
var Table = define("table", definition{
	name: "TranslationModel",
	add: func(values Vector, steps []Step, _ *Model, part int) {
		for i := range steps {
			if s := &steps[i]; s.Origin == FromTable && int(s.Part) == part {
				s.Table.AddScores(values, s.Number)
			}
		}
	},
	fits: func(m *Model, part, values int) bool {
		return part < len(m.Tables) && m.Tables[part].HasScores(values)
	},
})
