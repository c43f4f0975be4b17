package moses

import (
	"cmp"
	"math"
	"strings"
)

// The older dialect has a section for each kind of file, and one for each kind's weights, in the order of the files.
var oldSections = []string{
	"ttable-file", "ttable-limit", "lmodel-file", "distortion-file", "generation-file",
	"weight-t", "weight-l", "weight-d", "weight-generation", "weight-w", "weight-p", "weight-u",
}

// It gives the classes of tables and language models by number.
var (
	oldTableClasses = map[string]string{
		"0": tableClass, "6": tableClass,
		"1": "PhraseDictionaryBinary", "2": "PhraseDictionaryOnDisk", "12": "PhraseDictionaryCompact",
	}
	oldLMClasses = map[string]string{"0": "SRILM", "1": "IRSTLM", "8": "KENLM", "9": "KENLM"}
)

// readOldFeatures makes the features that Moses makes of the older dialect.
func (i *ini) readOldFeatures() error {
	tables, tableErr := i.oldTables()
	models, modelErr := i.oldLMs()
	orders, orderErr := i.oldReordering()
	generators, generatorErr := i.oldGenerators()
	if err := cmp.Or(tableErr, modelErr, orderErr, generatorErr); err != nil {
		return err
	}
	var phrasePenalty []function
	if i.has("weight-p") {
		phrasePenalty = []function{{class: "PhrasePenalty"}}
	}
	// Chart decoding once scored these two features in other units.
	scale := float32(1)
	if i.hierarchical() {
		scale = 1 / math.Ln10
	}
	return cmp.Or(
		i.addWeighted("weight-t", 1, tables),
		i.addWeighted("weight-l", scale, models),
		i.addWeighted("weight-d", 1, orders),
		i.addWeighted("weight-generation", 1, generators),
		i.addWeighted("weight-w", scale, []function{{class: "WordPenalty"}}),
		i.addWeighted("weight-p", 1, phrasePenalty),
		i.addWeighted("weight-u", 1, []function{{class: "UnknownWordPenalty"}}),
	)
}

func (i *ini) oldTables() (tables []function, err error) {
	limits := i.take("ttable-limit")
	files := i.take("ttable-file")
	if len(limits) > 1 && len(limits) < len(files) {
		return nil, limits[0].errorf("[ttable-limit] needs one limit, or one for each of the %d tables", len(files))
	}
	for at, e := range files {
		fields := e.fields
		if len(fields) == 4 { // the oldest files give no type
			fields = append([]string{"0"}, fields...)
		}
		if len(fields) < 5 {
			return nil, e.errorf("expected a type, input and output factors, the number of scores and a path")
		}
		class := cmp.Or(oldTableClasses[fields[0]], "[ttable-file] of type "+fields[0])
		f := oldFunction(e, class, fields[1:], "input-factor", "output-factor", "num-features", "path")
		if len(limits) > 0 {
			f.arguments["table-limit"] = limits[min(at, len(limits)-1)].value()
		}
		tables = append(tables, f)
	}
	return tables, nil
}

func (i *ini) oldLMs() (models []function, err error) {
	countsUnknown := i.take("lmodel-oov-feature")
	for at, e := range i.take("lmodel-file") {
		if len(e.fields) < 4 {
			return nil, e.errorf("expected a type, a factor, an order and a path")
		}
		class := cmp.Or(oldLMClasses[e.fields[0]], "[lmodel-file] of type "+e.fields[0])
		f := oldFunction(e, class, e.fields[1:], "factor", "order", "path")
		if at < len(countsUnknown) && !isOff(countsUnknown[at].value()) {
			f.arguments["oov-feature"], f.arguments["num-features"] = "1", "2"
		}
		models = append(models, f)
	}
	return models, nil
}

// oldReordering starts with Distortion, which has the first of the weights.
func (i *ini) oldReordering() (orders []function, err error) {
	if i.hierarchical() {
		i.take("weight-d") // Moses ignores it there
	}
	if i.has("weight-d") {
		orders = append(orders, function{class: "Distortion"})
	}
	for _, e := range i.take("distortion-file") {
		if len(e.fields) != 4 {
			return nil, e.errorf("expected factors such as 0-0, a type, the number of scores and a path")
		}
		f := oldFunction(e, reorderingClass, e.fields[1:], "type", "num-features", "path")
		input, output, _ := strings.Cut(e.fields[0], "-")
		f.arguments["input-factor"], f.arguments["output-factor"] = input, cmp.Or(output, "0")
		orders = append(orders, f)
	}
	return orders, nil
}

func (i *ini) oldGenerators() (generators []function, err error) {
	for _, e := range i.take("generation-file") {
		if len(e.fields) != 4 {
			return nil, e.errorf("expected input and output factors, the number of scores and a path")
		}
		f := oldFunction(e, "Generation", e.fields, "input-factor", "output-factor", "num-features", "path")
		generators = append(generators, f)
	}
	return generators, nil
}

func oldFunction(e entry, class string, values []string, keys ...string) function {
	f := function{place: e.place, class: class, arguments: map[string]string{}}
	for at, key := range keys {
		f.arguments[key] = values[at]
	}
	return f
}

// addWeighted adds features, and deals out to them the weights of a section, if the file has it.
func (i *ini) addWeighted(section string, scale float32, features []function) error {
	entries := i.take(section)
	if len(entries) == 0 {
		i.features = append(i.features, features...)
		return nil
	}
	var weights []float32
	for _, e := range entries {
		parsed, err := parseWeights(e.place, e.fields)
		if err != nil {
			return err
		}
		for _, weight := range parsed {
			weights = append(weights, weight*scale)
		}
	}
	needed := 0
	for _, f := range features {
		f.place = cmp.Or(f.place, entries[0].place)
		count, err := f.scores()
		if err != nil {
			return f.errorf("%w", err)
		}
		if needed+count <= len(weights) {
			f.weights = weights[needed : needed+count]
		}
		needed += count
		i.features = append(i.features, f)
	}
	if needed != len(weights) {
		return entries[0].errorf("[%s] needs %d weights, but has %d", section, needed, len(weights))
	}
	return nil
}
