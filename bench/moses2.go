package bench

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/text/markup"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/training"
	"github.com/targum-mt/targum/training/moses"
)

// Moses2 is that decoder, set up at its best for one model: cube pruning, the
// probing table with log scores and reordering merged in, and KenLM's probing file.
type Moses2 struct{ program, ini string }

// mosesSeparator parts the fields of a line of its tables and n-best lists.
const mosesSeparator = " ||| "

// mosesTargets is the most targets of a source phrase that its table gets.
const mosesTargets = 100

// mosesRules is the most rules that it gets unfiltered. Converting more would take far longer than the race.
const mosesRules = 5_000_000

// NewMoses2 converts model in folder, to translate some input.
// CreateProbingPT and build_binary must lie beside the program.
func NewMoses2(program string, m *decoder.Model, input []string, folder string) (*Moses2, error) {
	program, err := exec.LookPath(program)
	if err != nil {
		return nil, err
	}
	parts, err := model.Load(m.File())
	if err != nil {
		return nil, err
	}
	if len(parts.Tables) > 1 {
		return nil, errors.New("the race takes a model with one table")
	}
	if parts.Rules() > mosesRules {
		if m, err = training.Filter(m, input); err != nil {
			return nil, err
		}
	}
	if err := moses.Export(m, folder); err != nil {
		return nil, err
	}
	in := func(name string) string { return filepath.Join(folder, name) }
	table := []string{"--scfg", "--input-pt", in(moses.TableFile)}
	if parts.MaxSpan == 0 {
		table = []string{"--num-lex-scores", strconv.Itoa(len(parts.Reordering.Columns())), "--input-pt", in("merged")}
		if err := store.WriteAtomically(in("merged"), func(w io.Writer) error {
			limit := max(mosesTargets, cmp.Or(parts.TableLimits[0], math.MaxInt))
			return mergeTables(w, in(moses.TableFile), in(moses.ReorderingFile), limit)
		}); err != nil {
			return nil, err
		}
	}
	scores := strconv.Itoa(len(parts.Features.Find(feature.Table, 0).Weights))
	for _, command := range [][]string{
		append([]string{"CreateProbingPT", "--num-scores", scores, "--log-prob", "--output-dir", in("probing")},
			table...),
		{"build_binary", "probing", in(moses.LMFile), in("lm.probing")},
	} {
		if _, _, err := run(nil, filepath.Join(filepath.Dir(program), command[0]), command[1:]...); err != nil {
			return nil, err
		}
	}
	ini, err := os.ReadFile(in(moses.INIFile))
	if err != nil {
		return nil, err
	}
	binary := strings.NewReplacer(
		"PhraseDictionaryMemory name=TranslationModel0", "ProbingPT name=TranslationModel0",
		in(moses.TableFile), in("probing"),
		"path="+in(moses.ReorderingFile), "property-index=0",
		in(moses.LMFile), in("lm.probing"),
	).Replace(string(ini))
	return &Moses2{program, in("binary.ini")}, os.WriteFile(in("binary.ini"), []byte(binary), 0o666)
}

// mergeTables appends to each rule its reordering scores, and keeps limit rules of each source phrase.
func mergeTables(w io.Writer, tablePath, reorderingPath string, limit int) error {
	table, err := lines.Open(tablePath)
	if err != nil {
		return err
	}
	defer table.Close()
	reordering, err := lines.Open(reorderingPath)
	if err != nil {
		return err
	}
	defer reordering.Close()
	previous, seen := "", 0
	for rule := range table.All() {
		scores, _ := reordering.Next()
		if source, _, _ := strings.Cut(rule, mosesSeparator); source != previous {
			previous, seen = source, 0
		}
		seen++
		if seen <= limit {
			scores = scores[strings.LastIndex(scores, "|")+1:]
			if _, err := fmt.Fprintf(w, "%s ||| ||| {{LexRO%s}}\n", rule, scores); err != nil {
				return err
			}
		}
	}
	return errors.Join(table.Err(), reordering.Err())
}

// MosesInput spells lines as model sees them, a sentence a line, with Moses's escapes.
func MosesInput(model *decoder.Model, lines []string) (input []byte) {
	t := model.NewTranslator()
	for _, line := range lines {
		sentences, _ := t.Tokenize(line) // only trees can be malformed, and Moses gets none
		for _, tokens := range sentences {
			input = append(append(input, markup.EscapeMoses(strings.Join(tokens, " "))...), '\n')
		}
	}
	return input
}

// Its log has the clock at the end of loading, and at the end of decoding.
var mosesClock = regexp.MustCompile(`(?s)Loaded : \[([\d.e+-]+)\].*Decoding took ([\d.e+-]+)`)

// Run decodes input on one thread, and times it by Moses2's own clock, loading left out.
// The point's score is the sum over all sentences.
func (m *Moses2) Run(input []byte, popLimit int) (p Point, loading float64, err error) {
	out, log, err := run(input, m.program,
		"-f", m.ini, "-threads", "1", "-output-hypo-score", "-cube-pruning-pop-limit", strconv.Itoa(popLimit))
	if err != nil {
		return p, 0, err
	}
	clock := mosesClock.FindSubmatch(log)
	if clock == nil {
		return p, 0, fmt.Errorf("%s did not log its times", m.program)
	}
	loading, _ = strconv.ParseFloat(string(clock[1]), 64)
	end, _ := strconv.ParseFloat(string(clock[2]), 64)
	var scores []float64
	for scanner := bufio.NewScanner(bytes.NewReader(out)); scanner.Scan(); {
		first, _, _ := strings.Cut(scanner.Text(), " ")
		score, err := strconv.ParseFloat(first, 64)
		if err != nil {
			return p, 0, fmt.Errorf("%s gave no score for line %d", m.program, len(scores)+1)
		}
		scores = append(scores, score)
	}
	if want := bytes.Count(input, []byte("\n")); len(scores) != want {
		return p, 0, fmt.Errorf("%s translated %d of %d lines", m.program, len(scores), want)
	}
	return Point{popLimit, sum(scores), end - loading}, loading, nil
}

func run(input []byte, program string, args ...string) (out, log []byte, err error) {
	var stdout, stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(input), &stdout, &stderr
	if err := command.Run(); err != nil {
		return nil, nil, fmt.Errorf("%s: %w\n%s", program, err, stderr.Bytes()[max(0, stderr.Len()-1000):])
	}
	return stdout.Bytes(), stderr.Bytes(), nil
}
