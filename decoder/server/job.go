package server

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
)

// A job is what a request asks for, in whichever dialect it came.
type job struct {
	texts          []string
	source, target string // either may be empty
	options        decoder.Options
	glossary       map[string]string

	searched bool // running it took more than the cache
}

// An answer is the translations of one text.
type answer struct {
	list     []decoder.Translation
	model    *decoder.Settings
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

// maxIgnoredTags bounds the work for each tag of a document.
const maxIgnoredTags = 100

func (s *Server) check(j *job) error {
	bad := func(format string, limit int) error {
		return badRequest(fmt.Sprintf(format, limit))
	}
	size := 0
	for _, text := range j.texts {
		if size += len(text); !utf8.ValidString(text) {
			return badRequest("the text is not valid UTF-8")
		}
	}
	switch o := &j.options; {
	case len(j.texts) > s.MaxBatch:
		return bad("a request may have at most %d texts", s.MaxBatch)
	case o.NBest < 0 || o.NBest > s.MaxAlternatives+1:
		return bad("the number of alternatives must be from 0 to %d", s.MaxAlternatives)
	case o.PopLimit < 0 || o.PopLimit > s.MaxEffort:
		return bad("the effort must be from 1 to %d", s.MaxEffort)
	case size*o.NBest > s.MaxBody: // each alternative is another copy
		return refusal{fasthttp.StatusRequestEntityTooLarge, fmt.Sprintf("the text times its alternatives is over the limit of %d bytes", s.MaxBody)}
	case len(o.IgnoreTags) > maxIgnoredTags:
		return bad("at most %d tags can be ignored", maxIgnoredTags)
	}
	return nil
}

// run answers each text of a job.
func (s *Server) run(j *job) ([]answer, error) {
	if err := s.check(j); err != nil {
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
		if models[i].options, models[i].key, err = j.optionsFor(models[i].version, s.PopLimit); err != nil {
			return nil, err
		}
	}
	answers, ends := make([]answer, len(j.texts)), make([]int, len(j.texts))
	var units []unit
	for i, text := range j.texts {
		answers[i].language = detection{Language: slots[0].source, slot: slots[0]}
		if len(slots) > 1 || strings.EqualFold(j.source, auto) {
			rated, err := detect(text, slots)
			if err != nil {
				return nil, err
			}
			answers[i].language = rated[0]
		}
		model := &models[slices.Index(slots, answers[i].language.slot)]
		units, answers[i].model = model.appendUnits(units, text), &model.version.Settings
		ends[i] = len(units)
	}
	missing := s.recall(units)
	j.searched = len(missing) > 0
	if err := s.translate(missing); err != nil {
		return nil, err
	}
	from := 0
	for i, to := range ends {
		answers[i].list, from = joinLines(units[from:to]), to
	}
	return answers, nil
}

// optionsFor completes the job's options for one model. If the replies are plain
// text that others may ask for too, it also returns what their cache keys start with.
func (j *job) optionsFor(v *version, popLimit int) (*decoder.Options, string, error) {
	o := j.options
	o.Glossary, o.Memory = v.glossary, v.memory
	o.Tree = o.Features && o.Alignment && o.Format == decoder.Text && v.Kind == decoder.TreeToTree // one of the details
	if len(j.glossary) > 0 {
		var terms []decoder.Term
		for _, source := range slices.Sorted(maps.Keys(j.glossary)) {
			terms = append(terms, decoder.Term{Source: source, Target: j.glossary[source]})
		}
		own, err := v.NewGlossary(terms)
		if err != nil {
			return nil, "", badRequest(err.Error())
		}
		o.Glossary = own.Over(v.glossary)
	}
	if v.Kind != decoder.Neural {
		o.PopLimit = cmp.Or(o.PopLimit, popLimit)
	}
	o.NoRescoring = o.NoRescoring && v.Network != nil // the others are without one already
	if err := v.Honours(o); err != nil {
		return nil, "", badRequest(err.Error())
	}
	if o.Glossary != v.glossary || o.NBest > 1 || o.Features || o.Alignment || o.Unsplit || o.IgnoreTags != nil {
		return &o, "", nil
	}
	return &o, v.id + " " + o.Format.String() + strconv.Itoa(o.PopLimit) + strconv.FormatBool(o.NoRescoring) + " ", nil
}

// appendUnits adds text under the model and options of u. Plain text goes line by line, to use every core and the cache.
func (u unit) appendUnits(units []unit, text string) []unit {
	if u.key == "" {
		u.text = text
		return append(units, u)
	}
	prefix, separator := u.key, "\n"
	if u.options.Format != decoder.Text || u.version.Kind.ReadsTrees() || !strings.Contains(text, separator) || u.options.Memory.Has(text) {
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

// recall fills in the units that the cache has, and returns the others.
func (s *Server) recall(units []unit) (missing []*unit) {
	for i := range units {
		u := &units[i]
		if text, ok := s.cache.Get(u.key); ok {
			u.list = []decoder.Translation{{Text: text}}
		} else {
			missing = append(missing, u)
		}
	}
	s.metrics.cached.Add(float64(len(units) - len(missing)))
	return missing
}

// translate has the workers fill in units.
func (s *Server) translate(missing []*unit) error {
	if len(missing) == 0 {
		return nil
	}
	if err := s.workers.admit(); err != nil {
		return err
	}
	defer s.workers.leave()

	var next atomic.Int64
	deadline, errs := time.Now().Add(s.Deadline), make([]error, min(len(missing), cap(s.workers.turns)))
	work := func(worker int) {
		for i := next.Add(1) - 1; i < int64(len(missing)); i = next.Add(1) - 1 {
			if errs[worker] = s.translateUnit(missing[i], deadline); errs[worker] != nil {
				next.Store(int64(len(missing)))
				return
			}
		}
	}
	var helpers sync.WaitGroup
	for worker := 1; worker < len(errs); worker++ {
		helpers.Go(func() { work(worker) })
	}
	work(0)
	helpers.Wait()
	return cmp.Or(errs...)
}

func (s *Server) translateUnit(u *unit, deadline time.Time) (err error) {
	defer survive(&err)
	t := turn{workers: s.workers, deadline: deadline}
	defer t.end()
	if err := t.take(); err != nil {
		return err
	}
	o := *u.options
	o.Pause = t.pause
	if u.list, err = u.version.TranslateWith(u.text, o); err != nil {
		if _, bad := errors.AsType[*decoder.TreeError](err); bad {
			return badRequest(err.Error())
		}
		return err
	}
	if s.metrics.translated.Inc(); u.key != "" {
		s.cache.Set(u.key, u.list[0].Text, int64(len(u.list[0].Text))+1)
	}
	return nil
}

// survive, when deferred, turns a panic into an error. Otherwise it would end the process.
func survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}
