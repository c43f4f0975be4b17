package moses

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/targum-mt/targum/decoder/chart"
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/phrase"
	"github.com/targum-mt/targum/internal/lines"
)

// A config is what a moses.ini says.
type config struct {
	table, reordering, glue, lm string // paths
	scores                      int
	distortionLimit, tableLimit int
	kind                        feature.Reordering
	hierarchical                bool
	maxPhrase, maxSpan          int
	groups                      map[string]string // its name for each of our features
	weights                     map[string][]float32
}

// A class is a kind of Moses feature that we have.
type class struct {
	group     string
	arguments []string // those that it may have, besides name and tuneable
}

var (
	lmClass = class{"LM0", []string{"path", "factor", "order", "lazyken", "load"}}
	classes = map[string]class{
		"UnknownWordPenalty":     {group: "UnknownWordPenalty0"},
		"WordPenalty":            {group: "WordPenalty0"},
		"PhrasePenalty":          {group: "PhrasePenalty0"},
		"Distortion":             {group: "Distortion0"},
		"PhraseDictionaryMemory": {"TranslationModel0", []string{"path", "num-features", "table-limit", "input-factor", "output-factor"}},
		"LexicalReordering":      {"LexicalReordering0", []string{"path", "num-features", "type", "input-factor", "output-factor"}},
		"KENLM":                  lmClass,
		"SRILM":                  lmClass,
	}
	// effortSections change how hard Moses searches or what it prints, but not its model.
	effortSections = []string{
		"stack", "beam-threshold", "cube-pruning-pop-limit", "cube-pruning-diversity",
		"cube-pruning-lazy-scoring", "threads", "verbose", "v", "n-best-list",
	}
)

func readConfig(path string) (*config, error) {
	r, err := lines.Open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	c := &config{
		distortionLimit: phrase.NoLimit, tableLimit: 20, maxPhrase: phrase.MaxPhrase,
		groups: map[string]string{}, weights: map[string][]float32{},
	}
	section := ""
	for line := range r.All() {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]") {
			section = line[1 : len(line)-1]
			if _, known := sections[section]; !known && !slices.Contains(effortSections, section) {
				return nil, r.Errorf("Targum lacks the setting [%s]", section)
			}
		} else if parse := sections[section]; parse != nil && line != "" && line[0] != '#' {
			if err := parse(c, strings.Fields(line)); err != nil {
				return nil, r.Errorf("%w", err)
			}
		}
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	if c.table == "" || c.lm == "" {
		return nil, fmt.Errorf("%s: its [feature] section needs a PhraseDictionaryMemory and a KENLM, each with a path", path)
	}
	if c.hierarchical != (c.glue != "") {
		return nil, fmt.Errorf("%s: Targum takes a second PhraseDictionaryMemory only as the glue grammar of search algorithm 3, which needs one", path)
	}
	if c.hierarchical && (c.reordering != "" || c.groups["Distortion0"] != "" || c.maxSpan == 0) {
		return nil, fmt.Errorf("%s: a hierarchical model needs a [max-chart-span], and can have no LexicalReordering or Distortion", path)
	}
	for _, file := range []*string{&c.table, &c.reordering, &c.glue, &c.lm} {
		*file = locate(*file, filepath.Dir(path))
	}
	return c, nil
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

var sections = map[string]func(c *config, fields []string) error{
	"":              func(*config, []string) error { return fmt.Errorf("expected a [section] of a moses.ini") },
	"input-factors": func(_ *config, fields []string) error { return only("input factors", fields, "0") },
	"inputtype":     func(_ *config, fields []string) error { return only("input type", fields, "0", "3") },
	"mapping":       func(_ *config, fields []string) error { return only("mapping", fields, "0 T 0", "T 0", "1 T 1") },
	"non-terminals": func(_ *config, fields []string) error { return only("non-terminal", fields, "X") },
	"search-algorithm": func(c *config, fields []string) error {
		c.hierarchical = fields[0] == "3"
		return nil
	},
	"max-chart-span": func(c *config, fields []string) (err error) {
		if c.maxSpan == 0 { // the second line is the glue's
			c.maxSpan, err = number("the span of a rule", fields[0], 1, chart.MaxWords)
		}
		return err
	},
	"distortion-limit": func(c *config, fields []string) (err error) {
		c.distortionLimit, err = number("the distortion limit", fields[0], phrase.NoLimit, phrase.MaxDistortion)
		return err
	},
	"max-phrase-length": func(c *config, fields []string) (err error) {
		c.maxPhrase, err = number("the phrase length", fields[0], 1, phrase.MaxPhrase)
		return err
	},
	"feature": (*config).addFeature,
	"weight":  (*config).addWeights,
}

func only(what string, fields []string, allowed ...string) error {
	if value := strings.Join(fields, " "); !slices.Contains(allowed, value) {
		return fmt.Errorf("%s %q: Targum has only %q", what, value, allowed[0])
	}
	return nil
}

func number(what, field string, least, most int) (int, error) {
	n, err := strconv.Atoi(field)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s is %q, but must be from %d to %d", what, field, least, most)
	}
	return n, nil
}

func (c *config) addFeature(fields []string) (err error) {
	class, ok := classes[fields[0]]
	if !ok {
		return fmt.Errorf("the feature %s is not one that Targum has", fields[0])
	}
	if class.group == "TranslationModel0" && c.table != "" {
		class.group = "TranslationModel1"
	}
	if _, taken := c.groups[class.group]; taken {
		return fmt.Errorf("a second %s: Targum has only one", fields[0])
	}
	arguments := map[string]string{}
	for _, field := range fields[1:] {
		key, value, _ := strings.Cut(field, "=")
		if key != "name" && key != "tuneable" && !slices.Contains(class.arguments, key) || strings.HasSuffix(key, "factor") && value != "0" {
			return fmt.Errorf("%s: Targum lacks %s", fields[0], field)
		}
		arguments[key] = value
	}
	c.groups[class.group] = cmp.Or(arguments["name"], fields[0]+class.group[len(class.group)-1:])
	switch class.group {
	case "TranslationModel0":
		c.table = arguments["path"]
		if c.scores, err = number("num-features", arguments["num-features"], 1, 100); err == nil && arguments["table-limit"] != "" {
			c.tableLimit, err = number("table-limit", arguments["table-limit"], 0, math.MaxInt32)
		}
	case "LexicalReordering0":
		c.reordering = arguments["path"]
		if c.kind.Set(arguments["type"]) != nil || c.reordering == "" {
			err = fmt.Errorf("the LexicalReordering of type %q: Targum has msd and monotonicity, backward or bidirectional, each with a path", arguments["type"])
		}
	case "TranslationModel1":
		c.glue = arguments["path"]
	case "LM0":
		c.lm = arguments["path"]
	}
	return err
}

func (c *config) addWeights(fields []string) error {
	name, ok := strings.CutSuffix(fields[0], "=")
	if !ok {
		return fmt.Errorf("expected NAME= and its weights")
	}
	c.weights[name] = nil
	for _, field := range fields[1:] {
		weight, err := strconv.ParseFloat(field, 32)
		if err != nil || !(math.Abs(weight) < 1e6) {
			return fmt.Errorf("%q is not a weight", field)
		}
		c.weights[name] = append(c.weights[name], float32(weight))
	}
	return nil
}

// vector gathers the weights. A feature that the file lacks weighs nothing.
func (c *config) vector() (feature.Vector, error) {
	v := make(feature.Vector, feature.Table+c.scores)
	for _, g := range v.Groups(c.kind) {
		name, used := c.groups[g.Name]
		weights, given := c.weights[name]
		if !given && g.Indexes[0] == feature.Unknown {
			weights = []float32{1}
		}
		if !used {
			continue
		}
		if len(weights) != len(g.Indexes) {
			return nil, fmt.Errorf("%s needs %d weights, but has %d", name, len(g.Indexes), len(weights))
		}
		for k, i := range g.Indexes {
			v[i] = weights[k]
		}
		delete(c.weights, name)
	}
	c.kind.Tie(v[feature.Backward:])
	for name := range c.weights {
		return nil, fmt.Errorf("%s has weights, but is not a feature that Targum has or that the file declares", name)
	}
	return v, nil
}
