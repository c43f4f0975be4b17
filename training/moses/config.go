package moses

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
)

// A Config is a moses.ini that describes a model which Targum can run.
type Config struct {
	ini, table, reordering, glue, lm string // paths
	scores, lmOrder                  int
	distortionLimit, tableLimit      int
	kind                             feature.Reordering
	hierarchical                     bool
	maxPhrase, maxSpan               int
	groups                           map[string]function // by our name for the feature
	features                         feature.List
	notes                            []string // what the user should know
}

// ReadConfig reads a moses.ini of either dialect. Its error names each feature and setting that Targum lacks.
func ReadConfig(path string) (*Config, error) {
	i, err := readINI(path)
	if err != nil {
		return nil, err
	}
	c := &Config{
		ini: path, distortionLimit: model.NoLimit, maxPhrase: model.MaxPhrase,
		hierarchical: i.hierarchical(), groups: map[string]function{},
	}
	var faults []error
	for _, f := range i.features {
		if err := c.addFeature(f); err != nil {
			faults = append(faults, f.errorf("%w", err))
		}
	}
	refused := map[string]bool{}
	for _, e := range i.settings {
		if err := c.apply(e); err != nil && !refused[e.section] {
			faults, refused[e.section] = append(faults, e.errorf("%w", err)), true
		}
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	if err := cmp.Or(c.checkParts(), c.checkPaths(i.paths)); err != nil {
		return nil, err
	}
	for _, file := range []*string{&c.table, &c.reordering, &c.glue, &c.lm} {
		*file = locate(*file, filepath.Dir(path))
	}
	return c, c.gatherWeights()
}

// Files lists all that an import reads.
func (c *Config) Files() []string {
	files := []string{c.ini, c.table, c.reordering, c.glue, c.lm}
	return slices.DeleteFunc(files, func(path string) bool { return path == "" })
}

func (c *Config) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(c.notes, note) {
		c.notes = append(c.notes, note)
	}
}

func (c *Config) checkParts() error {
	_, distortion := c.groups["Distortion0"]
	switch {
	case c.table == "" || c.lm == "":
		return fmt.Errorf("%s: it needs a PhraseDictionaryMemory and a KENLM, each with a path", c.ini)
	case c.hierarchical && (c.glue == "" || c.maxSpan == 0):
		return fmt.Errorf("%s: a hierarchical model needs a [max-chart-span], and glue as its second table", c.ini)
	case c.hierarchical && (c.reordering != "" || distortion):
		return fmt.Errorf("%s: a hierarchical model can have no LexicalReordering or Distortion", c.ini)
	}
	return nil
}

// checkPaths passes one path for the table and, in a hierarchical model, a second for the glue.
func (c *Config) checkPaths(paths []decodingPath) error {
	for at, path := range paths {
		for k, s := range path {
			if k > 0 || s.generation || s.table != at || at > 1 || at == 1 && !c.hierarchical {
				return s.errorf("[mapping]: Targum has only the path 0 T 0, and 1 T 1 for a glue grammar")
			}
		}
	}
	return nil
}

// gatherWeights gives nothing to a feature that the file lacks and, as Moses does, 1 to one without weights.
func (c *Config) gatherWeights() error {
	zeros := func(n int) []float32 { return make([]float32, n) }
	c.features = feature.List{feature.Table.New(0, zeros(c.scores)...)}
	if c.hierarchical {
		c.features = append(c.features, feature.Glue.New(1, 0), feature.LanguageModel.New(0, 0))
	} else {
		c.features = append(c.features, feature.LexicalReordering.New(0, zeros(len(c.kind.Columns()))...),
			feature.LanguageModel.New(0, 0), feature.Distortion.New(0, 0))
	}
	c.features = append(c.features, feature.WordPenalty.New(0, 0), feature.PhrasePenalty.New(0, 0), feature.Unknown.New(0, 0))
	for _, own := range c.features {
		f, used := c.groups[own.Name]
		if !used {
			continue
		}
		if f.weights == nil {
			f.weights = slices.Repeat([]float32{1}, len(own.Weights))
			if own.Tunable() { // or else that is usual
				c.notef("%s has no weights: each is 1, as in Moses", f.name)
			}
		}
		if len(f.weights) != len(own.Weights) {
			return f.errorf("%s needs %d weights, but has %d", f.name, len(own.Weights), len(f.weights))
		}
		copy(own.Weights, f.weights)
	}
	return nil
}

// locate finds a file beside the ini, where it says, or with the .gz that Moses lets one leave out.
func locate(file, folder string) string {
	if file == "" {
		return ""
	}
	places := []string{file, filepath.Join(folder, filepath.Base(file))}
	if !filepath.IsAbs(file) {
		places = []string{filepath.Join(folder, file), file}
	}
	for _, place := range places {
		for _, path := range []string{place, place + ".gz"} {
			if _, err := os.Stat(path); err == nil {
				return path
			}
		}
	}
	return places[0]
}
