// Package langtag says how well one language tag answers to another, for corpora and requests alike.
package langtag

import (
	"strings"

	"golang.org/x/text/language"
)

// A Closeness says how well a tag answers to the one that is wanted. More is better.
type Closeness int

// The degrees of closeness.
const (
	Unrelated   Closeness = iota // also zh-Hans for zh-Hant
	OtherRegion                  // pt-BR for pt-PT
	OtherScript                  // zh-TW for zh, or zh for zh-TW: only one names a script, and not the usual one
	Broader                      // en for en-US, or en-US for en
	Equivalent                   // eng or EN for en, no for nb, he for iw
	Identical
)

// SameWriting says whether two tags this close name one language in one script.
func (c Closeness) SameWriting() bool { return c != Unrelated && c != OtherScript }

// Compare rates have as an answer to want. A name that is no tag answers only to itself, in any case.
func Compare(want, have string) Closeness {
	if want == have {
		return Identical
	}
	if strings.EqualFold(want, have) {
		return Equivalent
	}
	a, okA := Parse(want)
	b, okB := Parse(have)
	baseA, _, _ := a.Raw()
	baseB, _, _ := b.Raw()
	if !okA || !okB || baseA != baseB {
		return Unrelated
	}
	scriptA, _ := a.Script()
	scriptB, _ := b.Script()
	bare := isBare(a) || isBare(b)
	switch {
	case a == b:
		return Equivalent
	case bare && scriptA == scriptB:
		return Broader
	case bare:
		return OtherScript
	case scriptA == scriptB:
		return OtherRegion
	}
	return Unrelated
}

// IsBare says whether a name is the tag of a language, with no script or region.
func IsBare(name string) bool {
	tag, ok := Parse(name)
	return ok && isBare(tag)
}

func isBare(tag language.Tag) bool {
	base, _, _ := tag.Raw()
	return tag.String() == base.String()
}

// canonical replaces old codes, and gives a group's main language the group's code: nb is no, and cmn is zh.
const canonical = language.Default | language.Macro

// longest bounds the time that a name takes to parse. RFC 5646 asks for room for 35 characters.
const longest = 100

// Parse reads a BCP 47 tag or a POSIX locale name, such as sr_RS@latin.
func Parse(name string) (language.Tag, bool) {
	if len(name) > longest {
		return language.Und, false
	}
	name, modifier, _ := strings.Cut(strings.TrimSpace(name), "@")
	tag, err := canonical.Parse(name)
	if err == nil && modifier == "latin" {
		tag, err = canonical.Compose(tag, language.MustParseScript("Latn"))
	}
	return tag, err == nil
}
