package moses

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
)

const domainsINI = `[mapping]
0 T 0
1 T 1
[distortion-limit]
0
[feature]
PhraseDictionaryMemory name=general num-features=2 path=table
PhraseDictionaryMemory name=domain num-features=1 table-limit=1 path=table1
KENLM name=light path=lm
KENLM name=heavy path=lm1
[weight]
general= 0.2 0.1
domain= 0.4
light= 0.3
heavy= 0.5
`

// domains has two tables and two language models. Each knows words that the others do not.
var domains = map[string]string{
	INIFile:  domainsINI,
	"table":  sample["table"],
	"table1": "l&apos; ||| the ||| 0.9\nl&apos; ||| cut ||| 0.001\nchat ||| cat ||| 0.7\nchat noir ||| cat ||| 0.6\n",
	"lm":     strings.Replace(strings.Replace(sample["lm"], "1=5", "1=6", 1), "-2\t", "-0.7 Paris\n-2\t", 1),
	"lm1":    "\\data\\\nngram 1=5\n\\1-grams:\n-0.3 cat\n-3 <unk>\n0 <s>\n-0.4 </s>\n-0.6 the\n\\end\\\n",
}

func TestSeveralTablesAndLanguageModels(t *testing.T) {
	lms := func(light, heavy float64) float64 { return math.Ln10 * (0.3*light + 0.5*heavy) }
	imported, err := importFiles(t, domains)
	for range 2 {
		if err != nil {
			t.Fatal(err)
		}
		for source, want := range map[string][]decoder.Translation{
			"l'": { // the second table's limit leaves out "cut"
				{Text: "the", Score: 0.4*math.Log(0.9) + lms(-0.1-0.5-0.2-1, -0.6-0.4)},
				{Text: "it 's", Score: 0.3*math.Log(0.001) + lms(-0.1-2-2-1, -3-3-0.4)},
			},
			"chat":  {{Text: "cat", Score: 0.4*math.Log(0.7) + lms(-0.1-2-1, -0.3-0.4)}},
			"Paris": {{Text: "Paris", Score: lms(-0.1-0.7-1, -3-0.4)}},
			"cat":   {{Text: "cat", Score: lms(-0.1-2-1, -0.3-0.4)}},
		} {
			got, err := imported.NewTranslator().Translate(source, decoder.Options{NBest: 9, PopLimit: 1 << 20})
			if err != nil || !slices.EqualFunc(got, want, alike) {
				t.Errorf("%s: want %v, got %v, %v", source, want, got, err)
			}
		}
		parts, loadErr := model.Load(imported.File())
		if loadErr != nil {
			t.Fatal(loadErr)
		}
		if first := parts.Features.Find(feature.LanguageModel, 0); first.Name != "LM1" || first.Weights[0] != 0.5 {
			t.Errorf("search follows %v, not the heavier model", first)
		}
		imported, err = reimport(t, imported)
	}
}

func TestSeveralTablesInTheOlderDialect(t *testing.T) {
	settings, _, _ := strings.Cut(domainsINI, "[feature]")
	old := withINI(domains, settings+`[ttable-file]
0 0 0 2 table
0 0 0 1 table1
[ttable-limit]
20
1
[lmodel-file]
8 0 2 lm
0 0 1 lm1
[weight-t]
0.2
0.1
0.4
[weight-l]
0.3
0.5
[weight-w]
0
`)
	checkSameAs(t, old, domains)
	checkFaults(t, old, [][4]string{
		{INIFile, "[ttable-limit]", "0 0 0 1 table1\n[ttable-limit]", "one for each of the 3 tables"},
	})
}

func TestATableOnNoPathIsLeftOut(t *testing.T) {
	unused := withINI(domains, strings.Replace(domainsINI, "0 T 0\n1 T 1", "0 T 1", 1))
	delete(unused, "table")
	alone := strings.NewReplacer(
		"1 T 1\n", "", "PhraseDictionaryMemory name=general num-features=2 path=table\n", "", "general= 0.2 0.1\n", "")
	checkSameAs(t, unused, withINI(domains, alone.Replace(domainsINI)))
}

func TestPathsThatTargumLacksAreNamed(t *testing.T) {
	checkFaults(t, domains, [][4]string{
		{INIFile, "1 T 1", "0 T 1", "ini:3: [mapping]: Targum lacks several tables on one path, as general and domain"},
		{INIFile, "1 T 1", "1 T 2", "ini:3: [mapping]: there is no table 2"},
		{INIFile, "0 T 0\n1 T 1\n", "", "ini:6: domain needs a [mapping]"},
		{INIFile, "[feature]", "[decoding-graph-backoff]\n0\n1\n[feature]", "the setting [decoding-graph-backoff]"},
		{"table1", "0.7", "0.7 0.7", "table1:3: expected 1 scores, but found 2"},
	})
}

func TestAGrammarSplitInTwoAroundItsGlue(t *testing.T) {
	files := maps.Clone(grammar)
	files["table"], files["rest"], _ = strings.Cut(grammar["table"], "\n")
	files[INIFile] = strings.NewReplacer(
		"1 T 1\n", "1 T 1\n2 T 2\n",
		"1000\n", "1000\n20\n",
		"[weight]\n", "PhraseDictionaryMemory path=rest\n[weight]\nPhraseDictionaryMemory2= 0.2\n",
	).Replace(grammar[INIFile])
	checkSameAs(t, files, grammar)

	imported, err := importFiles(t, files)
	want := listOf(t, imported, err)
	imported, err = reimport(t, imported)
	if got := listOf(t, imported, err); !slices.EqualFunc(got, want, alike) {
		t.Errorf("%v became %v", want, got)
	}
	checkFaults(t, files, [][4]string{
		{INIFile, "1000\n20", "1000\n10", "Targum lacks a different [max-chart-span] for each table of rules"},
		{INIFile, "[weight]", "KENLM path=lm\n[weight]", "KENLM1: Targum lacks several language models in a hier"},
	})
}
