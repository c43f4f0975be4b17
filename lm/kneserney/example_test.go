package kneserney_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/lm/kneserney"
)

func ExampleEstimate() {
	text := strings.NewReader("the cat sleeps\nthe dog sleeps\nthe dog barks\n")
	listing, err := kneserney.Estimate(text, kneserney.Options{Order: 2})
	if err != nil {
		log.Fatal(err)
	}
	model, err := listing.Build(lm.Quantized)
	if err != nil {
		log.Fatal(err)
	}
	fluent := model.Score([]string{"the", "cat", "barks"})
	jumbled := model.Score([]string{"barks", "cat", "the"})
	fmt.Println(model.Counts(), fluent.LogProb > jumbled.LogProb)
	// Output: [8 8] true
}
