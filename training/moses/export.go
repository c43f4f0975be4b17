package moses

import (
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// The files of an export. The two tables list the same pairs in the same order:
// those of one source phrase together, best first. A hierarchical model has glue in place of reordering.
const (
	INIFile        = "moses.ini"
	TableFile      = "phrase-table"
	ReorderingFile = "reordering-table"
	GlueFile       = "glue-grammar"
	LMFile         = "lm.arpa"
)

const iniMark = "# Written by targum export.\n"

// Export writes model into folder, for Moses or Moses2 to run.
// It replaces an earlier export that nobody has edited, but no other files.
func Export(m *decoder.Model, folder string) error {
	parts, err := model.Load(m.File())
	if err != nil {
		return err
	}
	var lacked []string
	for name, used := range map[string]bool{
		"Neural0 (of a hybrid)": parts.Network != nil && parts.Tables != nil, "LM1 (factor-lm)": len(parts.LMs) > 1, "hierarchical": parts.Hierarchical, "back-off": parts.ReadStems,
	} {
		if used {
			lacked = append(lacked, name)
		}
	}
	if slices.Sort(lacked); lacked != nil {
		return fmt.Errorf("Moses lacks these features: %s; train a phrase-based model with --features moses", strings.Join(lacked, ", "))
	}
	if parts.SourceTrees || parts.Tables == nil {
		return fmt.Errorf("a %s model has no form that Moses reads", parts.Kind)
	}
	folder, err = filepath.Abs(folder) // Moses takes paths from where it runs, not from its ini
	if err != nil {
		return err
	}
	if strings.ContainsAny(folder, " \t\r\n") {
		return fmt.Errorf("%q: a moses.ini cannot name a path with white space in it", folder)
	}
	source, sourceErr := spellings(parts.SourceWords)
	target, targetErr := spellings(parts.TargetWords)
	if err := errors.Join(sourceErr, targetErr); err != nil {
		return err
	}
	e := exporter{parts, source, target, parts.Reordering.Columns()}
	files := []exportFile{
		{INIFile, func(w io.Writer) error { return e.writeINI(w, folder) }},
		{TableFile, e.table(appendRule)},
		{ReorderingFile, e.table(e.appendReordering)},
		{LMFile, func(w io.Writer) error {
			return lm.WriteARPA(w, parts.LMs[0].Grams(), func(word uint32) string { return e.target[word] })
		}},
	}
	if parts.MaxSpan > 0 {
		files[2].name, files[2].fill = GlueFile, func(w io.Writer) error {
			_, err := io.WriteString(w, strings.Join(glueGrammar, "\n")+"\n")
			return err
		}
	}
	return writeFolder(folder, files)
}

type exporter struct {
	parts          *model.Parts
	source, target []string // escaped
	columns        []int    // of the reordering scores
}

// spellings escapes each word. An imported model may hold a word twice, from " and &quot;: the second stays plain.
func spellings(l model.Lexicon) ([]string, error) {
	words := make([]string, l.Len())
	plain := map[string]bool{}
	for id := vocab.Reserved; int(id) < len(words); id++ {
		word := string(l.Word(id))
		switch {
		case l.ID(word) == id:
			words[id] = Escape(word)
		case plain[word] || unescape(word) != word:
			return nil, fmt.Errorf("the imported files spelled %q in ways that an export cannot tell apart", word)
		default:
			words[id], plain[word] = word, true
		}
	}
	return words, nil
}

func (e exporter) writeINI(w io.Writer, folder string) error {
	m := e.parts
	space := fmt.Sprintf("[mapping]\n0 T 0\n\n[distortion-limit]\n%d\n\n[search-algorithm]\n1", m.DistortionLimit)
	kind := m.Reordering
	kind.SourceOnly = false // a row for each pair says the same
	order := fmt.Sprintf("LexicalReordering name=LexicalReordering0 num-features=%d type=wbe-%s-allff input-factor=0 output-factor=0 path=%s\nDistortion",
		len(kind.Columns()), kind, filepath.Join(folder, ReorderingFile))
	if m.MaxSpan > 0 {
		space = fmt.Sprintf("[mapping]\n0 T 0\n1 T 1\n\n[non-terminals]\nX\n\n[inputtype]\n3\n\n[max-chart-span]\n%d\n1000\n\n[search-algorithm]\n3", m.MaxSpan)
		order = "PhraseDictionaryMemory name=TranslationModel1 num-features=1 input-factor=0 output-factor=0 path=" + filepath.Join(folder, GlueFile)
	}
	_, err := fmt.Fprintf(w, iniMark+`
[input-factors]
0

%s

[feature]
UnknownWordPenalty
WordPenalty
PhrasePenalty
PhraseDictionaryMemory name=TranslationModel0 num-features=%d table-limit=%d input-factor=0 output-factor=0 path=%s
%s
KENLM name=LM0 factor=0 order=%d path=%s

[weight]
%s
`, space, len(m.Features.Find(feature.Table, 0).Weights), m.TableLimits[0], filepath.Join(folder, TableFile), order, m.LMs[0].Order(), filepath.Join(folder, LMFile), m.Features.Spell(m.Features.Weights(), -1, "\n"))
	return err
}

// table writes a line for each rule: its two sides, then what rest appends.
func (e exporter) table(rest func(out []byte, g *rules.Group, r *rules.Rule) []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		for text := range parallel.Map(parallel.Count(e.parts.Tables[0].Parts()), func(_ *struct{}, part int) (out []byte) {
			for _, g := range e.parts.Tables[0].Groups(part, nil) {
				for i := range g.Rules {
					out = e.appendSide(e.appendSide(out, g.Source, e.source), g.Rules[i].Target, e.target)
					out = append(rest(out, &g, &g.Rules[i]), '\n')
				}
			}
			return out
		}) {
			if _, err := w.Write(text); err != nil {
				return err
			}
		}
		return nil
	}
}

func (e exporter) appendSide(out []byte, symbols []uint32, spellings []string) []byte {
	for _, symbol := range symbols {
		if symbol == rules.SourceGap || rules.IsGap(symbol) {
			out = append(out, gapName+" "...)
		} else {
			out = append(append(out, spellings[symbol]...), ' ')
		}
	}
	if e.parts.MaxSpan > 0 {
		out = append(out, labelName+" "...)
	}
	return append(out, Separator[1:]...)
}

func appendScores(out []byte, logs []float32) []byte {
	for _, log := range logs {
		out = append(strconv.AppendFloat(out, math.Exp(float64(log)), 'g', 9, 64), ' ')
	}
	return out[:len(out)-1]
}

func (e exporter) appendReordering(out []byte, _ *rules.Group, r *rules.Rule) []byte {
	for _, column := range e.columns {
		out = append(appendScores(out, r.Reordering[column:column+1]), ' ')
	}
	return out[:len(out)-1]
}

// appendRule gives only the middle one of the three counts, the source's: Moses2 chooses what to cache by it.
func appendRule(out []byte, g *rules.Group, r *rules.Rule) []byte {
	out = append(appendScores(out, r.Scores), Separator...)
	for links := r.Links + gapLinks(g.Source, r.Target); len(links) > 0; links = links[2:] {
		out = append(strconv.AppendInt(out, int64(links[0]), 10), '-')
		out = append(strconv.AppendInt(out, int64(links[1]), 10), ' ')
	}
	out = append(append(out, Separator[1:]...), "0 "...)
	return append(strconv.AppendFloat(out, float64(g.Count), 'f', -1, 32), " 0"...)
}
