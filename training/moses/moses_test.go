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
	"github.com/targum-mt/targum/training/corpus"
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

func importFiles(t testing.TB, files map[string]string) (decoder.Parts, error) {
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Import(filepath.Join(folder, INIFile), corpus.Languages{Source: "fr", Target: "en"}, nil)
}

func listOf(t *testing.T, model decoder.Parts, err error) []decoder.Translation {
	if err != nil {
		t.Fatal(err)
	}
	list, err := decoder.New(model).NewTranslator().Translate("l' |", decoder.Options{NBest: 10, PopLimit: 1 << 20})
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
		if err := Export(&model, folder); err != nil {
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

func TestExportSparesOtherFiles(t *testing.T) {
	model, _ := importFiles(t, sample)
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, TableFile), []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := Export(&model, folder); err == nil {
		t.Error("it overwrote a table that it had not written")
	}
}

func TestImportNamesTheFault(t *testing.T) {
	for _, c := range [][4]string{
		{"moses.ini", "WordPenalty\nPhrase", "OpSequenceModel path=x\nPhrase", "moses.ini:5: the feature OpSequenceModel"},
		{"moses.ini", "wbe-msd", "hier-mslr", `moses.ini:7: the LexicalReordering of type "hier-mslr-bidirectional-fe-allff"`},
		{"moses.ini", "factor=0", "factor=1", "moses.ini:8: KENLM: Targum lacks factor=1"},
		{"moses.ini", "[weight]", "[drop-unknown]\n[weight]", "moses.ini:9: Targum lacks the setting [drop-unknown]"},
		{"moses.ini", "TM= 0.2 0.1", "TM= 0.2", "TM needs 2 weights, but has 1"},
		{"moses.ini", "path=lm", "path=absent", "absent: no such file"},
		{"table", "0.25 0\n", "0.25\n", "table:2: expected 2 scores, but found 1"},
		{"table", "0.25", "-1.4", `table:2: "-1.4" is not a probability`},
		{"table", "0-1", "0-2", `table:3: "0-2" is not a link within this pair`},
		{"reordering", " ||| 0.6 0.2 0.2 0.5 0.3 0.2", "", "reordering:1: expected source ||| target ||| scores"},
	} {
		files := maps.Clone(sample)
		files[c[0]] = strings.Replace(files[c[0]], c[1], c[2], 1)
		if _, err := importFiles(t, files); err == nil || !strings.Contains(err.Error(), c[3]) {
			t.Errorf("want %s, got %v", c[3], err)
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add(sample["moses.ini"], sample["table"], sample["reordering"])
	f.Fuzz(func(t *testing.T, ini, table, reordering string) {
		if strings.Contains(ini, "/") { // stay within the test's folder
			return
		}
		if model, err := importFiles(t, map[string]string{"moses.ini": ini, "table": table, "reordering": reordering, "lm": sample["lm"]}); err == nil {
			listOf(t, model, nil)
		}
	})
}
