// This program uses Targum as another module does. A test copies it into one, and gives it the stem of a corpus.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/lm/kneserney"
	"github.com/targum-mt/targum/training"
	"github.com/targum-mt/targum/training/align"
)

func main() {
	stem := os.Args[1]
	translate(stem)
	alignWords(stem)
	modelLanguage(stem + ".es")
}

func translate(stem string) {
	const sentence = "Where is my car?"
	model := must(training.Train(training.Options{
		Languages: training.Languages{Source: "en", Target: "es"},
		Corpora:   []string{stem},
		Aligner:   align.Joint,
		Pruning:   training.PruneNever,
		LM:        training.LMOptions{Order: 4},
		Tuning:    training.TuningOptions{Method: training.MinimumRisk, Objective: training.BLEU},
	}))
	model = must(training.Filter(model, []string{sentence}))
	check(model.Save("en-es.tgm"))

	saved := must(decoder.Open("en-es.tgm"))
	fmt.Println(must(saved.Translate(sentence)))
	check(saved.Close())
}

func alignWords(stem string) {
	pairs := must(align.ReadCorpus(stem, align.Format{Source: "en", Target: "es"}, nil))
	check(must(align.Train(pairs, align.Joint, nil)).Save("aligner.tgm"))

	aligner := must(align.Open("aligner.tgm"))
	pairs = must(align.FromPairs([]align.Pair{{Source: "my car", Target: "mi coche"}}, aligner.Format()))
	fmt.Println(must(aligner.Align(pairs, align.Symmetrization{}, nil)))
}

func modelLanguage(path string) {
	text := must(os.Open(path))
	var arpa bytes.Buffer
	check(must(kneserney.Estimate(text, kneserney.Options{Order: 3})).WriteARPA(&arpa))
	check(text.Close())
	check(must(must(lm.ReadARPA(&arpa)).Build(lm.Quantized)).Save("es.tgm"))

	model := must(lm.Open("es.tgm"))
	fluent, jumbled := model.Score([]string{"en", "la", "casa"}), model.Score([]string{"casa", "la", "en"})
	fmt.Println(model.Order(), fluent.Tokens, fluent.Unknown, fluent.LogProb > jumbled.LogProb)
	check(model.Close())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
