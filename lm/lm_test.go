package lm_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/lm/kneserney"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/vocab"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// randomText has words that depend on the word before, so that long n-grams recur.
func randomText(seed uint64, sentences, words int) (text []uint32) {
	random := rand.New(rand.NewPCG(seed, 1))
	span := words - int(vocab.Reserved)
	for range sentences {
		text = append(text, vocab.Begin)
		for word, n := 0, random.IntN(12); n > 0; n-- {
			word = (word*7 + int(math.Pow(float64(span), random.Float64()*random.Float64()))) % span
			text = append(text, vocab.Reserved+uint32(word))
		}
		text = append(text, vocab.End)
	}
	return text
}

func estimate(text []uint32, words int, o kneserney.Options) lm.Grams {
	grams, _, err := kneserney.Estimate(text, words, o, job.Job{})
	return must(grams, err)
}

func arpaOf(grams lm.Grams) string {
	listing := lm.Listing{Grams: grams}
	for word := range uint32(len(grams[0])) {
		listing.Words = append(listing.Words, name(word))
	}
	var b strings.Builder
	return must(&b, listing.WriteARPA(&b)).String()
}

func readARPA(text string) (*lm.Listing, error) {
	return lm.ReadARPA(lines.New("test.arpa", strings.NewReader(text)))
}

// A textbook model backs off by the definition, over an ARPA file's lines.
type textbook map[string][2]float64

func newTextbook(arpa string) textbook {
	m := textbook{}
	for line := range strings.Lines(arpa) {
		if f := append(strings.Split(strings.TrimSpace(line), "\t"), "0"); len(f) > 2 {
			m[f[1]] = [2]float64{must(strconv.ParseFloat(f[0], 64)), must(strconv.ParseFloat(f[2], 64))}
		}
	}
	return m
}

func (m textbook) prob(words []string) float64 {
	if entry, ok := m[strings.Join(words, " ")]; ok {
		return entry[0]
	}
	return m[strings.Join(words[:len(words)-1], " ")][1] + m.prob(words[1:])
}

func name(word uint32) string {
	if word < vocab.Reserved {
		return [...]string{"<unk>", "<s>", "</s>"}[word]
	}
	return fmt.Sprint(word)
}

var settings = []kneserney.Options{
	{Order: 1}, {Order: 2}, {Order: 3, Prune: []int{0, 1}}, {Order: 5},
	{Order: 5, Prune: []int{0, 0, 1, 2}}, {Order: 8},
}

func TestAllQueriesEqualTextbookBackoff(t *testing.T) {
	const words = 40
	test := randomText(2, 200, words+2) // two words are unknown
	for _, o := range settings {
		for precision, tolerance := range map[lm.Precision]float64{lm.Exact: 1e-5, lm.Quantized: 0.01} {
			grams := estimate(randomText(1, 2000, words), words, o)
			want := newTextbook(arpaOf(grams))
			var file store.File
			must(lm.Build(grams, precision)).Store(&file, lm.Name)
			m := must(lm.Load(&file, lm.Name))
			exported := newTextbook(arpaOf(m.Grams()))
			batch := make([]float32, len(test))
			m.ScoreSentences(new(lm.Batch), test, batch)
			var state lm.State
			var history []string
			for i, word := range test {
				if word == vocab.Begin {
					state, history = m.Begin(), []string{"<s>"}
					continue
				}
				history = append(history, name(m.Known(word)))
				got := float64(m.Advance(&state, word))
				if math.Abs(got-want.prob(history)) > tolerance || math.Abs(got-exported.prob(history)) > 1e-4 ||
					math.Abs(got-float64(batch[i])) > 1e-5 {
					t.Fatalf("%v %v: %v scores %v singly, %v in a batch and %v exported, not %v",
						o, precision, history, got, batch[i], exported.prob(history), want.prob(history))
				}
			}
		}
	}
}

func TestJoinEqualsScoringWordByWord(t *testing.T) {
	const words = 20
	text := slices.DeleteFunc(randomText(3, 300, words+1), func(word uint32) bool { return word < vocab.Reserved })
	for _, o := range settings {
		m := must(lm.Build(estimate(randomText(1, 3000, words), words, o), lm.Exact))
		for i := 0; i+12 < len(text); i++ {
			cut, end := i+i%7, i+i%7+1+i%5
			leftProb, left := m.Phrase(text[i:cut])
			rightProb, right := m.Phrase(text[cut:end])
			wantProb, want := m.Phrase(text[i:end])
			joins := []lm.Join{{Left: &left, Words: text[cut:end]}}
			m.Restore(&joins[0].Right, right.Nodes())
			m.Join(new(lm.Batch), joins)
			got := joins[0]
			total := leftProb + left.Backoff + rightProb + right.Backoff + got.Gain
			if math.Abs(float64(total-wantProb-want.Backoff)) > 1e-4 || got.Right.Key() != want.Key() ||
				math.Abs(float64(right.Backoff+got.Right.Backoff-want.Backoff)) > 1e-5 {
				t.Fatalf("%v: %v then %v gives %v, not %v", o, text[i:cut], text[cut:end], total, wantProb+want.Backoff)
			}
		}
	}
}

func TestEveryDistributionSumsToOne(t *testing.T) {
	const words = 30
	repetitive := slices.Repeat([]uint32{vocab.Begin, 5, 5, vocab.End}, 50)
	for _, text := range [][]uint32{randomText(1, 1500, words), randomText(1, 2, words), repetitive} {
		for _, o := range settings {
			m := must(lm.Build(estimate(text, words, o), lm.Exact))
			var state lm.State
			for _, last := range randomText(4, 30, words) {
				m.Advance(&state, last)
				if last == vocab.Begin {
					state = m.Begin()
				}
				sum := 0.0
				for word := range uint32(words) {
					if next := state; word != vocab.Begin {
						sum += math.Pow(10, float64(m.Advance(&next, word)))
					}
				}
				if math.Abs(sum-1) > 1e-4 {
					t.Fatalf("%v on %d words: a distribution sums to %v", o, len(text), sum)
				}
			}
		}
	}
}

// It lacks <unk>, and the trigram's suffix "b \<s>".
const gappyARPA = `a comment
\data\
ngram 1=5
ngram 2 = 1
ngram 3=1

\1-grams:
-99	<s>	-0.5
-1	</s>
-0.7	a	-0.25
-0.8	b	-0.125
-0.9	\<s>

\2-grams:
-0.3	a b	-0.0625

\3-grams:
-0.1	a b \<s>
\end\
`

func TestReadARPAFillsGapsAndUnescapesMarkers(t *testing.T) {
	checkPhrases(t, gappyARPA, map[string]float64{"a b <s>": -1.1, "b <s>": -1.825, "a b a": -1.8875, "z": -100})
}

func TestReadARPANamesTheFault(t *testing.T) {
	for _, c := range [][3]string{
		{`\end\`, "", `test.arpa:19: expected \end\`},
		{"-0.3\ta b", "-0.3\ta c", `test.arpa:15: the word "c" is not among the 1-grams`},
		{"-0.7", "NaN", `test.arpa:10: "NaN" is not a log10 probability`},
		{"-0.8\tb", "-0.8\ta", "test.arpa:11: this n-gram is listed twice"},
		{"3=1", "3=2", "test.arpa:19: expected a probability, 3 words"},
		{"1=5", "1=4", `test.arpa:12: expected \2-grams:`},
		{`\data\`, "", "test.arpa: not an ARPA file"},
	} {
		_, err := readARPA(strings.Replace(gappyARPA, c[0], c[1], 1))
		if err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("want %s, got %v", c[2], err)
		}
	}
}

func FuzzReadARPA(f *testing.F) {
	f.Add(gappyARPA)
	f.Fuzz(func(t *testing.T, text string) {
		listing, err := readARPA(text)
		if err != nil {
			return
		}
		grams := listing.Grams
		back := must(lm.Build(grams, lm.Quantized)).Grams()
		if len(back[len(back)-1]) != len(grams[len(grams)-1]) {
			t.Error("n-grams were lost")
		}
	})
}

func benchmarkModel() (*lm.Model, []uint32) {
	const words = 30_000
	grams := estimate(randomText(1, 300_000, words), words, kneserney.Options{Order: 5})
	return must(lm.Build(grams, lm.Quantized)), randomText(2, 30_000, words)
}

func BenchmarkAdvance(b *testing.B) {
	m, text := benchmarkModel()
	var state lm.State
	for i := 0; b.Loop(); i++ {
		m.Advance(&state, text[i%len(text)])
	}
}

func BenchmarkScoreSentences(b *testing.B) {
	m, text := benchmarkModel()
	probs, batch := make([]float32, len(text)), new(lm.Batch)
	for b.Loop() {
		m.ScoreSentences(batch, text, probs)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(text)), "ns/word")
}

func BenchmarkEstimate(b *testing.B) {
	text := randomText(1, 100_000, 30_000)
	for b.Loop() {
		must(lm.Build(estimate(text, 30_000, kneserney.Options{Order: 5}), lm.Quantized))
	}
}
