package server

import (
	"cmp"
	"math"
	"slices"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/text/langtag"
)

// sourcePrior is the log odds that a text is in a language that can be translated as asked, before it is read.
// It keeps names, and short texts that could be in either language, from being taken for translations.
const sourcePrior = 3

// mostSampled is how much of a document is searched for prose.
const mostSampled = 64 << 10

// A detection is how much a text looks like a language.
type detection struct {
	Confidence float64 `json:"confidence"` // from 0 to 100
	Language   string  `json:"language"`

	slot     *slot // that translates from it as asked, or nil
	likeness decoder.Likeness
}

func (d detection) score() float64 {
	if d.slot == nil {
		return d.likeness.Evidence
	}
	return d.likeness.Evidence + sourcePrior
}

// A detector tells apart the languages of some models, their targets included.
type detector struct {
	models    []*slot
	languages []detection // not yet rated
	places    [][2]int    // in languages, of each model's source and target
}

// newDetector favours the sources of candidates. Of two that differ only by region, the first serves.
func newDetector(models, candidates []*slot) *detector {
	d := &detector{models: models}
	for _, l := range candidates {
		d.place(l.source, l)
	}
	for _, l := range models {
		d.places = append(d.places, [2]int{d.place(l.source, nil), d.place(l.target, nil)})
	}
	return d
}

// place finds a language, or adds it.
func (d *detector) place(code string, from *slot) int {
	for i, known := range d.languages {
		if langtag.Compare(known.Language, code).SameWriting() {
			return i
		}
	}
	d.languages = append(d.languages, detection{Language: code, slot: from})
	return len(d.languages) - 1
}

// detect rates each language, the likeliest first.
func (d *detector) detect(text string, o decoder.Options) ([]detection, error) {
	if o.Format != decoder.Text {
		text = o.Prose(text[:min(len(text), mostSampled)])
	}
	rated := slices.Clone(d.languages)
	for i, l := range d.models {
		v := l.acquire()
		source, target, err := v.Recognize(text)
		v.release()
		if err != nil {
			return nil, err
		}
		for side, likeness := range [2]decoder.Likeness{source, target} {
			if best := &rated[d.places[i][side]].likeness; likeness.Evidence > best.Evidence {
				*best = likeness
			}
		}
	}
	slices.SortStableFunc(rated, func(a, b detection) int { return cmp.Compare(b.score(), a.score()) })
	shareConfidence(rated)
	return rated, nil
}

// shareConfidence divides how familiar the likeliest language's words are among all, by their probabilities.
func shareConfidence(rated []detection) {
	odds := func(d detection) float64 { return math.Exp(d.score() - rated[0].score()) }
	total := 0.0
	for _, d := range rated {
		total += odds(d)
	}
	for i, d := range rated {
		rated[i].Confidence = math.Round(100 * rated[0].likeness.Familiarity * odds(d) / total)
	}
}

// sourcesOf finds the language of each text of a job. Under auto it may be one that none of the candidates
// translates from. Such a text stays as it is; but if no text is of use, the job is refused.
func (s *Server) sourcesOf(j *job, candidates []*slot) ([]detection, error) {
	first := candidates[0]
	sources := slices.Repeat([]detection{{Language: first.source, slot: first}}, len(j.texts))
	if len(sources) == 0 || !j.detects() && len(candidates) == 1 {
		return sources, nil
	}
	d := newDetector(s.slots, candidates)
	for i, text := range j.texts {
		rated, err := d.detect(text, j.options)
		if err != nil {
			return nil, err
		}
		if !j.detects() {
			rated = slices.DeleteFunc(rated, func(d detection) bool { return d.slot == nil })
		}
		sources[i] = rated[0]
	}
	target := d.languages[d.place(first.target, nil)].Language
	if !slices.ContainsFunc(sources, func(d detection) bool { return d.slot != nil || d.Language == target }) {
		return nil, s.noSuchPair("the text seems to be in " + sources[0].Language)
	}
	return sources, nil
}
