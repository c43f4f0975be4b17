//go:build corpora

package bench

import (
	"testing"

	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/training/align"
)

func TestAlignmentErrorRate(t *testing.T) {
	text := must(align.ReadVerbatim(bitext.Options{Source: "fr", Target: "en"}, true, shared("data", "hansards", "corpus"), align.MaxLength, progress.Log{}))
	gold := must(align.ReadGold(shared("data", "hansards", "gold.align"), text))
	const mgiza = 0.131
	for method, most := range map[align.Method]float64{align.Joint: 0.075, align.IBM4: mgiza + 0.01} {
		links := must(must(align.Train(text, method, job.Job{})).Align(text, align.Symmetrization{}, job.Job{}))
		rate := align.Score(links, gold).ErrorRate()
		if t.Logf("%s: AER %.4f", method, rate); rate > most {
			t.Fail()
		}
	}
}
