package moses

import (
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
	ini     string
	tables  []table                   // in the ini's order
	lms     []languageModel           // in the order of the model's parts, once the weights are gathered
	singles map[feature.Type]function // the features of which a model has at most one

	reordering      string // the path of its table, if any
	kind            feature.Reordering
	distortionLimit int
	maxPhrase       int

	hierarchical bool
	spans        []int // the [max-chart-span] of each decoding path
	maxSpan      int   // that of all paths but the glue's

	features feature.List
	notes    []string // what the user should know
}

// A table is a phrase table or a grammar.
type table struct {
	function
	number        int // among the ini's tables
	path          string
	scores, limit int
	glue          bool
}

type languageModel struct {
	function
	number int // among the ini's language models
	path   string
	order  int // longer n-grams are not read
}

// ReadConfig reads a moses.ini of either dialect. Its error names each feature and setting that Targum lacks.
func ReadConfig(path string) (*Config, error) {
	i, err := readINI(path)
	if err != nil {
		return nil, err
	}
	c := &Config{
		ini: path, distortionLimit: model.NoLimit, maxPhrase: model.MaxPhrase,
		hierarchical: i.hierarchical(), singles: map[feature.Type]function{},
	}
	if err := errors.Join(c.addFeatures(i.features), c.applySettings(i.settings)); err != nil {
		return nil, err
	}
	if err := c.checkParts(); err != nil {
		return nil, err
	}
	if err := c.followPaths(i.paths); err != nil {
		return nil, err
	}
	if err := c.gatherWeights(); err != nil {
		return nil, err
	}
	return c, nil
}

// Files lists all that an import reads.
func (c *Config) Files() []string {
	files := []string{c.ini}
	for _, t := range c.tables {
		files = append(files, t.path)
	}
	if c.reordering != "" {
		files = append(files, c.reordering)
	}
	for _, l := range c.lms {
		files = append(files, l.path)
	}
	return files
}

func (c *Config) notef(format string, args ...any) {
	note := fmt.Sprintf(format, args...)
	if !slices.Contains(c.notes, note) {
		c.notes = append(c.notes, note)
	}
}

func (c *Config) checkParts() error {
	_, distortion := c.singles[feature.Distortion]
	switch {
	case c.tables == nil || c.lms == nil:
		return fmt.Errorf("%s: it needs a PhraseDictionaryMemory and a KENLM, each with a path", c.ini)
	case len(c.tables) > model.MaxTables:
		return fmt.Errorf("%s: it has more than %d tables", c.ini, model.MaxTables)
	case c.hierarchical && len(c.lms) > 1:
		second := c.lms[1]
		return second.errorf("%s: Targum lacks several language models in a hierarchical model", second.name)
	case c.hierarchical && (c.reordering != "" || distortion):
		return fmt.Errorf("%s: a hierarchical model can have no LexicalReordering or Distortion", c.ini)
	}
	return nil
}

// locate finds a feature's file beside the ini, where it says, or with the .gz that Moses lets one leave out.
func (c *Config) locate(f function) (string, error) {
	file, folder := f.arguments["path"], filepath.Dir(c.ini)
	if file == "" {
		return "", errors.New("it needs a path")
	}
	places := []string{file, filepath.Join(folder, filepath.Base(file))}
	if !filepath.IsAbs(file) {
		places = []string{filepath.Join(folder, file), file}
	}
	for _, place := range places {
		for _, path := range []string{place, place + ".gz"} {
			if _, err := os.Stat(path); err == nil {
				return path, nil
			}
		}
	}
	return places[0], nil
}
