package training_test

import (
	"fmt"
	"log"

	"github.com/targum-mt/targum/training"
)

func ExampleTrain() {
	model, err := training.Train(training.Options{
		Languages: training.Languages{Source: "en", Target: "es"},
		Corpora:   []string{"../cmd/targum/sample/everyday"}, // everyday.en and everyday.es
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Translate("Where is my car?"))
	// Output: ¿Dónde está mi coche? <nil>
}
