package training

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// everyday returns every so-manyth pair of the demo's sample, from the first, and the others.
func everyday(stride int) (some, others []corpus.Pair) {
	targets := must(lines.ReadAll("../cmd/targum/sample/everyday.es"))
	for i, source := range must(lines.ReadAll("../cmd/targum/sample/everyday.en")) {
		if pair := (corpus.Pair{Source: source, Target: targets[i]}); i%stride == 0 {
			some = append(some, pair)
		} else {
			others = append(others, pair)
		}
	}
	others = slices.DeleteFunc(others, func(pair corpus.Pair) bool {
		return slices.ContainsFunc(some, func(taken corpus.Pair) bool { return taken.Target == pair.Target })
	})
	return some, others
}

// written saves pairs as paired text, and returns its stem.
func written(t *testing.T, pairs ...[]corpus.Pair) string {
	var sources, targets strings.Builder
	for _, pair := range slices.Concat(pairs...) {
		sources.WriteString(pair.Source + "\n")
		targets.WriteString(pair.Target + "\n")
	}
	stem := filepath.Join(t.TempDir(), "pairs")
	must(0, os.WriteFile(stem+".en", []byte(sources.String()), 0o600))
	must(0, os.WriteFile(stem+".es", []byte(targets.String()), 0o600))
	return stem
}

func enEs(corpora, dev string) Options {
	languages := Languages{Source: "en", Target: "es"}
	return Options{Languages: languages, Corpora: []string{corpora}, Dev: dev, Features: Moses}
}

func trainWithLog(o Options) (*decoder.Model, string) {
	var log strings.Builder
	o.Log = &log
	m := must(Train(o))
	return m, log.String()
}

func partsOf(m *decoder.Model) *model.Parts { return must(model.Load(m.File())) }

// firstScore is that of the first round of tuning, which shows whether the tuned model knew the answers.
func firstScore(log string) (score float64) {
	_, rest, _ := strings.Cut(log, "tune round 0")
	_, rest, _ = strings.Cut(rest, "BLEU")
	must(fmt.Sscan(rest, &score))
	return score
}

func TestTuningDoesNotSeeADevSetInTheTrainingText(t *testing.T) {
	t.Parallel()
	dev, rest := everyday(30)
	apart := enEs(written(t, rest), written(t, dev))
	_, log := trainWithLog(apart)
	honest := firstScore(log)
	if strings.Contains(log, "second model") {
		t.Errorf("a separate set made a second model:\n%s", log)
	}
	twice, inMono := enEs(written(t, dev, rest, dev), apart.Dev), apart
	inMono.Mono = []string{apart.Dev + ".es"}
	for name, o := range map[string]Options{"twice in the corpus": twice, "in monolingual text": inMono} {
		model, log := trainWithLog(o)
		if score := firstScore(log); score > honest+3 || !strings.Contains(log, "second model") {
			t.Errorf("%s: tuning starts at %.1f, and with a separate set at %.1f:\n%s", name, score, honest, log)
		}
		parts := partsOf(model)
		pairs := must(splitPairs(dev, &parts.Settings))
		markSeen(pairs, parts)
		if lacking := pairs.unseen(); len(lacking) > 0 {
			t.Errorf("%s: the written model lacks %v", name, lacking.written())
		}
	}
}

func TestAHybridTunesASecondNetworkHoweverItIsRun(t *testing.T) {
	t.Parallel()
	dev, rest := everyday(30)
	o := enEs(written(t, dev, rest[:400]), written(t, dev))
	o.Kind, o.Network = Hybrid, NetworkOptions{Hidden: network.HiddenUnit, Epochs: 1}
	want, log := trained(t, o, WorkOptions{})
	if strings.Count(log, "epoch 1/1") != 2 || !strings.Contains(log, "with the network") {
		t.Error(log)
	}
	cluster := mockCluster{func(string, int, int) bool { return false }, map[job.Task]int{}}
	folder := t.TempDir()
	if got, _ := trained(t, o, WorkOptions{Folder: folder, Cluster: cluster, Tasks: 2}); got != want {
		t.Error("the cluster changed the model")
	}
	o.Dev = written(t, rest[100:170])
	want, _ = trained(t, o, WorkOptions{})
	if got, _ := trained(t, o, WorkOptions{Folder: folder}); got != want {
		t.Error("stages that lack another set's pairs were kept")
	}
}

func TestOnlyAFifthOfTheCorpusIsHeldOut(t *testing.T) {
	copies := [][]int{nil, {100, 101}} // a new pair, and one in monolingual text
	for i := range 20 {
		copies = append(copies, []int{i})
	}
	kept, heldOut := holdOut(make(devPairs, len(copies)), copies, 20)
	if want := []int{4, 9, 14, 19, 100, 101}; !slices.Equal(heldOut, want) || len(kept) != 6 {
		t.Errorf("it keeps %d pairs and holds out %v", len(kept), heldOut)
	}
}

func TestShortStringsMayRecur(t *testing.T) {
	t.Parallel()
	dev, rest := everyday(30)
	labels := slices.Repeat([]corpus.Pair{{Source: "Save as", Target: "Guardar como"}}, 20)
	_, log := trainWithLog(enEs(written(t, rest, labels), written(t, dev, labels)))
	if strings.Contains(log, "second model") {
		t.Error(log)
	}
}

func changed(pairs []corpus.Pair, change func(s, t string) (string, string)) (all []corpus.Pair) {
	for _, pair := range pairs {
		pair.Source, pair.Target = change(pair.Source, pair.Target)
		all = append(all, pair)
	}
	return all
}

// foreign writes text in a language that nobody speaks.
func foreign(text string) string {
	return strings.NewReplacer("a", "uu", "e", "ä", "i", "y", "o", "ei").Replace(text)
}

func TestBadDevSetsInTrainAndTune(t *testing.T) {
	t.Parallel()
	dev, rest := everyday(15)
	o := enEs(written(t, rest[:1000]), written(t, dev[:4]))
	untuned, _ := trainWithLog(o)
	if !slices.Equal(partsOf(untuned).Features.Weights(), o.settings().Features.Weights()) {
		t.Fatalf("four pairs gave the weights %v", untuned.Weights())
	}
	for want, change := range map[string]func(s, t string) (string, string){
		"languages are swapped":                func(s, t string) (string, string) { return t, s },
		"target is in the wrong language: en":  func(s, _ string) (string, string) { return s, s },
		"source is in the wrong language: few": func(s, t string) (string, string) { return foreign(s), t },
		"target is in the wrong language: few": func(s, t string) (string, string) { return s, foreign(t) },
	} {
		var log strings.Builder
		o.Dev, o.Log = written(t, changed(dev, change)), &log
		if _, err := Train(o); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(log.String(), "align") {
			t.Errorf("train: %v, after\n%s", err, &log)
		}
		if _, err := Tune(untuned, o.Dev, "", TuningOptions{}, nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("tune: %v", err)
		}
	}
	backwards := changed(dev, func(s, t string) (string, string) {
		words := strings.Fields(t)
		slices.Reverse(words)
		return s, strings.Join(words, " ")
	})
	for _, path := range []string{written(t, dev[:4]), written(t, backwards)} {
		for i := range 5 {
			var log strings.Builder
			how := TuningOptions{Method: Tuner(i), Objective: Objective(i)}
			model := must(Tune(untuned, path, "", how, &log))
			if !reflect.DeepEqual(model.Weights(), untuned.Weights()) ||
				!strings.Contains(log.String(), "says too little") {
				t.Errorf("%v: weights %v, after\n%s", how, model.Weights(), &log)
			}
		}
	}
}

func TestTuneLeavesOutWhatTheModelWasTrainedOn(t *testing.T) {
	t.Parallel()
	dev, rest := everyday(15)
	for _, order := range []int{DefaultOrder, 3} {
		o := enEs(written(t, rest), written(t, dev[:4]))
		o.LM.Order = order
		model, _ := trainWithLog(o)
		_, err := Tune(model, written(t, rest[:200]), "", TuningOptions{}, nil)
		if !strings.Contains(fmt.Sprint(err), "seems to have been trained on") {
			t.Errorf("order %d: %v", order, err)
		}
		var log strings.Builder
		must(Tune(model, written(t, rest[:100], dev), "", TuningOptions{}, &log))
		if score := firstScore(log.String()); score > 65 || !strings.Contains(log.String(), "tuning on the other") {
			t.Errorf("order %d:\n%s", order, &log)
		}
	}
}
