package server

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/targum-mt/targum/internal/text/langtag"
)

// auto asks for the source language to be detected.
const auto = "auto"

func isOpen(asked string) bool { return asked == "" || strings.EqualFold(asked, auto) }

// fit says how well a model's language answers the one asked for. Another script does not.
func fit(asked, have string) langtag.Closeness {
	if isOpen(asked) {
		return langtag.Identical
	}
	if closeness := langtag.Compare(asked, have); closeness.SameWriting() {
		return closeness
	}
	return langtag.Unrelated
}

// sourceFit is fit, except that a source which names no script may be in any: DeepL's clients say ZH for both.
func sourceFit(asked, have string) langtag.Closeness {
	if closeness := fit(asked, have); closeness != langtag.Unrelated || !langtag.IsBare(asked) {
		return closeness
	}
	if langtag.Compare(asked, have) == langtag.OtherScript {
		return langtag.OtherRegion // the least that still fits
	}
	return langtag.Unrelated
}

// candidates lists the slots that can answer a request, the closest first. Only an open source has several.
func (s *Server) candidates(source, target string) ([]*slot, error) {
	type candidate struct {
		slot           *slot
		source, target langtag.Closeness
	}
	var fitting []candidate
	for _, l := range s.slots {
		c := candidate{l, sourceFit(source, l.source), fit(target, l.target)}
		if c.source != langtag.Unrelated && c.target != langtag.Unrelated {
			fitting = append(fitting, c)
		}
	}
	slices.SortStableFunc(fitting, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.target, a.target), cmp.Compare(b.source, a.source))
	})
	var best []*slot
	for _, c := range fitting {
		if isOpen(target) && c.source == fitting[0].source && c.slot.target != fitting[0].slot.target {
			return nil, s.noSuchPair("choose a source and a target language")
		}
		if best == nil || isOpen(source) {
			best = append(best, c.slot)
		}
	}
	if best == nil {
		return nil, s.noSuchPair("choose a source and a target language")
	}
	return best, nil
}

func (s *Server) noSuchPair(cause string) error {
	var pairs []string
	for _, l := range s.slots {
		pairs = append(pairs, l.source+" to "+l.target)
	}
	return badRequest(cause + "; this server translates from " + strings.Join(pairs, ", "))
}

// A loadedLanguage is the source or the target of some model.
type loadedLanguage struct {
	Code     string   `json:"code"`
	Name     string   `json:"name"`
	Targets  []string `json:"targets"`
	isTarget bool
}

func (s *Server) languages() (all []loadedLanguage) {
	find := func(code string) *loadedLanguage {
		i := slices.IndexFunc(all, func(l loadedLanguage) bool { return l.Code == code })
		if i < 0 {
			i, all = len(all), append(all, loadedLanguage{Code: code, Name: languageName(code), Targets: []string{}})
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

func languageName(code string) string {
	tag, err := language.Parse(code)
	if err != nil {
		return code
	}
	return cmp.Or(display.English.Tags().Name(tag), code)
}
