//go:build corpora

package bench

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/metric"
	"github.com/targum-mt/targum/training"
)

// firstPairs saves the start of a shared corpus's training text, and returns its stem.
func firstPairs(t *testing.T, name string, languages training.Languages, pairs int) string {
	stem := filepath.Join(t.TempDir(), "first")
	for _, language := range []string{languages.Source, languages.Target} {
		text := must(lines.ReadAll(shared("data", name, "train."+language+".gz")))
		must(0, os.WriteFile(stem+"."+language, []byte(strings.Join(text[:pairs], "\n")), 0o600))
	}
	return stem
}

func TestADevSetInsideTheCorpusCostsLittle(t *testing.T) {
	languages := training.Languages{Source: "en", Target: "es"}
	o := training.Options{Languages: languages, Corpora: []string{firstPairs(t, "tatoeba", languages, 10_000)}}
	testBLEU := func(dev string) float64 {
		o.Dev = dev
		model := must(training.Train(o))
		var translations []string
		var references [][]string
		files := bitext.Options{Source: languages.Source, Target: languages.Target}
		for _, pair := range must(bitext.ReadAll(shared("data", "tatoeba", "test"), files)) {
			translations = append(translations, must(model.Translate(pair.Source)))
			references = append(references, []string{pair.Target})
		}
		return metric.NewScorer(metric.BLEU, metric.Tokenize13a, references).Corpus(translations)
	}
	apart := testBLEU(shared("data", "tatoeba", "dev"))
	inside := testBLEU(firstPairs(t, "tatoeba", languages, 1000))
	t.Logf("BLEU %.2f with a separate set, and %.2f with one inside the corpus", apart, inside)
	if apart-inside >= 0.5 {
		t.Fail()
	}
}

func TestRecurringSoftwareStringsAreTunedOnAsTheyAre(t *testing.T) {
	var log strings.Builder
	dev := shared("data", "software", "en-ja", "dev") // of the three, it has the most that recurs
	model := must(training.Train(training.Options{
		Languages: training.Languages{Source: "en", Target: "ja"},
		Corpora:   []string{shared("data", "software", "en-ja", "train")},
		Dev:       dev,
		Features:  training.Moses,
		Log:       &log,
	}))
	must(training.Tune(model, dev, "", training.TuningOptions{}, &log))
	if strings.Contains(log.String(), "of the development set's") || strings.Count(log.String(), "tuned by") != 2 {
		t.Error(log.String())
	}
}
