//go:build corpora

package bench

import (
	"testing"

	"github.com/targum-mt/targum/training/align"
)

func TestAlignmentErrorRate(t *testing.T) {
	format := align.Format{Source: "fr", Target: "en", Tokenized: true}
	text := must(align.ReadCorpus(shared("data", "hansards", "corpus"), format, nil))
	gold := must(text.ReadGold(shared("data", "hansards", "gold.align")))
	const mgiza = 0.131
	for method, most := range map[align.Method]float64{align.Joint: 0.075, align.IBM4: mgiza + 0.01} {
		links := must(must(align.Train(text, method, nil)).Align(text, align.Symmetrization{}, nil))
		rate := align.Score(links, gold).ErrorRate()
		t.Logf("%s: AER %.4f", method, rate)
		if rate > most {
			t.Fail()
		}
	}
}
