package server

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/text/markup"
)

// A job is what a request asks for, in whichever dialect it came.
type job struct {
	texts          []string
	source, target string // either may be empty
	options        decoder.Options
	glossary       map[string]string

	searched bool // running it took more than the cache
}

func (j *job) detects() bool { return strings.EqualFold(j.source, auto) }

// An answer is the translations of one text.
type answer struct {
	list     []decoder.Translation
	model    *decoder.Model
	language detection // its Confidence is set only if it had to be detected
}

// A unit is what one worker translates at a time: a text, or one of its lines.
type unit struct {
	text    string
	version *version
	options *decoder.Options
	key     string // in the cache; empty if it does not belong there
	list    []decoder.Translation
}

// run answers each text of a job.
func (s *Server) run(ctx *fasthttp.RequestCtx, j *job) ([]answer, error) {
	if err := s.admit(ctx, j); err != nil {
		return nil, err
	}
	slots, err := s.candidates(j.source, j.target)
	if err != nil {
		return nil, err
	}
	// One version of each model serves the whole request, whatever is reloaded meanwhile.
	models := make([]unit, len(slots))
	for i, l := range slots {
		models[i].version = l.acquire()
		defer models[i].version.release()
		if models[i].options, err = j.optionsFor(models[i].version, s.PopLimit); err != nil {
			return nil, err
		}
		models[i].key = models[i].version.cacheKey(models[i].options)
	}
	sources, err := s.sourcesOf(j, slots)
	if err != nil {
		return nil, err
	}
	answers, ends := make([]answer, len(j.texts)), make([]int, len(j.texts))
	var units []unit
	for i, text := range j.texts {
		if from := sources[i].slot; from == nil {
			answers[i] = unchanged(text, models[0].version.Model)
		} else {
			model := &models[slices.Index(slots, from)]
			units, answers[i].model = model.appendUnits(units, text), model.version.Model
		}
		answers[i].language, ends[i] = sources[i], len(units)
	}
	missing := s.recall(units)
	j.searched = len(missing) > 0
	if err := s.translate(ctx, missing); err != nil {
		return nil, err
	}
	from := 0
	for i, to := range ends {
		if from < to {
			answers[i].list, from = joinLines(units[from:to]), to
		}
	}
	return answers, nil
}

// unchanged answers a text that is not to be translated.
func unchanged(text string, model *decoder.Model) answer {
	same := decoder.Translation{Text: text, Alignment: new(decoder.Alignment)}
	for _, weights := range model.Weights() {
		same.Features = append(same.Features, make([]float32, len(weights))...)
	}
	return answer{list: []decoder.Translation{same}, model: model}
}

// optionsFor completes the job's options for one model.
func (j *job) optionsFor(v *version, popLimit int) (*decoder.Options, error) {
	o := j.options
	o.Glossary, o.Memory = v.glossary, v.memory
	if len(j.glossary) > 0 {
		var terms []decoder.Term
		for _, source := range slices.Sorted(maps.Keys(j.glossary)) {
			terms = append(terms, decoder.Term{Source: source, Target: j.glossary[source]})
		}
		own, err := v.NewGlossary(terms)
		if err != nil {
			return nil, badRequest(err.Error())
		}
		o.Glossary = own.Over(v.glossary)
	}
	// These apply to the models that can honour them. The others have no use for them.
	honours := func(o decoder.Options) bool { return v.Honours(o) == nil }
	if o.PopLimit == 0 && popLimit != 0 && honours(decoder.Options{PopLimit: popLimit}) {
		o.PopLimit = popLimit
	}
	o.NoRescoring = o.NoRescoring && honours(decoder.Options{NoRescoring: true})
	details := o.Features && o.Alignment
	o.Tree = details && o.Format == decoder.Text && honours(decoder.Options{Tree: true})
	if err := v.Honours(o); err != nil {
		return nil, badRequest(err.Error())
	}
	return &o, nil
}

// cacheKey returns what the keys of texts under some options start with, or "" if they must not be cached.
// Any option that the key does not hold keeps a text from the cache, so that a new one is never ignored.
func (v *version) cacheKey(o *decoder.Options) string {
	if o.Glossary != v.glossary { // the request's own
		return ""
	}
	rest := *o
	rest.Glossary, rest.Memory = nil, nil // the version's id stands for these
	key := fmt.Sprintln(v.id, take(&rest.Format), take(&rest.LineBreaks), take(&rest.PopLimit), take(&rest.NoRescoring))
	if rest.NBest == 1 {
		rest.NBest = 0
	}
	if !reflect.ValueOf(&rest).Elem().IsZero() {
		return ""
	}
	return key
}

// take returns a value, and leaves zero in its place.
func take[T comparable](place *T) (value T) {
	value, *place = *place, value
	return value
}

// appendUnits adds text under the model and options of u. Plain text goes line by line,
// to use every core and the cache.
func (u unit) appendUnits(units []unit, text string) []unit {
	if u.options.Format == decoder.Text && u.options.LineBreaks == decoder.SoftBreaks && !u.version.ReadsTrees {
		text = markup.Unwrap(text)
	}
	if u.key == "" {
		u.text = text
		return append(units, u)
	}
	prefix, separator := u.key, "\n"
	isPlain := u.options.Format == decoder.Text && !u.version.ReadsTrees
	if !isPlain || !strings.Contains(text, separator) || u.options.Memory.Has(text) {
		u.text, u.key = text, prefix+text
		return append(units, u)
	}
	for line := range strings.SplitSeq(text, separator) {
		u.text, u.key = line, prefix+line
		units = append(units, u)
	}
	return units
}

func joinLines(units []unit) []decoder.Translation {
	if len(units) == 1 {
		return units[0].list
	}
	lines := make([]string, len(units))
	for i, u := range units {
		lines[i] = u.list[0].Text
	}
	return []decoder.Translation{{Text: strings.Join(lines, "\n")}}
}
