package moses

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/model"
)

func TestACopiedWordTakesItsReorderingRow(t *testing.T) {
	const scores = " ||| 0.6 0.2 0.2 0.5 0.3 0.2\n"
	for kind, rows := range map[string]string{
		"-fe-": "R&amp;D ||| R&amp;D" + scores + "Rome ||| Roma" + scores + "Rome Oslo ||| Rome Oslo" + scores,
		"-f-":  "R&amp;D" + scores + "Rome Oslo" + scores,
	} {
		t.Run(kind, func(t *testing.T) {
			files := maps.Clone(sample)
			files[INIFile] = strings.Replace(files[INIFile], "-fe-", kind, 1)
			files["reordering"] = rows
			imported, err := importFiles(t, files)
			checkCopies(t, imported, err)
			exported, err := reimport(t, imported)
			checkCopies(t, exported, err)
			ranked, err := reranked(imported)
			checkCopies(t, ranked, err)
		})
	}
}

// checkCopies expects reordering scores for R&D alone.
func checkCopies(t *testing.T, m *decoder.Model, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	twoCopies := 0.3*2 - 100*2 + 0.5*math.Ln10*(-0.1-2-2-1)
	for source, reordering := range map[string]float64{
		"Rome Oslo": 0,
		"R&D Oslo":  0.1 * math.Log(0.6*0.5),
		"R&D R&D":   0.1 * math.Log(0.6*0.5*0.6),
	} {
		list, err := m.NewTranslator().Translate(source, decoder.Options{NBest: 9, PopLimit: 1 << 20})
		if err != nil {
			t.Fatal(err)
		}
		want := twoCopies + reordering
		near := func(got decoder.Translation) bool { return got.Text == source && math.Abs(got.Score-want) < 1e-4 }
		if !slices.ContainsFunc(list, near) {
			t.Errorf("want %s at %v among %v", source, want, list)
		}
	}
}

// reranked does to a model what filter and tune do.
func reranked(m *decoder.Model) (*decoder.Model, error) {
	parts, err := model.Load(m.File())
	if err != nil {
		return nil, err
	}
	ranked, err := parts.Ranked(func([]uint32) bool { return false })
	if err != nil {
		return nil, err
	}
	file, err := ranked.File()
	if err != nil {
		return nil, err
	}
	return decoder.Load(file)
}
