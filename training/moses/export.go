package moses

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/text/markup"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/vocab"
)

// The files of an export. Further tables and language models are numbered: phrase-table1, lm1.arpa and so on.
// The reordering table lists the pairs of each table in turn, in that table's order: those of one source phrase
// together, best first. Copied words come last. A hierarchical model has glue in place of reordering.
const (
	INIFile        = "moses.ini"
	TableFile      = "phrase-table"
	ReorderingFile = "reordering-table"
	GlueFile       = "glue-grammar"
	LMFile         = "lm.arpa"
)

// Export writes a model into folder, for Moses or Moses2 to run.
// It replaces an earlier export that nobody has edited, but no other files.
func Export(m *decoder.Model, folder string) error {
	parts, err := model.Load(m.File())
	if err != nil {
		return err
	}
	if err := checkExportable(parts); err != nil {
		return err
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
	e := exporter{parts: parts, folder: folder, source: source, target: target, columns: parts.Reordering.Columns()}
	return writeFolder(folder, e.files())
}

func checkExportable(parts *model.Parts) error {
	var lacked []string
	for _, f := range parts.Features {
		switch {
		case f.Type == feature.LanguageModel && !isOfWords(parts.LMs[f.Part]):
			lacked = append(lacked, f.Name+" (factor-lm)")
		case f.Type == feature.Network && parts.Tables != nil:
			lacked = append(lacked, f.Name+" (of a hybrid)")
		}
	}
	if parts.ReadStems {
		lacked = append(lacked, "back-off")
	}
	if parts.Hierarchical {
		lacked = append(lacked, "hierarchical")
	}
	if lacked != nil {
		slices.Sort(lacked)
		return fmt.Errorf("Moses lacks these features: %s; train a phrase-based model with --features moses",
			strings.Join(lacked, ", "))
	}
	if parts.SourceTrees || parts.Tables == nil {
		return fmt.Errorf("a %s model has no form that Moses reads", parts.Kind)
	}
	return nil
}

// isOfWords tells a model of words from one of classes, which gives several words the same id.
func isOfWords(l feature.LM) bool {
	taken := map[uint32]bool{}
	for _, id := range l.IDs {
		if taken[id] && id != vocab.Unknown {
			return false
		}
		taken[id] = true
	}
	return true
}

// spellings escapes each word. An imported model may hold a word twice, from " and &quot;: the second stays plain.
func spellings(l model.Lexicon) ([]string, error) {
	words := make([]string, l.Len())
	plain := map[string]bool{}
	for id := vocab.Reserved; int(id) < len(words); id++ {
		word := string(l.Word(id))
		switch {
		case l.ID(word) == id:
			words[id] = markup.EscapeMoses(word)
		case plain[word] || markup.UnescapeMoses(word) != word:
			return nil, fmt.Errorf("the imported files spelled %q in ways that an export cannot tell apart", word)
		default:
			words[id], plain[word] = word, true
		}
	}
	return words, nil
}

type exporter struct {
	parts          *model.Parts
	folder         string
	source, target []string // escaped
	columns        []int    // of the reordering scores
}

func (e exporter) files() []exportFile {
	files := []exportFile{{INIFile, e.writeINI}}
	for at, f := range e.parts.Features {
		var fill func(io.Writer) error
		switch f.Type {
		case feature.Table:
			fill = e.tableWriter(appendRule, e.parts.Tables[f.Part])
		case feature.LexicalReordering:
			fill = e.writeReordering
		case feature.Glue:
			fill = writeGlue
		case feature.LanguageModel:
			fill = e.lmWriter(e.parts.LMs[f.Part])
		default:
			continue
		}
		files = append(files, exportFile{e.fileName(at), fill})
	}
	return files
}

var fileNames = map[feature.Type]string{
	feature.Table: TableFile, feature.LexicalReordering: ReorderingFile,
	feature.Glue: GlueFile, feature.LanguageModel: LMFile,
}

// fileName names the file of the feature at some place in the model's list.
func (e exporter) fileName(at int) string {
	features := e.parts.Features
	name, number := fileNames[features[at].Type], 0
	for _, earlier := range features[:at] {
		if earlier.Type == features[at].Type {
			number++
		}
	}
	if number == 0 {
		return name
	}
	extension := filepath.Ext(name)
	return strings.TrimSuffix(name, extension) + strconv.Itoa(number) + extension
}

func writeGlue(w io.Writer) error {
	_, err := io.WriteString(w, strings.Join(glueGrammar, "\n")+"\n")
	return err
}

func (e exporter) lmWriter(l feature.LM) func(io.Writer) error {
	return func(w io.Writer) error {
		names := make([]string, len(e.target))
		for word, name := range e.target {
			names[l.ID(uint32(word))] = name
		}
		listing := lm.Listing{Grams: l.Grams(), Words: names}
		return listing.WriteARPA(w)
	}
}
