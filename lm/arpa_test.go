package lm_test

import (
	"math"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/lm"
)

const upperARPA = `\data\
ngram 1=4
ngram 2=1
\1-grams:
-1	<UNK>	-0.125
-99	<s>
-0.5	</s>
-0.75	a	-0.5
\2-grams:
-0.25	a <UNK>
\end\
`

func checkPhrases(t *testing.T, arpa string, want map[string]float64) {
	t.Helper()
	model := must(must(readARPA(arpa)).Build(lm.Exact))
	for phrase, score := range want {
		var ids []uint32
		for word := range strings.FieldsSeq(phrase) {
			ids = append(ids, model.Words.ID(word))
		}
		if got, _ := model.Phrase(ids); math.Abs(float64(got)-score) > 1e-5 {
			t.Errorf("%q scores %v, not %v", phrase, got, score)
		}
	}
}

func TestUpperCaseUNKIsTheUnknownWord(t *testing.T) {
	checkPhrases(t, upperARPA, map[string]float64{"z": -1, "a z": -1, "z a": -1.875})
}

func TestUpperCaseUNKIsAWordBesideLowerCase(t *testing.T) {
	both := strings.NewReplacer("1=4", "1=5", `\2-grams:`, "-3\t<unk>\n\\2-grams:").Replace(upperARPA)
	checkPhrases(t, both, map[string]float64{"z": -3, "a z": -4.25, "a <UNK>": -1})
}

func TestAnOrdinaryUNKSurvivesWriting(t *testing.T) {
	listing := must(readARPA(upperARPA))
	listing.Words[len(listing.Words)-1] = "<UNK>"
	var written strings.Builder
	must(0, listing.WriteARPA(&written))
	if !strings.Contains(written.String(), "\t\\<UNK>\t") {
		t.Errorf("KenLM would take the word for the unknown one:\n%s", &written)
	}
	checkPhrases(t, written.String(), map[string]float64{"<UNK>": -0.75, "z": -1})
}

func TestReadARPANeedsEachMarkerOnce(t *testing.T) {
	for _, c := range [][3]string{
		{"</s>", "b", "x: the 1-grams lack </s>,"},
		{"<s>", "b", "x: the 1-grams lack <s>,"},
		{"</s>", "<s>", "x:7: this n-gram is listed twice"},
	} {
		r := lines.New("x", strings.NewReader(strings.Replace(upperARPA, c[0], c[1], 1)))
		if _, err := lm.ReadARPA(r); err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("want %s, got %v", c[2], err)
		}
	}
}
