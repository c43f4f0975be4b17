package metric

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
)

// A Set is one translation of each sentence.
type Set struct {
	Texts []string
	// Keys name the sentences by document and segment. Plain lines have none.
	Keys []string
}

var (
	sgmlStart = regexp.MustCompile(`(?is)^\s*(<[?!][^>]*>\s*)*<(mteval|tstset|refset|srcset)\b`)
	sgmlTag   = regexp.MustCompile(`(?is)<(tstset|refset|srcset|doc)\b([^>]*)>|` +
		`<seg\b([^>]*?)(?:/>|>(.*?)(</seg\s*>|<seg\b|$))`)
	sgmlValue = regexp.MustCompile(`(?i)([a-z]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))`)
)

func attribute(tag, name string) string {
	for _, m := range sgmlValue.FindAllStringSubmatch(tag, -1) {
		if strings.EqualFold(m[1], name) {
			return m[2] + m[3] + m[4]
		}
	}
	return ""
}

// ReadSets takes a file's lines as they are, unless they are mteval's SGML or XML. That has a set for each system
// or reference.
func ReadSets(name string, lines []string) (sets []Set, err error) {
	if !sgmlStart.MatchString(strings.Join(lines[:min(len(lines), 20)], "\n")) {
		return []Set{{Texts: lines}}, nil
	}
	text, seen := strings.Join(lines, "\n"), map[[2]string]bool{}
	var systems []string
	var setName, system, document string
	for _, at := range sgmlTag.FindAllStringSubmatchIndex(text, -1) {
		group := func(i int) string { return text[max(at[2*i], 0):max(at[2*i+1], 0)] }
		fault := func(cause string) error {
			return fmt.Errorf("%s:%d: %s", name, 1+strings.Count(text[:at[0]], "\n"), cause)
		}
		switch key := document + " " + attribute(group(3), "id"); {
		case strings.EqualFold(group(1), "doc"):
			document, system = attribute(group(2), "docid"), cmp.Or(attribute(group(2), "sysid"), setName)
		case group(1) != "":
			setName = cmp.Or(attribute(group(2), "refid"), attribute(group(2), "sysid"))
		case at[2*5] >= 0 && !strings.HasPrefix(group(5), "</"):
			return nil, fault("this segment is never closed")
		case seen[[2]string{system, key}]:
			return nil, fault(fmt.Sprintf("segment %q comes twice; each needs an id of its own", key))
		default:
			if !slices.Contains(systems, system) {
				systems = append(systems, system)
				sets = append(sets, Set{})
			}
			s := &sets[slices.Index(systems, system)]
			s.Keys = append(s.Keys, key)
			s.Texts = append(s.Texts, html.UnescapeString(strings.Join(strings.Fields(group(4)), " ")))
			seen[[2]string{system, key}] = true
		}
	}
	if sets == nil {
		return nil, fmt.Errorf("%s: it holds no <seg>", name)
	}
	return sets, nil
}

// InOrderOf returns the texts of s for the sentences of another set: by their keys if both have those, or else as
// they come.
func (s Set) InOrderOf(other Set) ([]string, error) {
	if len(s.Texts) != len(other.Texts) {
		return nil, fmt.Errorf("has %d lines, but there are %d translations", len(s.Texts), len(other.Texts))
	}
	if s.Keys == nil || other.Keys == nil {
		return s.Texts, nil
	}
	places, texts := map[string]int{}, make([]string, len(s.Texts))
	for i, key := range s.Keys {
		places[key] = i
	}
	for i, key := range other.Keys {
		at, ok := places[key]
		if !ok {
			return nil, fmt.Errorf("lacks the segment %q", key)
		}
		texts[i] = s.Texts[at]
	}
	return texts, nil
}
