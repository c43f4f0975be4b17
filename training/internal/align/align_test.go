package align

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/internal/corpus"
)

func writeFile(tb testing.TB, lines ...string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "file")
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func read(tb testing.TB, lines ...string) *corpus.Corpus {
	tb.Helper()
	c, err := corpus.ReadVerbatim(bitext.Options{}, true, writeFile(tb, lines...), MaxLength, progress.Log{})
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

// cipher is pairs in two made-up languages that share no spelling, with their true links.
// The target swaps some neighbours and adds a particle.
func cipher(pairs int) (lines []string, gold []Reference) {
	random := rand.New(rand.NewPCG(11, 12))
	for range pairs {
		var source, target []string
		var ref Reference
		words := random.Perm(40)[:3+random.IntN(6)]
		for i, word := range words {
			source = append(source, fmt.Sprint("s", word))
			if from := i ^ 1; from < len(words) && words[i&^1] < 10 {
				i = from
			}
			ref.Sure = append(ref.Sure, Link{uint16(i), uint16(len(target))})
			target = append(target, fmt.Sprint("t", words[i]+57))
			if random.IntN(8) == 0 {
				target = append(target, "no")
			}
		}
		lines, gold = append(lines, strings.Join(source, " ")+" ||| "+strings.Join(target, " ")), append(gold, ref)
	}
	return lines, gold
}

func train(t *testing.T, c *corpus.Corpus, method Method) (*Aligner, [][]Link) {
	t.Helper()
	a, err := Train(c, method, job.Job{})
	if err != nil {
		t.Fatal(err)
	}
	return a, linksOf(t, a, c)
}

func linksOf(t *testing.T, a *Aligner, c *corpus.Corpus) [][]Link {
	links, err := a.Align(c, Symmetrization{}, job.Job{})
	if err != nil {
		t.Fatal(err)
	}
	return links
}

func TestEveryMethod(t *testing.T) {
	lines, gold := cipher(600)
	c := read(t, lines...)
	for method := range Method(len(methodNames)) {
		t.Run(method.String(), func(t *testing.T) {
			a, links := train(t, c, method)
			if rate := Score(links, gold).ErrorRate(); rate > 0.07 {
				t.Errorf("AER %.3f", rate)
			}

			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
			misfits := []string{"s1 ||| ", "", "||| t60", strings.Repeat("s2 ", MaxLength+1) + "||| t59"}
			_, again := train(t, read(t, slices.Concat(misfits, lines)...), method)
			if !reflect.DeepEqual(again, slices.Concat(make([][]Link, len(misfits)), links)) {
				t.Error("other threads, or pairs that cannot be aligned, changed the links")
			}

			path := filepath.Join(t.TempDir(), "aligner")
			if err := (&File{Aligner: a}).Save(path); err != nil {
				t.Fatal(err)
			}
			file, err := store.Open(path)
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = file.Close() })
			saved, err := Load(file)
			if err != nil {
				t.Fatal(err)
			}
			later := linksOf(t, saved.Aligner, read(t, append([]string{"s1 unseen ||| t58 new"}, lines[500:]...)...))
			if !reflect.DeepEqual(later[1:], links[500:]) || !slices.Contains(later[0], Link{0, 0}) {
				t.Errorf("the saved model gives other links, and %v for new words", later[0])
			}
		})
	}
}

func TestExactEMNeverLowersTheLikelihood(t *testing.T) {
	lines, _ := cipher(300)
	for _, method := range []Method{IBM1, IBM2, Diagonal, HMM} {
		trainer := newTrainer(read(t, lines...), method)
		var history [][2]float64
		record := func(_ *progress.Stage, perplexity [2]float64) { history = append(history, perplexity) }
		if err := trainer.run(job.Job{}, record); err != nil {
			t.Fatal(err)
		}
		for i := 1; i < len(history); i++ {
			if i != trainer.seeding && (history[i][0] > history[i-1][0] || history[i][1] > history[i-1][1]) {
				t.Errorf("%s: perplexities %v", method, history)
			}
		}
	}
}

func TestSeedsCountAsModel1Does(t *testing.T) {
	trainer := newTrainer(read(t, "a b a ||| x y", "b c ||| y z z", "a ||| x", "c a ||| z x"), IBM1)
	trainer.newSeeds()
	seeds, text := trainer.seeds, trainer.text
	probability := func(_, _ uint32) float64 { return 1 }
	for range 3 {
		counts, totals := map[[2]uint32]float64{}, map[uint32]float64{}
		for i := range text.pairs() {
			words, given, total := text[targetSide].Sentence(i), text[sourceSide].Opened(i), 0.0
			weigh := func(a []int) float64 {
				p := 1.0
				for j, i := range a {
					p *= probability(words[j], given[i])
				}
				return p
			}
			for a := range alignments(len(words), len(given)-1) {
				total += weigh(a)
			}
			for a := range alignments(len(words), len(given)-1) {
				for j, i := range a {
					counts[[2]uint32{words[j], given[i]}] += weigh(a) / total
					totals[given[i]] += weigh(a) / total
				}
			}
		}
		if _, err := trainer.iterateSeeds(job.Job{}, ""); err != nil {
			t.Fatal(err)
		}
		for stem, row := range seeds[targetSide].rows {
			for _, e := range row {
				if want := counts[[2]uint32{uint32(stem), e.Stem}]; !near(float64(e.Count), want) {
					t.Fatalf("stems %d and %d count %v, not %v", stem, e.Stem, e.Count, want)
				}
			}
		}
		probability = func(word, given uint32) float64 { return counts[[2]uint32{word, given}] / totals[given] }
	}
}

func TestRareWordsShareStems(t *testing.T) {
	c := read(t, strings.Repeat("Nation national ", stemSupport)+"nationale ÉLÉPHANT élévation ||| x")
	var got []string
	for stems, id := chooseStems(c.Source, true), vocab.Reserved; int(id) < stems.Len(); id++ {
		got = append(got, string(stems.Word(id)))
	}
	if want := []string{"national", "nation", "élép", "élév"}; !slices.Equal(got, want) {
		t.Errorf("stems %q, not %q", got, want)
	}
}

func TestSpellingAlignsASinglePair(t *testing.T) {
	_, links := train(t, read(t, "Élections Berlin 1998 ||| 1998 Berlin elections"), Joint)
	if got := string(AppendLinks(nil, links[0])); got != "0-2 1-1 2-0" {
		t.Error(got)
	}
}

func TestClassesFindThePartsOfSpeech(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 14))
	var lines []string
	for range 400 {
		lines = append(lines, fmt.Sprintf("d%d n%d v%d d%d n%d ||| x",
			random.IntN(3), random.IntN(9), random.IntN(7), random.IntN(3), random.IntN(9)))
	}
	side := read(t, lines...).Source
	initials := map[uint8]byte{}
	for id, class := range Classes(side, 4)[vocab.Reserved:] {
		initial := side.Words[id+int(vocab.Reserved)][0]
		if other, used := initials[class]; used && other != initial {
			t.Fatalf("class %d mixes %c and %c", class, other, initial)
		}
		initials[class] = initial
	}
}

func FuzzReadGold(f *testing.F) {
	c := read(f, "a b ||| x y z", " ||| x")
	for _, seed := range []string{"0-0 1?2 0-0\n", "1p1 0-1\n7-7", "2-0", "0-0\n\n0-0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		path := writeFile(t, text)
		gold, err := ReadGold(path, c)
		if err != nil {
			return
		}
		if a := Score([][]Link{gold[0].Sure, nil}, gold[:1]); a.Sure > 0 && a.ErrorRate() != 0 || a.Sure > 6 {
			t.Errorf("gold scores %+v against itself", a)
		}
	})
}
