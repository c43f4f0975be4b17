package moses

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/targum-mt/targum/lm"
)

const tableClass, reorderingClass = "PhraseDictionaryMemory", "LexicalReordering"

// A class is a kind of Moses feature that Targum has.
type class struct {
	group     string   // our name for it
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

	lmClass = class{"LM0", []string{"path", "order", "lazyken", "load"}, []string{"oov-feature"}}
	classes = map[string]class{
		"UnknownWordPenalty": {"UnknownWordPenalty0", nil, []string{"drop"}},
		"WordPenalty":        {"WordPenalty0", nil, nil},
		"PhrasePenalty":      {"PhrasePenalty0", nil, []string{"per-phrase-table"}},
		"Distortion":         {"Distortion0", sparseDistortionArguments, []string{"sparse"}},
		tableClass:           {"TranslationModel0", []string{"path", "table-limit", "cache-size"}, nil},
		reorderingClass:      {"LexicalReordering0", []string{"path", "type"}, nil},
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

func (c *Config) addFeature(f function) error {
	class, known := classes[f.class]
	if !known {
		return fmt.Errorf("the feature %s is not one that Targum has%s", f.class, advice(f.class))
	}
	group := class.group
	if _, taken := c.groups[group]; taken && f.class == tableClass {
		if !c.hierarchical {
			return fmt.Errorf("a second %s, %s: Targum takes one only as the glue grammar of search algorithm 3",
				f.class, f.name)
		}
		group = "TranslationModel1"
	}
	if first, taken := c.groups[group]; taken {
		return fmt.Errorf("the %s %s: Targum has only one such feature, and that is %s", f.class, f.name, first.name)
	}
	for _, other := range c.groups {
		if other.name == f.name {
			return fmt.Errorf("two features have the name %s", f.name)
		}
	}
	c.groups[group] = f
	for _, key := range slices.Sorted(maps.Keys(f.arguments)) {
		if !class.allows(key, f.arguments[key]) {
			return fmt.Errorf("%s: Targum lacks %s=%s", f.class, key, f.arguments[key])
		}
	}
	if f.fixesWeights() && group != "UnknownWordPenalty0" {
		c.notef("%s is not tuneable in Moses, but targum tune would change its weights", f.name)
	}
	if err := c.readArguments(group, f); err != nil {
		return fmt.Errorf("%s: %w", f.class, err)
	}
	return nil
}

func (f function) fixesWeights() bool {
	components := strings.Split(f.arguments["tuneable-components"], ",")
	return isOff(f.arguments["tuneable"]) || slices.ContainsFunc(components, isOff)
}

func (c *Config) readArguments(group string, f function) error {
	scores, err := f.scores()
	if err != nil {
		return err
	}
	path := f.arguments["path"]
	switch group {
	case "TranslationModel0":
		c.table, c.scores = path, scores
		c.tableLimit, err = number("table-limit", cmp.Or(f.arguments["table-limit"], "20"), 0, math.MaxInt32)
		return err
	case "LexicalReordering0": // Moses takes its number of scores from its type
		c.reordering = path
		return c.readReorderingType(f.arguments["type"])
	case "TranslationModel1":
		c.glue = path
	case "LM0":
		c.lm, c.lmOrder = path, lm.MaxOrder
		if order, given := f.arguments["order"]; given && f.class == "SRILM" { // KenLM always reads all orders
			c.lmOrder, err = number("order", order, 1, math.MaxInt32)
		}
	}
	if scores != 1 {
		return fmt.Errorf("num-features is %d, but it has one score", scores)
	}
	return err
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
	if c.reordering == "" {
		return errors.New("it needs a path")
	}
	return nil
}
