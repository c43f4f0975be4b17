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
	"table": `l&apos; ||| the ||| 0.123456 0.5 ||| 0-0
&#124; ||| &lt;s&gt; ||| 0.25 0
l&apos; ||| it &apos;s ||| 0.001 0.001 ||| 0-1 ||| 1 7 1
`,
	"reordering": "l&apos; ||| the ||| 0.6 0.2 0.2 0.5 0.3 0.2\n",
	"lm": `\data\
ngram 1=5
ngram 2=1
\1-grams:
-2	<unk>
0	<s>	-0.1
-1	</s>
-0.5	the	-0.2
-0.9	&lt;s&gt;
\2-grams:
-0.25	the &lt;s&gt;
\end\
`,
}

func importFiles(t testing.TB, files map[string]string) (*decoder.Model, error) {
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Import(filepath.Join(folder, INIFile), "fr", "en", nil)
}

// reimport exports a model and imports the export.
func reimport(t *testing.T, model *decoder.Model) (*decoder.Model, error) {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "new")
	for range 2 { // an export may replace an export
		if err := Export(model, folder); err != nil {
			t.Fatal(err)
		}
	}
	return Import(filepath.Join(folder, INIFile), "fr", "en", nil)
}

func listOf(t *testing.T, model *decoder.Model, err error) []decoder.Translation {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	list, err := model.NewTranslator().Translate("l' |", decoder.Options{NBest: 10, PopLimit: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func alike(a, b decoder.Translation) bool {
	return a.Text == b.Text && math.Abs(a.Score-b.Score) < 1e-5
}

// sampleScore is what the words and the table give the sample's best rules, in either order.
var sampleScore = 0.3*2 + 0.2*math.Log(0.123456*0.25) + 0.1*(math.Log(0.5)-100)

func TestImportScoresAsMosesAndExportKeepsIt(t *testing.T) {
	model, err := importFiles(t, sample)
	list := listOf(t, model, err)
	want := sampleScore + 0.1*math.Log(0.6*0.5) + 0.5*math.Ln10*(-0.1-0.5-0.25-1)
	if !alike(list[0], decoder.Translation{Text: "the <s>", Score: want}) || len(list) != 4 {
		t.Errorf("want the <s> at %v and three more, got %v", want, list)
	}
	model, err = reimport(t, model)
	if again := listOf(t, model, err); !slices.EqualFunc(list, again, alike) {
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
	"table": `l&apos; [X][X] [X] ||| [X][X] the [X] ||| 0.5 ||| 0-1 1-0
&#124; [X] ||| &lt;s&gt; [X] ||| 0.25 ||| 0-0
l&apos; [X] ||| it [X] ||| 0.001
`,
	"glue": strings.Join(glueGrammar, " ||| |||\n"),
	"lm":   sample["lm"],
}

func TestHierarchicalModels(t *testing.T) {
	model, err := importFiles(t, grammar)
	// Four words and five rules, with those of the glue grammar.
	want := 0.3*4 + 0.1*5 + 0.2*math.Log(0.5*0.25) - 1 + 0.5*math.Ln10*(-0.1-0.9-0.5-0.2-1)
	for range 2 {
		list := listOf(t, model, err)
		if !alike(list[0], decoder.Translation{Text: "<s> the", Score: want}) || len(list) != 2 {
			t.Errorf("want <s> the at %v and one more, got %v", want, list)
		}
		model, err = reimport(t, model)
	}
	checkFaults(t, grammar, [][4]string{
		{"table", "0-1 1-0", "0-1", "table:1: each gap must link"},
		{"table", "[X][X] the", "[X][NP] the", "table:1: the gap [X][NP] has a label"},
		{"table", "it [X]", "it", "table:3: expected some symbols and then [X]"},
		{"glue", "2.718", "1", "glue:3: this is not a rule of the standard glue"},
		{INIFile, "algorithm]\n3", "algorithm]\n1", "table:1: this rule has a gap, which needs [search-algorithm] 3"},
	})
}

// checkFaults takes for each fault a file, some of its text, what replaces that, and a part of the error.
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
	change := strings.NewReplacer(
		"msd-bidirectional-fe", "monotonicity-backward-f", "0.1 0.2 0.3 0.1 0.2 0.3", "0.1 0.2")
	files[INIFile] = change.Replace(files[INIFile])
	files["reordering"] = "l&apos; ||| 0.7 0.3\n"
	model, err := importFiles(t, files)
	for range 2 {
		got := map[string]float64{}
		for _, translation := range listOf(t, model, err) {
			got[translation.Text] = translation.Score - sampleScore
		}
		// Put first, l' is in order; put second, it is swapped.
		if math.Abs(got["the <s>"]-0.1*math.Log(0.7)-0.5*math.Ln10*(-0.1-0.5-0.25-1)) > 1e-5 ||
			math.Abs(got["<s> the"]-0.2*math.Log(0.3)-0.5*math.Ln10*(-0.1-0.9-0.5-0.2-1)) > 1e-5 {
			t.Error(got)
		}
		model, err = reimport(t, model)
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
		{INIFile, "WordPenalty\nPhrase", "OpSequenceModel path=x\nPhrase", "moses.ini:5: the feature OpSequenceModel"},
		{INIFile, "wbe-msd", "hier-mslr", "moses.ini:7: LexicalReordering: Targum lacks type=hier-mslr-"},
		{INIFile, "factor=0", "factor=1", "moses.ini:8: KENLM: Targum lacks factor=1"},
		{INIFile, "[weight]", "[drop-unknown]\n1\n[weight]", "10: Targum lacks the setting [drop-unknown]"},
		{INIFile, "TM= 0.2 0.1", "TM= 0.2", "TM needs 2 weights, but has 1"},
		{INIFile, "path=lm", "path=absent", "absent: no such file"},
		{"table", "0.25 0\n", "0.25\n", "table:2: expected 2 scores, but found 1"},
		{"table", "0.25", "-1.4", `table:2: "-1.4" is not a probability`},
		{"table", "0-1", "0-2", `table:3: "0-2" is not a link within this pair`},
		{"reordering", " ||| 0.6 0.2 0.2 0.5 0.3 0.2", "", "reordering:1: expected source ||| target ||| scores"},
	})
}

func FuzzImport(f *testing.F) {
	f.Add(sample["moses.ini"], sample["table"], sample["reordering"])
	f.Add(strings.NewReplacer("=table1", "=table", "=lm1", "=lm").Replace(domainsINI), sample["table"], "")
	f.Add(oldINI, sample["table"], sample["reordering"])
	f.Add(strings.ReplaceAll(grammar["moses.ini"], "glue", "reordering"), grammar["table"], grammar["glue"])
	f.Fuzz(func(t *testing.T, ini, table, reordering string) {
		if strings.Contains(ini, "/") { // stay within the test's folder
			return
		}
		files := map[string]string{INIFile: ini, "table": table, "reordering": reordering, "lm": sample["lm"]}
		if model, err := importFiles(t, files); err == nil {
			listOf(t, model, nil)
		}
	})
}
