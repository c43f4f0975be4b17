//go:build corpora

package bench

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/training/moses"
)

// domainsINI is the parity model with two tables and two language models, whose lines and weights go in its gaps.
const domainsINI = `[input-factors]
0
[mapping]
0 T 0
1 T 1
[distortion-limit]
6
[search-algorithm]
1
[feature]
UnknownWordPenalty
WordPenalty
PhrasePenalty
LexicalReordering num-features=6 type=wbe-msd-bidirectional-fe-allff input-factor=0 output-factor=0 path=%s
Distortion
PhraseDictionaryMemory name=TranslationModel0 num-features=4 input-factor=0 output-factor=0 path=%s
PhraseDictionaryMemory name=TranslationModel1 input-factor=0 output-factor=0 path=%s %s
KENLM name=LM0 factor=0 path=%s
KENLM name=LM1 factor=0 path=%s
[weight]
WordPenalty0= -0.176172
PhrasePenalty0= 0.0389712
LexicalReordering0= 0.0359318 0.102288 0.111351 0.0301334 -0.0238723 0.0890685
Distortion0= 0.00588498
UnknownWordPenalty0= 1
TranslationModel0= ` + parityTableWeights + `
%s
`

const parityTableWeights = "0.083103 -0.00107187 0.120296 0.0629443"

// A domains is a model with two tables and two language models.
type domains struct {
	tables      [2][]string // their lines
	secondTable string      // its arguments
	lms         [2]string   // paths
	weights     string      // of the second table and the language models
}

func parityFile(name string) string { return must(filepath.Abs(shared("parity", name))) }

func writeLines(t *testing.T, text []string) string {
	path := filepath.Join(t.TempDir(), "file")
	return must(path, os.WriteFile(path, []byte(strings.Join(text, "\n")+"\n"), 0o600))
}

// write returns the path of the model's ini.
func (d *domains) write(t *testing.T) string {
	ini := fmt.Sprintf(domainsINI, parityFile("reordering-table.gz"),
		writeLines(t, d.tables[0]), writeLines(t, d.tables[1]), d.secondTable, d.lms[0], d.lms[1], d.weights)
	return writeLines(t, []string{ini})
}

// checkBestScores compares a model with lines that start with Moses2's best scores on the parity input.
func checkBestScores(t *testing.T, model *decoder.Model, best []string) {
	t.Helper()
	translator, largest := model.NewTranslator(), 0.0
	for i, line := range must(lines.ReadAll(parityFile("input.de"))) {
		got := must(translator.Translate(line, decoder.Options{PopLimit: 5000}))[0].Score
		want := number(strings.Fields(best[i])[0])
		largest = max(largest, math.Abs(got-want))
		if math.Abs(got-want) > 0.01 {
			t.Errorf("line %d scores %v, not %v", i+1, got, want)
		}
	}
	t.Logf("the largest gap is %.5f", largest)
}

func TestASplitTableAndARepeatedLMScoreAsRecorded(t *testing.T) {
	d := domains{
		secondTable: "num-features=4",
		lms:         [2]string{parityFile("lm.arpa.gz"), parityFile("lm.arpa.gz")},
		weights:     "TranslationModel1= " + parityTableWeights + "\nLM0= 0.05\nLM1= 0.068912",
	}
	for _, rule := range must(lines.ReadAll(parityFile("phrase-table.gz"))) {
		source, _, _ := strings.Cut(rule, mosesSeparator)
		half := xxhash.Sum64String(source) % 2 // by source, so that the table limit keeps the same rules
		d.tables[half] = append(d.tables[half], rule)
	}
	checkBestScores(t, must(moses.Import(d.write(t), "de", "en", nil)), must(lines.ReadAll(parityFile("best.txt"))))
}

// overlappingTables gives each table some of the parity rules. The second has three other scores.
func overlappingTables() (tables [2][]string) {
	for _, rule := range must(lines.ReadAll(parityFile("phrase-table.gz"))) {
		fields := strings.Split(rule, mosesSeparator)
		sourceHash, pairHash := xxhash.Sum64String(fields[0]), xxhash.Sum64String(rule)
		if sourceHash%5 != 0 && pairHash%4 != 0 {
			tables[0] = append(tables[0], rule)
		}
		if sourceHash%7 != 0 && pairHash%3 != 0 {
			scores := strings.Fields(fields[2])
			fields[2] = fmt.Sprint(number(scores[2]), math.Sqrt(number(scores[0])), float64(1+pairHash%97)/100)
			tables[1] = append(tables[1], strings.Join(fields, mosesSeparator))
		}
	}
	return tables
}

// smallLM has order 3 and lacks many words of the parity model's. It also knows German ones, which get copied.
func smallLM(t *testing.T) string {
	english := must(lines.ReadAll(shared("data", "multi30k", "train.en.gz")))
	german := must(lines.ReadAll(parityFile("input.de")))
	text := writeLines(t, slices.Concat(english[:4000], german))
	path := filepath.Join(t.TempDir(), "lm.arpa")
	build := exec.Command("go", "run", "../cmd/targum",
		"lm", "build", "--order", "3", "--out", path+".tgm", "--arpa", path, text)
	if log, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	return path
}

func TestTwoTablesAndTwoLMsEqualMoses2(t *testing.T) {
	program := os.Getenv("MOSES2")
	if program == "" {
		t.Skip("MOSES2 does not give the path of that program")
	}
	input := must(os.ReadFile(parityFile("input.de")))
	d := domains{
		tables:      overlappingTables(),
		secondTable: "num-features=3 table-limit=7",
		lms:         [2]string{smallLM(t), parityFile("lm.arpa.gz")},
	}
	for name, lmWeights := range map[string]string{
		"the large LM leads": "LM0= 0.04\nLM1= 0.09",
		"the small LM leads": "LM0= 0.07\nLM1= 0.06",
	} {
		t.Run(name, func(t *testing.T) {
			d.weights = "TranslationModel1= 0.15 0.12 0.03\n" + lmWeights
			ini := d.write(t)
			model, folder := must(moses.Import(ini, "de", "en", nil)), t.TempDir()
			must(0, moses.Export(model, folder))
			for _, ini := range []string{ini, filepath.Join(folder, moses.INIFile)} {
				best, _, err := run(input, program,
					"-f", ini, "-threads", "2", "-output-hypo-score", "-cube-pruning-pop-limit", "5000")
				checkBestScores(t, model, strings.Split(string(must(best, err)), "\n"))
			}
		})
	}
}
