//go:build corpora

// These tests need the real corpora and the peers' recorded output: see docs/development.md.

package bench

import (
	"bytes"
	"cmp"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/metric"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/text/markup"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/lm/kneserney"
	"github.com/targum-mt/targum/training"
	"github.com/targum-mt/targum/training/moses"
)

func shared(parts ...string) string {
	return filepath.Join(append([]string{cmp.Or(os.Getenv("SHARED"), "../../shared")}, parts...)...)
}

func number(field string) float64 { return must(strconv.ParseFloat(strings.TrimSpace(field), 64)) }

func TestScoresAndFeaturesEqualMoses2(t *testing.T) {
	imported := must(moses.Import(shared("parity", "moses.ini"), "de", "en", nil))
	translator := imported.NewTranslator()
	firsts := map[int][]string{}
	for _, line := range must(lines.ReadAll(shared("parity", "nbest.txt"))) {
		if fields := strings.Split(line, mosesSeparator); firsts[int(number(fields[0]))] == nil {
			firsts[int(number(fields[0]))] = fields
		}
	}
	best, compared, worst := must(lines.ReadAll(shared("parity", "best.txt"))), 0, 0.0
	for i, line := range must(lines.ReadAll(shared("parity", "input.de"))) {
		got := must(translator.Translate(line, decoder.Options{PopLimit: 5000, Features: true}))[0]
		if want := number(strings.Fields(best[i])[0]); math.Abs(got.Score-want) > 0.01 {
			t.Errorf("line %d scores %v, not %v", i+1, got.Score, want)
		}
		if markup.EscapeMoses(got.Text) != firsts[i][1] {
			continue
		}
		compared++
		var values []float32
		for _, field := range strings.Fields(firsts[i][2]) {
			if name, ok := strings.CutSuffix(field, "="); ok {
				values = imported.NameFeatures(got.Features)[name]
			} else {
				worst, values = max(worst, math.Abs(float64(values[0])-number(field))), values[1:]
			}
		}
	}
	t.Logf("features of %d lines differ by up to %.5f", compared, worst)
	if compared < len(best)-2 || worst > 0.01 {
		t.Fail()
	}
}

// arpaValues maps each n-gram to its probability and backoff.
func arpaValues(text []string) map[string][2]float64 {
	values := map[string][2]float64{}
	for _, line := range text {
		if fields := append(strings.Split(line, "\t"), "0"); len(fields) > 2 {
			values[fields[1]] = [2]float64{number(fields[0]), number(fields[2])}
		}
	}
	return values
}

func TestLMEqualsLmplz(t *testing.T) {
	r := must(lines.Open(shared("data", "multi30k", "train.en.gz")))
	defer r.Close()
	listing := must(kneserney.Estimate(r, kneserney.Options{}))
	var arpa bytes.Buffer
	must(0, listing.WriteARPA(&arpa))
	got := arpaValues(strings.Split(arpa.String(), "\n"))
	want := arpaValues(must(lines.ReadAll(shared("parity", "lm.arpa.gz"))))
	worst := 0.0
	for gram, w := range want {
		g, ok := got[gram]
		worst = max(worst, math.Abs(g[0]-w[0]), math.Abs(g[1]-w[1]))
		if !ok {
			t.Fatalf("%q is missing", gram)
		}
	}
	t.Logf("%d n-grams of %d, differing by up to %.1e", len(got), len(want), worst)
	if len(got) != len(want) || worst > 1e-4 {
		t.Fail()
	}

	model := must(listing.Build(lm.Quantized))
	var total lm.Tally
	for _, line := range must(lines.ReadAll(shared("data", "multi30k", "test.en.gz"))) {
		total.Add(model.Score(strings.Fields(line)))
	}
	const lmplz = 35.7995
	t.Logf("quantised perplexity %.4f", total.Perplexity())
	if math.Abs(total.Perplexity()/lmplz-1) > 0.01 {
		t.Fail()
	}
}

func TestPublicARPAFilesAreRead(t *testing.T) {
	paths := must(filepath.Glob(shared("formats", "arpa", "*")))
	for _, path := range paths {
		r := must(lines.Open(path))
		_, err := lm.ReadARPA(r)
		if lacksEnd := strings.HasPrefix(filepath.Base(path), "mini.irstlm."); lacksEnd != (err != nil) {
			t.Error(path, err)
		}
		r.Close()
	}
	if len(paths) == 0 {
		t.Error("no files")
	}
}

func TestTrainingBeatsTheMosesRecipe(t *testing.T) {
	for _, c := range []struct {
		name, source, target string
		tokenized            bool
		features             training.Features
		leastBLEU            float64 // the recipe's
		most                 work    // about 15% above what is measured
	}{
		{"multi30k", "de", "en", true, 0, 41.08, work{candidates: 83, scored: 34, probes: 240, allocations: 5.7}},
		{"tanaka", "en", "ja", true, 0, 32.24, work{candidates: 113, scored: 39, probes: 337, allocations: 2.6}},
		{"tatoeba", "en", "es", false, 0, 45.03, work{candidates: 89, scored: 35, probes: 220, allocations: 3}},
		{"europarl", "fr", "en", false, training.Moses, 29.47,
			work{candidates: 80, scored: 32, probes: 150, allocations: 5}},
	} {
		t.Run(c.name, func(t *testing.T) {
			stem := func(part string) string { return shared("data", c.name, part) }
			languages := training.Languages{Source: c.source, Target: c.target}
			parts := must(training.Train(training.Options{
				Languages: languages,
				Corpora:   []string{stem("train")},
				Dev:       stem("dev"),
				Tokenized: c.tokenized,
				Features:  c.features,
			}))
			path := filepath.Join(t.TempDir(), "model")
			model := must(decoder.Open(must(path, parts.Save(path))))
			defer func() { _ = model.Close() }()
			var sources, translations []string
			var references [][]string
			files := bitext.Options{Source: languages.Source, Target: languages.Target}
			for _, pair := range must(bitext.ReadAll(stem("test"), files)) {
				sources = append(sources, pair.Source)
				references = append(references, []string{pair.Target})
				translations = append(translations, must(model.Translate(pair.Source)))
			}
			bleu := metric.NewScorer(metric.BLEU, metric.TokenizerFor(c.tokenized), references).Corpus(translations)
			t.Logf("BLEU %.2f", bleu)
			if bleu < c.leastBLEU {
				t.Fail()
			}
			checkWork(t, model, sources, c.most)
			if c.name == "europarl" {
				checkSizeAndSearchError(t, model, path, sources)
				checkTerms(t, model, sources, references, bleu)
			}
			if c.name == "tatoeba" {
				checkTextCases(t, path)
			}
		})
	}
}

// work is what search does: for each source word, but allocations for each line.
type work struct{ candidates, scored, probes, allocations float64 }

// boundedEffort is fixed, so that the bounds hold whatever pop limit tuning chooses.
var boundedEffort = decoder.Options{PopLimit: 100}

// checkWork bounds speed by counts, which a noisy machine cannot move.
func checkWork(t *testing.T, model *decoder.Model, sources []string, most work) {
	r := must(Measure(model, sources, boundedEffort, 1))
	words := float64(r.Words)
	checkAtMost(t, "candidates a word", float64(r.Candidates)/words, most.candidates)
	checkAtMost(t, "exact scores a word", float64(r.Scored)/words, most.scored)
	checkAtMost(t, "LM probes a word", float64(r.Probes)/words, most.probes)
	checkAtMost(t, "allocations a line", float64(r.Allocations)/float64(len(sources)), most.allocations)
}

func checkSizeAndSearchError(t *testing.T, model *decoder.Model, path string, sources []string) {
	checkAtMost(t, "megabytes", float64(must(os.Stat(path)).Size())/1e6, 182)
	usual := must(Measure(model, sources, boundedEffort, 1))
	wide := must(Measure(model, sources, decoder.Options{PopLimit: 2000}, 1))
	checkAtMost(t, "score lost to search", wide.MeanScore-usual.MeanScore, 0.045)
}

func checkAtMost(t *testing.T, name string, got, most float64) {
	t.Helper()
	t.Logf("%s: %.3f, of at most %v", name, got, most)
	if got > most {
		t.Fail()
	}
}

func checkTextCases(t *testing.T, model string) {
	program := filepath.Join(t.TempDir(), "targum")
	must(exec.Command("go", "build", "-o", program, "../cmd/targum").Output())
	for _, cases := range []string{"text.jsonl", "more-text.jsonl"} {
		out, err := exec.Command("python3", shared("cases", "check-text"), shared("cases", cases),
			program, "translate", "--model", model, "--format", "{format}").CombinedOutput()
		t.Logf("check-text %s: %s", cases, out)
		if err != nil {
			t.Error(err)
		}
	}
}

// referenceTerms pairs each long word of source with a long word of the reference that the model knows as a
// translation of it.
func referenceTerms(parts *model.Parts, source, reference string) (terms []decoder.Term) {
	for _, token := range parts.SourceSplitter().Split(nil, source) {
		count, _, record := parts.Tables[0].Block(parts.Tables[0].Root(parts.SourceWords.Lookup(&token, false)))
		if len(token.Text) <= 6 || token.Text != strings.ToLower(token.Text) || token.Item != 0 {
			continue
		}
		for ; count > 0; count, record = count-1, record.Next() {
			target := string(parts.TargetWords.Word(record.Target()[0]))
			if len(record.Target()) == 1 && len(target) > 4 && slices.Contains(strings.Fields(reference), target) {
				terms = append(terms, decoder.Term{Source: token.Text, Target: target})
				break
			}
		}
	}
	return terms
}

func checkTerms(t *testing.T, m *decoder.Model, sources []string, references [][]string, plainBLEU float64) {
	var translations []string
	translator, parts, occurrences := m.NewTranslator(), must(model.Load(m.File())), 0
	for i, source := range sources {
		terms := referenceTerms(parts, source, references[i][0])
		o := decoder.Options{Glossary: must(m.NewGlossary(terms)), Alignment: true}
		got := must(translator.Translate(source, o))[0]
		translations = append(translations, got.Text)
		for _, token := range parts.SourceSplitter().Split(nil, source) {
			at := slices.IndexFunc(terms, func(term decoder.Term) bool {
				return strings.EqualFold(term.Source, token.Text)
			})
			if at < 0 {
				continue
			}
			var aligned []string
			for _, l := range got.Alignment.Words {
				if l.Source == (decoder.Span{Start: token.Start, End: token.End}) {
					aligned = append(aligned, got.Text[l.Target.Start:l.Target.End])
				}
			}
			occurrences++
			if len(aligned) != 1 || !strings.EqualFold(aligned[0], terms[at].Target) {
				t.Errorf("line %d: %v is aligned to %q", i+1, terms[at], aligned)
			}
		}
	}
	bleu := metric.NewScorer(metric.BLEU, metric.Tokenize13a, references).Corpus(translations)
	t.Logf("%d occurrences of terms; BLEU %.2f with them", occurrences, bleu)
	if bleu <= plainBLEU || occurrences < len(sources) {
		t.Fail()
	}
}
