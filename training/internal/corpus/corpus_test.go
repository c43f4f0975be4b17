package corpus

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/vocab"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var languages = Languages{Source: "en", Target: "es"}

// written returns the stem of a corpus that has these lines.
func written(t *testing.T, source, target string) string {
	stem := filepath.Join(t.TempDir(), "pairs")
	must(0, os.WriteFile(stem+".en", []byte(source), 0o600))
	must(0, os.WriteFile(stem+".es", []byte(target), 0o600))
	return stem
}

func readStem(stem string, log progress.Log, mono ...string) (*Corpus, error) {
	return Read(Options{Options: languages.In("")}, []string{stem}, mono, log)
}

// expectSentences compares a side with sentences that have a bar between their tokens.
func expectSentences(t *testing.T, side *Side, want ...string) {
	t.Helper()
	var got []string
	for i := range side.Len() {
		var words []string
		for _, id := range side.Sentence(i) {
			words = append(words, side.Words[id])
		}
		got = append(got, strings.Join(words, "|"))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the sentences are %q, not %q", got, want)
	}
}

func TestReadTruecasesAndNumbersByFrequency(t *testing.T) {
	stem := written(t, "The cat sees the dog.\nFeed the dog\n", "uno\ndos\n")
	c := must(readStem(stem, progress.Log{}, written(t, "", "tres\n\n")+".es"))
	if first := c.Source.Sentence(0); first[0] != first[3] {
		t.Errorf("the first word is %q", c.Source.Words[first[0]])
	}
	if got := c.Source.Words[vocab.Reserved:][:2]; !slices.Equal(got, []string{"the", "dog"}) {
		t.Errorf("the first words are %q", got)
	}
	expectSentences(t, c.Target, "uno", "dos", "tres")
	expectSentences(t, c.Without([]int{0}).Target, "dos", "tres")
	if c.Pairs() != 2 {
		t.Errorf("there are %d pairs", c.Pairs())
	}
}

func TestReadSkipsUnusablePairsAndSaysWhich(t *testing.T) {
	long, uneven := strings.Repeat("a ", MaxLength+1), strings.Repeat("a ", MaxRatio+1)
	var log strings.Builder
	c := must(readStem(written(t, "a\nb\n"+long+"\n"+uneven, "x\n\n"+long+"\nz"), progress.Log{Out: &log}))
	expectSentences(t, c.Source, "a")
	for _, want := range []string{"1 pairs used", "1 empty (", "1 over 100 words (", "1 mismatched in length ("} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("the log lacks %q:\n%s", want, &log)
		}
	}
	if _, err := readStem(written(t, long, long), progress.Log{}); !errors.Is(err, bitext.ErrNoPairs) {
		t.Error(err)
	}
}

func TestVerbatimCorporaKeepPlacesAndSpellings(t *testing.T) {
	stem := written(t, "The cat.\nalone\na b c d\n", "El gato\n\nx\n")
	pairs := []Pair{{Source: "The cat.", Target: "El gato"}, {Source: "alone"}, {Source: "a b c d", Target: "x"}}
	sources := [][]string{{"The", "cat", "."}, {"alone"}, {"a", "b", "c", "d"}}
	for _, c := range []*Corpus{
		must(ReadVerbatim(languages.In(""), false, stem, 3, progress.Log{})),
		must(FromPairs(languages, false, pairs, 3)),
		must(FromTokens(sources, [][]string{{"El", "gato"}, nil, {"x"}}, 3)),
	} {
		expectSentences(t, c.Source, "The|cat|.", "", "")
		expectSentences(t, c.Target, "El|gato", "", "")
	}
}

func TestTheSampleIsSpreadOverTheCorpus(t *testing.T) {
	for _, total := range []int{9, 500, 25_000} {
		s := sampler{stride: 1}
		for i := range total {
			s.offer(i, Pair{Source: fmt.Sprint(i)})
		}
		pairs, indexes := s.take(total)
		if len(pairs) != min(total/sampleShare, maxSample) {
			t.Fatalf("the sample of %d pairs has %d", total, len(pairs))
		}
		for i, index := range indexes {
			gap := total / len(pairs)
			if pairs[i].Source != fmt.Sprint(index) || index > i*gap+gap || index < i*gap-gap {
				t.Fatalf("pair %d of the sample of %d is %s, with index %d", i, total, pairs[i].Source, index)
			}
		}
	}
}

func TestCopiesIgnoreTheSourceAndLetterCase(t *testing.T) {
	c := must(readStem(written(t, "a\nb\nc\n", "mi gato\ngato mi\nMi Gato\n"), progress.Log{}))
	target := text.Splitter{Language: "es"}.Split(nil, "mi gato")
	if got := c.Copies([]Tokenized{{Target: target}}); !slices.Equal(got[0], []int{0, 2}) {
		t.Errorf("the copies are %v", got)
	}
}

func TestAWordSeenOnlyAtTheStartKeepsItsCapitalIfItIsAName(t *testing.T) {
	stem := t.TempDir() + "/text"
	for language, text := range map[string]string{
		".en": "Open it.\nMark is here.\nI open the mark.\n", ".es": "Ábrelo.\nMark está aquí.\nYo abro la marca.\n",
	} {
		if err := os.WriteFile(stem+language, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	c, err := Read(Options{Options: bitext.Options{Source: "en", Target: "es"}}, []string{stem}, nil, progress.Log{})
	if err != nil || !slices.Contains(c.Target.Words, "ábrelo") || !slices.Contains(c.Target.Words, "Mark") {
		t.Errorf("%q, %v", c.Target.Words, err)
	}
}
