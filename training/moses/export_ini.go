package moses

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/targum-mt/targum/internal/model/feature"
)

const iniTemplate = `# Written by targum export.

[input-factors]
0

%s

[feature]
UnknownWordPenalty
WordPenalty
PhrasePenalty
%s

[weight]
%s
`

// glueSpan is the [max-chart-span] that Moses's training gives the glue grammar.
const glueSpan = 1000

func (e exporter) writeINI(w io.Writer) error {
	features := e.parts.Features
	weights := features.Spell(features.Weights(), -1, "\n")
	_, err := fmt.Fprintf(w, iniTemplate, e.searchSpace(), strings.Join(e.featureLines(), "\n"), weights)
	return err
}

// searchSpace gives each table its own decoding path.
func (e exporter) searchSpace() string {
	mapping, spans, path := "[mapping]\n", "[max-chart-span]\n", 0
	for _, f := range e.parts.Features {
		switch f.Type {
		case feature.Table:
			spans += fmt.Sprintln(e.parts.MaxSpan)
		case feature.Glue:
			spans += fmt.Sprintln(glueSpan)
		default:
			continue
		}
		mapping += fmt.Sprintf("%d T %[1]d\n", path)
		path++
	}
	if e.parts.MaxSpan > 0 {
		return mapping + "\n[non-terminals]\nX\n\n[inputtype]\n3\n\n" + spans + "\n[search-algorithm]\n3"
	}
	return mapping + fmt.Sprintf("\n[distortion-limit]\n%d\n\n[search-algorithm]\n1", e.parts.DistortionLimit)
}

// featureLines declares all features but the three penalties.
func (e exporter) featureLines() (declared []string) {
	const factors = "input-factor=0 output-factor=0"
	for at, f := range e.parts.Features {
		var class, arguments string
		switch f.Type {
		case feature.Table:
			class = tableClass
			arguments = fmt.Sprintf("num-features=%d table-limit=%d %s",
				len(f.Weights), e.parts.TableLimits[f.Part], factors)
		case feature.Glue:
			class = tableClass
			arguments = "num-features=1 " + factors
		case feature.LexicalReordering:
			kind := e.parts.Reordering
			kind.SourceOnly = false // a row for each pair says the same
			class = reorderingClass
			arguments = fmt.Sprintf("num-features=%d type=wbe-%s-allff %s", len(f.Weights), kind, factors)
		case feature.LanguageModel:
			class = "KENLM"
			arguments = fmt.Sprintf("factor=0 order=%d", e.parts.LMs[f.Part].Order())
		default:
			continue
		}
		path := filepath.Join(e.folder, e.fileName(at))
		declared = append(declared, fmt.Sprintf("%s name=%s %s path=%s", class, f.Name, arguments, path))
		if f.Type == feature.LexicalReordering { // a model has both or neither
			declared = append(declared, "Distortion")
		}
	}
	return declared
}
