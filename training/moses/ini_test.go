package moses

import (
	"maps"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/decoder"
)

func withINI(files map[string]string, ini string) map[string]string {
	files = maps.Clone(files)
	files[INIFile] = ini
	return files
}

// checkSameAs requires that two sets of files translate alike.
func checkSameAs(t *testing.T, files, reference map[string]string) {
	t.Helper()
	model, err := importFiles(t, reference)
	want := listOf(t, model, err)
	model, err = importFiles(t, files)
	if got := listOf(t, model, err); !slices.EqualFunc(got, want, alike) {
		t.Errorf("want %v, got %v from\n%s", want, got, files[INIFile])
	}
}

func TestArgumentsAndSettingsThatChangeNoScore(t *testing.T) {
	const common = " tuneable=false verbosity=2 filterable=false require-sorting-after-source-context=0"
	for _, c := range [][2]string{
		{"factor=0", "num-features=1 lazyken=0 order=1 oov-feature=0" + common},
		{"KENLM factor=0", "SRILM name=KENLM0 order=5"},
		{"\nWordPenalty\n", "\nWordPenalty num-features=1" + common + "\n"},
		{"name=TM", "name=TM cache-size=0 tuneable-components=1,0 input-factor=0"},
		{"wbe-msd-bidirectional-fe-allff", "fe-bidirectional-msd"},
		{"[distortion-limit]\n3", "[distortion-limit] # jumps\n3# words"},
		{"[feature]", "[drop-unknown]\nfalse\n[show-weights]\n1\n[input-factors]\n0\n1\n[mapping]\nT 0\n[feature]"},
		{"[feature]", "[max-phrase-length]\n100\n[weight-file]\n[feature]"},
		{"\n", "\r\n"},
	} {
		checkSameAs(t, withINI(sample, strings.ReplaceAll(sample[INIFile], c[0], c[1])), sample)
	}
}

func TestAFeatureWithoutWeightsHasOnes(t *testing.T) {
	weighted := func(line string) map[string]string {
		return withINI(sample, strings.Replace(sample[INIFile], "TM= 0.2 0.1", line, 1))
	}
	checkSameAs(t, weighted(""), weighted("TM= 1 1"))
}

func TestSRILMReadsOnlyItsOrder(t *testing.T) {
	unigrams := maps.Clone(sample)
	dropBigrams := strings.NewReplacer("ngram 2=1\n", "", "\\2-grams:\n-0.25\tthe &lt;s&gt;\n", "")
	unigrams["lm"] = dropBigrams.Replace(sample["lm"])
	checkSameAs(t, withINI(sample, strings.Replace(sample[INIFile], "KENLM", "SRILM name=KENLM0 order=1", 1)), unigrams)
}

const oldINI = `[ttable-file]
0 0 0 2 table
[ttable-limit]
20
0
[lmodel-file]
8 0 2 lm
[distortion-file]
0-0 msd-bidirectional-fe 6 reordering
[weight-d]
0.7
0.1 0.2 0.3
0.1 0.2 0.3
[weight-l]
0.5
[weight-t]
0.2
0.1
[weight-w]
-0.3
[distortion-limit]
3
`

func TestTheOlderDialect(t *testing.T) {
	old := withINI(sample, oldINI)
	newer := strings.Replace(sample[INIFile], "[weight]", "Distortion\n[weight]\nDistortion0= 0.7", 1)
	checkSameAs(t, old, withINI(sample, newer))
	checkSameAs(t, withINI(sample, strings.Replace(oldINI, "20", "1", 1)),
		withINI(sample, strings.Replace(newer, "name=TM", "name=TM table-limit=1", 1)))
	checkFaults(t, old, [][4]string{
		{INIFile, "0 0 0 2", "1 0 0 2", "moses.ini:2: the feature PhraseDictionaryBinary"},
		{INIFile, "0 0 0 2", "0 0 0,1 2", "moses.ini:2: PhraseDictionaryMemory: Targum lacks output-factor=0,1"},
		{INIFile, "8 0 2 lm", "1 0 2 lm", "moses.ini:7: the feature IRSTLM"},
		{INIFile, "8 0 2 lm", "8 lm", "moses.ini:7: expected a type"},
		{INIFile, "0.7\n", "", "moses.ini:11: [weight-d] needs 7 weights, but has 6"},
		{INIFile, "[weight-w]", "[feature]\nWordPenalty\n[weight-w]", "moses.ini:2: [ttable-file] is of the older"},
	})
}

// Moses divides the weights of the language model and the word penalty by ln 10 there.
func TestTheOlderDialectWithAChart(t *testing.T) {
	settings, _, _ := strings.Cut(grammar[INIFile], "[feature]")
	checkSameAs(t, withINI(grammar, settings+`[ttable-file]
6 0 0 1 table
6 0 0 1 glue
[lmodel-file]
9 0 2 lm
[weight-t]
0.2
-1
[weight-l]
1.1512925
[weight-w]
-0.6907755
[weight-p]
0.1
`), grammar)
}

func TestWhatTargumLacksIsNamed(t *testing.T) {
	checkFaults(t, sample, [][4]string{
		{INIFile, "[weight]", "WordPenalty\n[weight]", "ini:9: the WordPenalty WordPenalty1: Targum has only one"},
		{INIFile, "path=table", "", "moses.ini:6: PhraseDictionaryMemory: it needs a path"},
		{INIFile, "KENLM", "KENLM num-features=2 oov-feature=1", "KENLM: Targum lacks oov-feature=1"},
		{INIFile, "KENLM", "KENLM num-features=2", "KENLM: num-features is 2"},
		{INIFile, "KENLM", "KENLM name=TM", "two features have the name TM"},
		{INIFile, "KENLM", "KENLM path=x", "path is given twice"},
		{INIFile, "path=reordering", "default-scores=1,1", "Targum lacks default-scores=1,1"},
		{INIFile, "[weight]", "[early-distortion-cost]\nyes\n[weight]", "the setting [early-distortion-cost]"},
		{INIFile, "[weight]", "[search-algorithm]\n7\n[weight]", "Targum lacks [search-algorithm] 7"},
		{INIFile, "[weight]", "[mapping]\nT 0\nG 0\n[weight]", "moses.ini:11: [mapping]"},
		{INIFile, "TM=", "MT=", "moses.ini:11: MT has weights"},
	})
}

func TestTheReaderListsFeaturesAndPaths(t *testing.T) {
	path := filepath.Join(t.TempDir(), INIFile)
	text := "[feature]\nKENLM name=A\nKENLM path=b#1\n[weight]\nKENLM0= 2\n[mapping]\n0 T 0\n0 G 0\n1 T 1\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	want := &ini{
		features: []function{
			{place{path, 2}, "KENLM", "A", map[string]string{}, nil},
			{place{path, 3}, "KENLM", "KENLM0", map[string]string{"path": "b#1"}, []float32{2}},
		},
		paths:    []decodingPath{{{place{path, 7}, false, 0}, {place{path, 8}, true, 0}}, {{place{path, 9}, false, 1}}},
		settings: []entry{},
	}
	if got, err := readINI(path); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("want %v, got %v, %v", want, got, err)
	}
}

func TestBothSpellingsOfAWordKeepTheirScores(t *testing.T) {
	model, err := importFiles(t, map[string]string{
		INIFile: "[feature]\nPhraseDictionaryMemory path=table\nKENLM path=lm\n",
		"table": "a ||| &quot; ||| 1\nb ||| \" ||| 1\n' ||| x ||| 0.5\n&apos; ||| &quot; x ||| 1\n",
		"lm":    "\\data\\\nngram 1=5\n\\1-grams:\n-1 x\n-99 <s>\n-0.5 </s>\n-0.7 \"\n-0.1 &quot;\n\\end\\\n",
	})
	for range 2 {
		if err != nil {
			t.Fatal(err)
		}
		for source, want := range map[string]decoder.Translation{
			"a": {Text: `"`, Score: -0.6 * math.Ln10},
			"b": {Text: `"`, Score: -1.2 * math.Ln10},
			"'": {Text: `" x`, Score: -1.6 * math.Ln10},
		} {
			list, err := model.NewTranslator().Translate(source, decoder.Options{NBest: 5})
			found := slices.ContainsFunc(list, func(got decoder.Translation) bool { return alike(got, want) })
			if err != nil || !found {
				t.Errorf("%s: want %v, got %v, %v", source, want, list, err)
			}
		}
		model, err = reimport(t, model)
	}
}
