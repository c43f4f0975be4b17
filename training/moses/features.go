package moses

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/lm"
)

const tableClass, reorderingClass = "PhraseDictionaryMemory", "LexicalReordering"

// A class is a kind of Moses feature that Targum has.
type class struct {
	ours      feature.Type
	arguments []string // those that may have any value
	switches  []string // those that must be off
}

var (
	// commonArguments are allowed on every feature, and change no score.
	commonArguments = []string{
		"num-features", "tuneable", "tuneable-components", "verbosity", "filterable",
		"require-sorting-after-source-context",
	}
	factorArguments = []string{"factor", "input-factor", "output-factor"}

	lmClass = class{feature.LanguageModel, []string{"path", "order", "lazyken", "load"}, []string{"oov-feature"}}
	classes = map[string]class{
		"UnknownWordPenalty": {feature.Unknown, nil, []string{"drop"}},
		"WordPenalty":        {feature.WordPenalty, nil, nil},
		"PhrasePenalty":      {feature.PhrasePenalty, nil, []string{"per-phrase-table"}},
		"Distortion":         {feature.Distortion, sparseDistortionArguments, []string{"sparse"}},
		tableClass:           {feature.Table, []string{"path", "table-limit", "cache-size"}, nil},
		reorderingClass:      {feature.LexicalReordering, []string{"path", "type"}, nil},
		"KENLM":              lmClass,
		"SRILM":              lmClass,
	}
	// These do nothing while sparse is off.
	sparseDistortionArguments = []string{
		"sparse-distance", "sparse-input-factor", "sparse-output-factor",
		"sparse-subordinate", "sparse-subordinate-output-factor",
	}
)

func (c class) allows(key, value string) bool {
	switch {
	case slices.Contains(factorArguments, key):
		return value == "0"
	case slices.Contains(c.switches, key):
		return isOff(value)
	}
	return slices.Contains(commonArguments, key) || slices.Contains(c.arguments, key)
}

// advice says what to do about a class that Targum lacks, if anything helps.
func advice(class string) string {
	switch class {
	case "IRSTLM":
		return "; KENLM reads the same ARPA file, but scores unknown words otherwise"
	case "PhraseDictionaryBinary", "PhraseDictionaryCompact", "PhraseDictionaryOnDisk", "ProbingPT":
		return "; give the text table that it was built from, as a " + tableClass
	}
	return ""
}

// addFeatures reports each feature that Targum lacks.
func (c *Config) addFeatures(features []function) error {
	var faults []error
	named := map[string]bool{}
	for _, f := range features {
		err := c.addFeature(f)
		if err == nil && named[f.name] {
			err = fmt.Errorf("two features have the name %s", f.name)
		}
		if err != nil {
			faults = append(faults, f.errorf("%w", err))
		}
		named[f.name] = true
	}
	return errors.Join(faults...)
}

func (c *Config) addFeature(f function) error {
	class, known := classes[f.class]
	if !known {
		return fmt.Errorf("the feature %s is not one that Targum has%s", f.class, advice(f.class))
	}
	if first, taken := c.singles[class.ours]; taken {
		return fmt.Errorf("the %s %s: Targum has only one such feature, and that is %s", f.class, f.name, first.name)
	}
	for _, key := range slices.Sorted(maps.Keys(f.arguments)) {
		if !class.allows(key, f.arguments[key]) {
			return fmt.Errorf("%s: Targum lacks %s=%s", f.class, key, f.arguments[key])
		}
	}
	if f.fixesWeights() && class.ours != feature.Unknown {
		c.notef("%s is not tuneable in Moses, but targum tune would change its weights", f.name)
	}
	if err := c.readArguments(class.ours, f); err != nil {
		return fmt.Errorf("%s: %w", f.class, err)
	}
	return nil
}

func (f function) fixesWeights() bool {
	components := strings.Split(f.arguments["tuneable-components"], ",")
	return isOff(f.arguments["tuneable"]) || slices.ContainsFunc(components, isOff)
}

func (c *Config) readArguments(ours feature.Type, f function) error {
	scores, err := f.scores()
	switch {
	case err != nil:
		return err
	case ours == feature.Table:
		return c.addTable(f, scores)
	case ours == feature.LexicalReordering: // Moses takes its number of scores from its type
		return c.addReordering(f)
	case scores != 1:
		return fmt.Errorf("num-features is %d, but it has one score", scores)
	case ours == feature.LanguageModel:
		return c.addLM(f)
	}
	c.singles[ours] = f
	return nil
}

func (c *Config) addTable(f function, scores int) error {
	path, pathErr := c.locate(f)
	limit, limitErr := number("table-limit", cmp.Or(f.arguments["table-limit"], "20"), 0, math.MaxInt32)
	c.tables = append(c.tables, table{function: f, number: len(c.tables), path: path, scores: scores, limit: limit})
	return cmp.Or(pathErr, limitErr)
}

func (c *Config) addLM(f function) error {
	path, err := c.locate(f)
	if err != nil {
		return err
	}
	l := languageModel{function: f, number: len(c.lms), path: path, order: lm.MaxOrder}
	order, given := f.arguments["order"]
	if given && f.class == "SRILM" { // KenLM always reads all orders
		l.order, err = number("order", order, 1, math.MaxInt32)
	}
	c.lms = append(c.lms, l)
	return err
}

func (c *Config) addReordering(f function) (err error) {
	c.singles[feature.LexicalReordering] = f
	c.reordering, err = c.locate(f)
	return cmp.Or(c.readReorderingType(f.arguments["type"]), err)
}

// reorderingParts are the words of a type that Targum has, in the order in which it spells them.
var reorderingParts = []string{"wbe", "phrase", "msd", "monotonicity", "bidirectional", "backward", "fe", "f", "allff"}

// readReorderingType takes the words of a type in any order, as Moses does.
func (c *Config) readReorderingType(name string) error {
	parts := strings.Split(strings.ReplaceAll(name, "unidirectional", "backward"), "-")
	slices.SortStableFunc(parts, func(a, b string) int {
		return slices.Index(reorderingParts, a) - slices.Index(reorderingParts, b)
	})
	if c.kind.Set(strings.Join(parts, "-")) != nil {
		return fmt.Errorf("Targum lacks type=%s; it has msd and monotonicity, backward or bidirectional", name)
	}
	return nil
}
