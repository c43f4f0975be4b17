package feature

// Network is the network's log probability of the translation. For a neural model it is the mean over the pieces.
var Network = define("network", definition{
	name: "Neural",
	add: func(values Vector, steps []Step, _ *Model, _ int) {
		for i := range steps {
			values[0] += steps[i].Network
		}
	},
})
