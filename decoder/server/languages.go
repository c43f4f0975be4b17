package server

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/targum-mt/targum/internal/text"
)

// auto asks for the source language to be detected.
const auto = "auto"

// fit says how well a model's language answers the one asked for: 2 exactly, or if any will do; 1 but for its region; or 0.
func fit(have, asked string) int {
	switch {
	case asked == "" || strings.EqualFold(asked, auto) || strings.EqualFold(have, asked):
		return 2
	case text.SameLanguage(have, asked):
		return 1
	}
	return 0
}

// candidates lists the slots that fit a request best. They all have one target language.
func (s *Server) candidates(source, target string) ([]*slot, error) {
	var best []*slot
	closest := 1
	for _, l := range s.slots {
		if closeness := fit(l.source, source) * fit(l.target, target); closeness > closest {
			best, closest = append(best[:0], l), closeness
		} else if closeness == closest {
			best = append(best, l)
		}
	}
	if len(best) > 0 && (target != "" || !slices.ContainsFunc(best, func(l *slot) bool { return l.target != best[0].target })) {
		return best, nil
	}
	var pairs []string
	for _, l := range s.slots {
		pairs = append(pairs, l.source+" to "+l.target)
	}
	return nil, badRequest("choose a source and a target language; this server translates from " + strings.Join(pairs, ", "))
}

// A detection is how much a text looks like the source language of a slot.
type detection struct {
	Confidence float64 `json:"confidence"` // from 0 to 100
	Language   string  `json:"language"`
	slot       *slot
}

// detect rates each source language among slots, the likeliest first.
func detect(sample string, slots []*slot) (rated []detection, err error) {
	for _, l := range slots {
		v := l.acquire()
		like, _, err := v.Recognize(sample)
		if v.release(); err != nil {
			return nil, err
		}
		rated = append(rated, detection{math.Round(100 * like.Familiarity), l.source, l})
	}
	slices.SortStableFunc(rated, func(a, b detection) int { return cmp.Compare(b.Confidence, a.Confidence) })
	seen := map[string]bool{}
	return slices.DeleteFunc(rated, func(d detection) bool {
		defer func() { seen[d.Language] = true }()
		return seen[d.Language]
	}), nil
}

// A tongue is one of the languages that the server knows.
type tongue struct {
	Code     string   `json:"code"`
	Name     string   `json:"name"`
	Targets  []string `json:"targets"`
	isTarget bool
}

func (s *Server) tongues() (all []tongue) {
	find := func(code string) *tongue {
		i := slices.IndexFunc(all, func(t tongue) bool { return t.Code == code })
		if i < 0 {
			i, all = len(all), append(all, tongue{Code: code, Name: code, Targets: []string{}})
			if tag, err := language.Parse(code); err == nil {
				all[i].Name = cmp.Or(display.English.Tags().Name(tag), code)
			}
		}
		return &all[i]
	}
	for _, l := range s.slots {
		source := find(l.source)
		source.Targets = append(source.Targets, l.target)
		find(l.target).isTarget = true
	}
	return all
}
