package moses

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

// An ini is what a moses.ini says, in either dialect, whether or not Targum has it.
type ini struct {
	features []function // in the file's order, by which a step numbers the tables
	paths    []decodingPath
	settings []entry // the lines of all other sections
}

// A function is one of Moses's feature functions.
type function struct {
	place
	class, name string
	arguments   map[string]string // all but the name
	weights     []float32         // nil if the file gives none
}

// A decodingPath is one way to translate a phrase: its steps apply in turn. Several paths are alternatives.
type decodingPath []step

type step struct {
	place
	generation bool // or else translation
	table      int  // counted among the tables of that kind
}

// An entry is one line of a section.
type entry struct {
	place
	section string
	fields  []string
}

func (e entry) value() string { return strings.Join(e.fields, " ") }

// A place is a line of a file.
type place struct {
	file string
	line int
}

func (p place) errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", p.file, p.line, fmt.Errorf(format, args...))
}

func readINI(path string) (*ini, error) {
	entries, err := readEntries(path)
	if err != nil {
		return nil, err
	}
	i := &ini{settings: entries}
	if i.has("feature") {
		err = i.readFeatures()
	} else {
		err = i.readOldFeatures()
	}
	if err != nil {
		return nil, err
	}
	i.nameFeatures()
	if err := i.readWeights(); err != nil {
		return nil, err
	}
	return i, i.readPaths()
}

func readEntries(path string) (entries []entry, err error) {
	r, err := lines.Open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	section := ""
	for line := range r.All() {
		fields := withoutComment(strings.Fields(line))
		switch {
		case len(fields) == 0:
		case strings.HasPrefix(fields[0], "["):
			heading, closed := strings.CutSuffix(strings.Join(fields, ""), "]")
			if !closed {
				return nil, r.Errorf("expected a [section] alone on its line")
			}
			section = heading[1:]
		case section == "":
			return nil, r.Errorf("expected a [section] of a moses.ini")
		default:
			entries = append(entries, entry{place{r.Name, r.Number}, section, fields})
		}
	}
	return entries, r.Err()
}

// withoutComment cuts a line at its first # outside a path.
func withoutComment(fields []string) []string {
	for at, field := range fields {
		before, _, found := strings.Cut(field, "#")
		if found && !strings.HasPrefix(field, "path=") {
			return append(fields[:at], strings.Fields(before)...)
		}
	}
	return fields
}

// take removes the lines of a section from the settings.
func (i *ini) take(section string) (taken []entry) {
	i.settings = slices.DeleteFunc(i.settings, func(e entry) bool {
		if e.section == section {
			taken = append(taken, e)
		}
		return e.section == section
	})
	return taken
}

func (i *ini) readFeatures() error {
	for _, e := range i.take("feature") {
		f := function{place: e.place, class: e.fields[0], arguments: map[string]string{}}
		for _, field := range e.fields[1:] {
			key, value, found := strings.Cut(field, "=")
			if !found {
				return e.errorf("%s: expected KEY=VALUE, but found %q", f.class, field)
			}
			if _, repeated := f.arguments[key]; repeated {
				return e.errorf("%s: %s is given twice", f.class, key)
			}
			f.arguments[key] = value
		}
		f.name = f.arguments["name"]
		delete(f.arguments, "name")
		i.features = append(i.features, f)
	}
	for _, e := range i.settings {
		if slices.Contains(oldSections, e.section) {
			return e.errorf("[%s] is of the older dialect, which cannot be mixed with [feature]", e.section)
		}
	}
	return nil
}

// nameFeatures numbers the unnamed features of each class from 0.
func (i *ini) nameFeatures() {
	unnamed := map[string]int{}
	for at := range i.features {
		f := &i.features[at]
		if f.name == "" {
			f.name = f.class + strconv.Itoa(unnamed[f.class])
			unnamed[f.class]++
		}
	}
}

// readWeights leaves among the settings the weights that belong to no feature.
func (i *ini) readWeights() error {
	for _, e := range i.take("weight") {
		name, ok := strings.CutSuffix(e.fields[0], "=")
		if !ok || len(e.fields) < 2 {
			return e.errorf("expected NAME= and its weights")
		}
		weights, err := parseWeights(e.place, e.fields[1:])
		if err != nil {
			return err
		}
		at := slices.IndexFunc(i.features, func(f function) bool { return f.name == name })
		if at < 0 {
			i.settings = append(i.settings, e)
		} else {
			i.features[at].weights = weights
		}
	}
	return nil
}

func parseWeights(p place, fields []string) (weights []float32, err error) {
	for _, field := range fields {
		weight, err := strconv.ParseFloat(field, 32)
		if err != nil || !(math.Abs(weight) < 1e6) {
			return nil, p.errorf("%q is not a weight", field)
		}
		weights = append(weights, float32(weight))
	}
	return weights, nil
}

// readPaths reads lines such as "1 T 0": a path, which may be left out if it is 0, a kind of table, and its number.
func (i *ini) readPaths() error {
	for _, e := range i.take("mapping") {
		fields := e.fields
		if len(fields) == 2 {
			fields = append([]string{"0"}, fields...)
		}
		if len(fields) != 3 || fields[1] != "T" && fields[1] != "G" {
			return e.errorf("expected a path's number, T or G, and a table's number")
		}
		path, err := number("the path's number", fields[0], 0, len(i.paths))
		if err != nil {
			return e.errorf("%w", err)
		}
		table, err := number("the table's number", fields[2], 0, math.MaxInt32)
		if err != nil {
			return e.errorf("%w", err)
		}
		if path == len(i.paths) {
			i.paths = append(i.paths, nil)
		}
		i.paths[path] = append(i.paths[path], step{e.place, fields[1] == "G", table})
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

// isOff says whether a value is one that Moses reads as false.
func isOff(value string) bool {
	return slices.Contains([]string{"0", "false", "no", "n"}, strings.ToLower(value))
}

// hierarchical says whether the search algorithm is one of the two that parse with a chart.
func (i *ini) hierarchical() bool {
	return slices.ContainsFunc(i.settings, func(e entry) bool {
		return e.section == "search-algorithm" && (e.value() == "3" || e.value() == "5")
	})
}

func (i *ini) has(section string) bool {
	return slices.ContainsFunc(i.settings, func(e entry) bool { return e.section == section })
}

// scores is the number of values that the feature says it has.
func (f function) scores() (int, error) {
	return number("num-features", cmp.Or(f.arguments["num-features"], "1"), 1, 100)
}
