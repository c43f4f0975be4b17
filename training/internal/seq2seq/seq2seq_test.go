package seq2seq

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/internal/align"
	"github.com/targum-mt/targum/training/internal/corpus"
	"github.com/targum-mt/targum/training/internal/extract"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// reversals are pairs whose target is the source backwards, in capitals.
func reversals(t *testing.T, pairs int, seed uint64) *extract.Bitext {
	random, b, text := rand.New(rand.NewPCG(seed, 1)), new(extract.Bitext), ""
	for range pairs {
		var words []string
		var links []align.Link
		for i, n := 0, 1+random.IntN(5); i < n; i++ {
			words = append(words, string(rune('a'+random.IntN(8))))
			links = append(links, align.Link{Source: uint16(i), Target: uint16(n - 1 - i)})
		}
		text += strings.Join(words, " ") + " ||| "
		slices.Reverse(words)
		text = text + strings.ToUpper(strings.Join(words, " ")) + "\n"
		b.Links = append(b.Links, links[1:])
	}
	path := filepath.Join(t.TempDir(), "pairs")
	must(0, os.WriteFile(path, []byte(text), 0o600))
	b.Corpus = must(corpus.ReadVerbatim(bitext.Options{}, true, path, 10, progress.Log{}))
	return b
}

var dev = []Pair{{[]string{"a", "b"}, []string{"B", "A"}}, {[]string{"c", "c", "h"}, []string{"H", "C", "C"}}}

func start(t *testing.T, pairs int, o Options) *trainer {
	o.Hidden = network.HiddenUnit
	trainer, _, err := newTrainer(reversals(t, pairs, 1), dev, o, 7, progress.Log{})
	return must(trainer, err)
}

func startWithManyPieces(t *testing.T) *trainer {
	small := start(t, shardSize+3, Options{})
	m := &network.Model{Network: network.Network{Design: network.Design{Hidden: network.HiddenUnit}}}
	var pieces []string
	for i := range 2 * frequentPieces {
		pieces = append(pieces, fmt.Sprint(i))
	}
	m.Source.Vocab, m.Target.Vocab = vocab.New(pieces), vocab.New(pieces)
	small.parameters = newParameters(m, rand.New(rand.NewPCG(1, 1)))
	small.shards, small.sampling = []*shard{newShard(small.parameters), newShard(small.parameters)}, true
	for _, e := range small.examples {
		e.target[0] *= 90
	}
	return small
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	const forms = 2 * (network.NoAttention + 1)
	for form := range forms + 1 {
		design := network.Design{Attention: form % forms / 2, InputFeeding: form%2 == 1}
		trainer := start(t, shardSize+3, Options{Design: design})
		if form == forms {
			trainer = startWithManyPieces(t)
		}
		random, batch := rand.New(rand.NewPCG(3, 4)), batchesOf(trainer.examples, rand.New(rand.NewPCG(1, 1)))[0]
		for i := range trainer.weights { // far enough from zero that every layer matters
			trainer.weights[i] += float32(0.15 * random.NormFloat64())
		}
		run := func(do func(*shard)) (shards []*shard, loss float64) {
			trainer.repackAll()
			shards, _, _ = trainer.deal(batch, trainer.pool, do)
			return shards, shards[0].loss + shards[1].loss
		}
		shards, _ := run(func(s *shard) { s.forward(); s.back() })
		trainer.gather(shards)
		centre := slices.Clone(trainer.weights)
		for layer, l := range trainer.layers {
			for _, part := range [][2]int{{l.first, l.outputs * l.inputs}, {l.first + l.outputs*l.inputs, l.outputs}} {
				// Check along the gradient, where it is large against rounding, and along a random direction,
				// which shows any part of it that is missing.
				gradient, length := trainer.gradient[part[0]:][:part[1]], 0.0
				for _, g := range gradient {
					length = math.Hypot(length, float64(g))
				}
				direction, want := make([]float64, len(gradient)), 0.0
				for i, g := range gradient {
					direction[i] = float64(g)/max(length, 0.1) + random.NormFloat64()/math.Sqrt(float64(len(gradient)))
					want += direction[i] * float64(g)
				}
				const step = 0.01
				got := 0.0
				for _, sign := range []float64{1, -1} {
					for i, d := range direction {
						trainer.weights[part[0]+i] = centre[part[0]+i] + float32(sign*step*d)
					}
					_, loss := run((*shard).forward)
					got += sign * loss / (2 * step)
				}
				copy(trainer.weights, centre)
				if math.Abs(got-want) > 0.005*math.Abs(want)+0.003 {
					t.Errorf("%+v, layer %d at %d: the slope is %v, not %v", design, layer, part[0]-l.first, got, want)
				}
			}
		}
	}
}

func TestResumedRunEqualsUnbrokenOne(t *testing.T) {
	o := Options{Epochs: 3}
	whole := start(t, 150, o)
	must(0, whole.run(math.MaxInt, progress.Log{}))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	o.Checkpoint = filepath.Join(t.TempDir(), "checkpoint")
	var resumed *trainer
	for i, until := range []int{2, 3, 7, math.MaxInt, math.MaxInt} {
		resumed = start(t, 150, o)
		if resumed.Step != []int{0, 2, 3, 7, 9}[i] {
			t.Fatalf("run %d starts after step %d", i, resumed.Step)
		}
		must(0, resumed.run(until, progress.Log{}))
	}
	same := slices.Equal(resumed.weights, whole.weights) && slices.Equal(resumed.best, whole.best)
	if !same || resumed.BestLoss != whole.BestLoss {
		t.Error("the weights differ")
	}
	if other := start(t, 151, o); other.Step != 0 {
		t.Error("a run on other text resumed")
	}
}

func TestTrainingStopsWhenDevGetsWorse(t *testing.T) {
	trainer := start(t, 200, Options{Epochs: 30})
	for i := range trainer.dev { // what the corpus never has
		trainer.dev[i].target = slices.Repeat([]uint32{vocab.Unknown}, 6)
	}
	must(0, trainer.run(math.MaxInt, progress.Log{}))
	epochs := trainer.Step / 4
	if epochs != trainer.BestEpoch+patience || epochs > 10 || slices.Equal(trainer.best, trainer.weights) {
		t.Errorf("it ran %d epochs, of which number %d was best", epochs, trainer.BestEpoch)
	}
}

func TestSearchAndScoring(t *testing.T) {
	text, test := reversals(t, 1200, 1), reversals(t, 30, 3)
	o := Options{
		Design:     network.Design{Hidden: network.HiddenUnit},
		Epochs:     12,
		Checkpoint: filepath.Join(t.TempDir(), "checkpoint"),
	}
	for _, o.Unquantized = range []bool{false, true} {
		m := must(Train(text, nil, o, 0, progress.Log{}))
		s, right := m.NewSession(), 0
		for _, e := range examplesOf(test, m) {
			list := slices.Clone(s.Beam(e.source, 4))
			var targets [][]uint32
			for _, h := range list {
				targets = append(targets, h.Pieces)
			}
			scores := make([]float32, len(list))
			s.Score(scores, e.source, targets, math.MaxFloat32)
			for i, h := range list {
				misplaced := i > 0 && h.Score > list[i-1].Score
				if math.Abs(float64(scores[i]-h.LogProbability)) > 1e-4 || len(list) != 4 || misplaced {
					t.Fatalf("rescoring gives %v to the beam's %+v", scores, list)
				}
			}
			if slices.Equal(list[0].Pieces, e.target) {
				right++
			}
			// The likeliest of one piece is greedy search too, by other code.
			greedy := s.Sample(e.source, 1, 1, rand.New(rand.NewPCG(0, 0)))[0].Pieces
			if one := s.Beam(e.source, 1); len(one) != 1 || !slices.Equal(one[0].Pieces, greedy) {
				t.Fatalf("a beam of one gives %+v, and greedy search %v", one, greedy)
			}
		}
		if right < 24 {
			t.Errorf("%d of 30 are right", right)
		}
	}
}

func TestSamplesFollowTheirProbabilities(t *testing.T) {
	o := Options{Design: network.Design{Hidden: network.HiddenUnit}, Epochs: 15}
	m := must(Train(reversals(t, 100, 1), nil, o, 0, progress.Log{}))
	const draws = 2000
	source, counts, chances := []uint32{vocab.Reserved}, map[string]float64{}, map[string]float64{}
	for _, h := range m.NewSession().Sample(source, draws, m.Target.Len(), rand.New(rand.NewPCG(1, 2))) {
		if len(h.Pieces) > network.Longest(1) {
			t.Fatalf("%d pieces for one", len(h.Pieces))
		}
		key := fmt.Sprint(h.Pieces)
		counts[key], chances[key] = counts[key]+1, math.Exp(float64(h.LogProbability))
	}
	// Search rules some pieces out, which scales the chances of all that are equally long alike.
	a, b := fmt.Sprint(source), fmt.Sprint([]uint32{vocab.Reserved + 1})
	if ratio := counts[a] / counts[b] / (chances[a] / chances[b]); !(ratio > 0.65 && ratio < 1.5) {
		t.Errorf("counts of %v and %v for chances of %v and %v", counts[a], counts[b], chances[a], chances[b])
	}
}

func TestPieces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pairs")
	pairs := strings.Repeat("x ||| walk walking talking\n", rarePair) + "x ||| wakening é"
	must(0, os.WriteFile(path, []byte(pairs), 0o600))
	side := must(corpus.ReadVerbatim(bitext.Options{}, true, path, 10, progress.Log{})).Target
	pieces := learnPieces(side, side.Len(), 100)
	cuts := map[string]string{"walking": "walking", "walke": "walk| e", "wak日本ing": "w| a| k|| ing", "é": "é"}
	for word, want := range cuts {
		var got []string
		for _, piece := range pieces.Append(nil, word) {
			got = append(got, string(pieces.Word(piece)))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s is cut into %q", word, got)
		}
	}
}
