package align_test

import (
	"fmt"
	"log"

	"github.com/targum-mt/targum/training/align"
)

func Example() {
	pairs, err := align.FromPairs([]align.Pair{
		{Source: "la maison bleue", Target: "the blue house"},
		{Source: "la maison", Target: "the house"},
		{Source: "la fleur", Target: "the flower"},
		{Source: "une fleur bleue", Target: "a blue flower"},
	}, align.Format{Source: "fr", Target: "en"})
	if err != nil {
		log.Fatal(err)
	}
	aligner, err := align.Train(pairs, align.IBM1, nil)
	if err != nil {
		log.Fatal(err)
	}
	links, err := aligner.Align(pairs, align.Symmetrization{}, nil)
	if err != nil {
		log.Fatal(err)
	}
	source, target := pairs.Tokens(0)
	for _, link := range links[0] {
		fmt.Println(source[link.Source], target[link.Target])
	}
	// Output:
	// la the
	// maison house
	// bleue blue
}
