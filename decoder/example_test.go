package decoder_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"testing"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/training"
)

const sample = "../cmd/targum/sample/everyday"

// modelPath is an English-Spanish model, trained on the demo's sample.
var modelPath string

func TestMain(m *testing.M) {
	folder := must(os.MkdirTemp("", "targum-test-"))
	defer func() { _ = os.RemoveAll(folder) }()
	modelPath = filepath.Join(folder, "en-es.tgm")
	model := must(
		training.Train(
			training.Options{Languages: training.Languages{Source: "en", Target: "es"}, Corpora: []string{sample}},
		),
	)
	if err := model.Save(modelPath); err != nil {
		panic(err)
	}
	m.Run()
}

func Example() {
	model, err := decoder.Open(modelPath)
	if err != nil {
		log.Fatal(err)
	}
	translation, err := model.Translate("Where is my car?")
	fmt.Println(translation, err, model.Close())
	// Output: ¿Dónde está mi coche? <nil> <nil>
}

func ExampleTranslator() {
	model, err := decoder.Open(modelPath)
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = model.Close() }()

	list, err := model.NewTranslator().Translate("my house", decoder.Options{NBest: 3, Alignment: true})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(len(list), list[0].Text, list[0].Alignment.Words)
	// Output: 3 mi casa [{{0 2} {0 2}} {{3 8} {3 7}}]
}

func ExampleGlossary() {
	model, err := decoder.Open(modelPath)
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = model.Close() }()

	glossary, _ := model.NewGlossary([]decoder.Term{{Source: "car", Target: "auto"}})
	list, err := model.NewTranslator().Translate(
		"Where is <b>my car</b>, {name}?",
		decoder.Options{Format: decoder.HTML, Glossary: glossary},
	)
	fmt.Println(list[0].Text, err)
	// Output: ¿Dónde está <b>mi auto</b>, {name}? <nil>
}

func TestResultsOutliveTheModel(t *testing.T) {
	model := must(decoder.Open(modelPath))
	list := must(model.NewTranslator().Translate("The dog is here.", decoder.Options{Alignment: true}))
	if err := model.Close(); err != nil {
		t.Fatal(err)
	}
	if got := list[0].Text; got != "El perro está aquí." {
		t.Error(got)
	}
}

func TestEmptyLineTranslatesToOneEmptyLine(t *testing.T) {
	model := must(decoder.Open(modelPath))
	defer func() { _ = model.Close() }()
	if list := must(
		model.NewTranslator().Translate("", decoder.Options{NBest: 5}),
	); len(list) != 1 ||
		list[0].Text != "" {
		t.Error(list)
	}
}

func BenchmarkTranslate(b *testing.B) {
	model, input := must(decoder.Open(modelPath)), must(lines.ReadAll(sample+".en"))
	defer func() { _ = model.Close() }()
	for name, options := range map[string]decoder.Options{"best": {}, "100-best": {NBest: 100, Features: true}} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			t := model.NewTranslator()
			for i := 0; b.Loop(); i++ {
				must(t.Translate(input[i%len(input)], options))
			}
			b.ReportMetric(float64(t.Counts().Words)/b.Elapsed().Seconds(), "words/s")
		})
	}
}
