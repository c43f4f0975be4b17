package moses

import (
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/training/internal/corpus"
)

var sample = map[string]string{
	"moses.ini": `[distortion-limit]
3
[feature]
UnknownWordPenalty
WordPenalty
PhraseDictionaryMemory name=TM num-features=2 path=table
LexicalReordering num-features=6 type=wbe-msd-bidirectional-fe-allff path=reordering
KENLM factor=0 path=lm
[weight]
WordPenalty0= -0.3
TM= 0.2 0.1
LexicalReordering0= 0.1 0.2 0.3 0.1 0.2 0.3
KENLM0= 0.5
`,
	"table":      "l&apos; ||| the ||| 0.123456 0.5 ||| 0-0\n&#124; ||| &lt;s&gt; ||| 0.25 0\nl&apos; ||| it &apos;s ||| 0.001 0.001 ||| 0-1 ||| 1 7 1\n",
	"reordering": "l&apos; ||| the ||| 0.6 0.2 0.2 0.5 0.3 0.2\n",
	"lm":         "\\data\\\nngram 1=5\nngram 2=1\n\\1-grams:\n-2\t<unk>\n0\t<s>\t-0.1\n-1\t</s>\n-0.5\tthe\t-0.2\n-0.9\t&lt;s&gt;\n\\2-grams:\n-0.25\tthe &lt;s&gt;\n\\end\\\n",
}

func importFiles(t testing.TB, files map[string]string) (*decoder.Model, error) {
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Import(filepath.Join(folder, INIFile), corpus.Languages{Source: "fr", Target: "en"}, nil)
}

func listOf(t *testing.T, model *decoder.Model, err error) []decoder.Translation {
	if err != nil {
		t.Fatal(err)
	}
	list, err := model.NewTranslator().Translate("l' |", decoder.Options{NBest: 10, PopLimit: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func TestImportScoresAsMosesAndExportKeepsIt(t *testing.T) {
	model, err := importFiles(t, sample)
	list := listOf(t, model, err)
	want := 0.3*2 + 0.2*math.Log(0.123456*0.25) + 0.1*(math.Log(0.5)-100) + 0.1*math.Log(0.6*0.5) + 0.5*math.Ln10*(-0.1-0.5-0.25-1)
	if list[0].Text != "the <s>" || math.Abs(list[0].Score-want) > 1e-5 || len(list) != 4 {
		t.Errorf("want the <s> at %v and three more, got %v", want, list)
	}
	folder := filepath.Join(t.TempDir(), "new")
	for range 2 { // an export may replace an export
		if err := Export(model, folder); err != nil {
			t.Fatal(err)
		}
	}
	model, err = Import(filepath.Join(folder, INIFile), corpus.Languages{}, nil)
	if again := listOf(t, model, err); !slices.EqualFunc(list, again, func(a, b decoder.Translation) bool {
		return a.Text == b.Text && math.Abs(a.Score-b.Score) < 1e-5
	}) {
		t.Errorf("%v became %v", list, again)
	}
}

var grammar = map[string]string{
	"moses.ini": `[mapping]
0 T 0
1 T 1
[non-terminals]
X
[search-algorithm]
3
[inputtype]
3
[max-chart-span]
20
1000
[feature]
WordPenalty
PhrasePenalty
PhraseDictionaryMemory num-features=1 path=table
PhraseDictionaryMemory num-features=1 path=glue
KENLM path=lm
[weight]
WordPenalty0= -0.3
PhrasePenalty0= 0.1
PhraseDictionaryMemory0= 0.2
PhraseDictionaryMemory1= -1
KENLM0= 0.5
`,
	"table": "l&apos; [X][X] [X] ||| [X][X] the [X] ||| 0.5 ||| 0-1 1-0\n&#124; [X] ||| &lt;s&gt; [X] ||| 0.25 ||| 0-0\nl&apos; [X] ||| it [X] ||| 0.001\n",
	"glue":  strings.Join(glueGrammar, " ||| |||\n"),
	"lm":    sample["lm"],
}

func TestHierarchicalModels(t *testing.T) {
	model, err := importFiles(t, grammar)
	// Four words and five rules, with those of the glue grammar.
	want := 0.3*4 + 0.1*5 + 0.2*math.Log(0.5*0.25) - 1 + 0.5*math.Ln10*(-0.1-0.9-0.5-0.2-1)
	for range 2 {
		if list := listOf(t, model, err); list[0].Text != "<s> the" || math.Abs(list[0].Score-want) > 1e-5 || len(list) != 2 {
			t.Errorf("want <s> the at %v and one more, got %v", want, list)
		}
		folder := t.TempDir()
		if err := Export(model, folder); err != nil {
			t.Fatal(err)
		}
		model, err = Import(filepath.Join(folder, INIFile), corpus.Languages{}, nil)
	}
	checkFaults(t, grammar, [][4]string{
		{"table", "0-1 1-0", "0-1", "table:1: each gap must link"},
		{"table", "[X][X] the", "[X][NP] the", "table:1: the gap [X][NP] has a label"},
		{"table", "it [X]", "it", "table:3: expected some symbols and then [X]"},
		{"glue", "2.718", "1", "glue:3: this is not a rule of the standard glue"},
		{"moses.ini", "algorithm]\n3", "algorithm]\n1", "only as the glue grammar"},
	})
}

func checkFaults(t *testing.T, sound map[string]string, faults [][4]string) {
	for _, c := range faults {
		files := maps.Clone(sound)
		files[c[0]] = strings.Replace(files[c[0]], c[1], c[2], 1)
		if _, err := importFiles(t, files); err == nil || !strings.Contains(err.Error(), c[3]) {
			t.Errorf("want %s, got %v", c[3], err)
		}
	}
}

func TestOtherKindsOfReordering(t *testing.T) {
	files := maps.Clone(sample)
	files["moses.ini"] = strings.NewReplacer("msd-bidirectional-fe", "monotonicity-backward-f", "0.1 0.2 0.3 0.1 0.2 0.3", "0.1 0.2").Replace(files["moses.ini"])
	files["reordering"] = "l&apos; ||| 0.7 0.3\n"
	model, err := importFiles(t, files)
	for range 2 {
		got := map[string]float64{}
		for _, translation := range listOf(t, model, err) {
			got[translation.Text] = translation.Score - 0.3*2 - 0.2*math.Log(0.123456*0.25) - 0.1*(math.Log(0.5)-100)
		}
		// Put first, l' is in order; put second, it is swapped.
		if math.Abs(got["the <s>"]-0.1*math.Log(0.7)-0.5*math.Ln10*(-0.1-0.5-0.25-1)) > 1e-5 ||
			math.Abs(got["<s> the"]-0.2*math.Log(0.3)-0.5*math.Ln10*(-0.1-0.9-0.5-0.2-1)) > 1e-5 {
			t.Error(got)
		}
		folder := t.TempDir()
		if err := Export(model, folder); err != nil {
			t.Fatal(err)
		}
		model, err = Import(filepath.Join(folder, INIFile), corpus.Languages{}, nil)
	}
}

func TestExportSparesOtherFiles(t *testing.T) {
	model, _ := importFiles(t, sample)
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, TableFile), []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := Export(model, folder); err == nil {
		t.Error("it overwrote a table that it had not written")
	}
}

func TestImportNamesTheFault(t *testing.T) {
	checkFaults(t, sample, [][4]string{
		{"moses.ini", "WordPenalty\nPhrase", "OpSequenceModel path=x\nPhrase", "moses.ini:5: the feature OpSequenceModel"},
		{"moses.ini", "wbe-msd", "hier-mslr", "moses.ini:7: LexicalReordering: Targum lacks type=hier-mslr-"},
		{"moses.ini", "factor=0", "factor=1", "moses.ini:8: KENLM: Targum lacks factor=1"},
		{"moses.ini", "[weight]", "[drop-unknown]\n1\n[weight]", "10: Targum lacks the setting [drop-unknown]"},
		{"moses.ini", "TM= 0.2 0.1", "TM= 0.2", "TM needs 2 weights, but has 1"},
		{"moses.ini", "path=lm", "path=absent", "absent: no such file"},
		{"table", "0.25 0\n", "0.25\n", "table:2: expected 2 scores, but found 1"},
		{"table", "0.25", "-1.4", `table:2: "-1.4" is not a probability`},
		{"table", "0-1", "0-2", `table:3: "0-2" is not a link within this pair`},
		{"reordering", " ||| 0.6 0.2 0.2 0.5 0.3 0.2", "", "reordering:1: expected source ||| target ||| scores"},
	})
}

func FuzzImport(f *testing.F) {
	f.Add(sample["moses.ini"], sample["table"], sample["reordering"])
	f.Add(oldINI, sample["table"], sample["reordering"])
	f.Add(strings.ReplaceAll(grammar["moses.ini"], "glue", "reordering"), grammar["table"], grammar["glue"])
	f.Fuzz(func(t *testing.T, ini, table, reordering string) {
		if strings.Contains(ini, "/") { // stay within the test's folder
			return
		}
		if model, err := importFiles(t, map[string]string{"moses.ini": ini, "table": table, "reordering": reordering, "lm": sample["lm"]}); err == nil {
			listOf(t, model, nil)
		}
	})
}
