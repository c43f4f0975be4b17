package align

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// A Link joins a source position and a target position, which count from 0.
type Link struct{ Source, Target uint16 }

// AppendLinks writes links as "0-0 1-2", source first.
func AppendLinks(line []byte, links []Link) []byte {
	for i, l := range links {
		if i > 0 {
			line = append(line, ' ')
		}
		line = strconv.AppendInt(append(strconv.AppendInt(line, int64(l.Source), 10), '-'), int64(l.Target), 10)
	}
	return line
}

// A Reference is the links that a file gives one pair.
type Reference struct{ Sure, Possible []Link }

var linkForm = regexp.MustCompile(`^(\d+)([-?pP])(\d+)$`)

// lengths gives the numbers of words in a pair, or zeros to allow any links.
type lengths func(pair int) (source, target int)

func lengthsIn(c *corpus.Corpus) lengths {
	return func(pair int) (int, int) { return len(c.Source.Sentence(pair)), len(c.Target.Sentence(pair)) }
}

// ReadLinks reads a line of links for each pair of c. A pair that c has emptied gets none.
func ReadLinks(path string, c *corpus.Corpus) ([][]Link, error) {
	links, err := readAll(path, c.Pairs(), lengthsIn(c))
	for i := range links {
		if len(c.Source.Sentence(i)) == 0 {
			links[i] = nil
		}
	}
	return links, err
}

// ReadNumbered reads so many lines of links between things other than words.
func ReadNumbered(path string, pairs int) ([][]Link, error) {
	return readAll(path, pairs, func(int) (int, int) { return 0, 0 })
}

func readAll(path string, pairs int, within lengths) ([][]Link, error) {
	references, err := readReferences(path, pairs, within)
	if err == nil && len(references) < pairs {
		err = fmt.Errorf("%s has %d lines, but there are %d pairs", path, len(references), pairs)
	}
	links := make([][]Link, len(references))
	for i, ref := range references {
		links[i] = sorted(append(ref.Sure, ref.Possible...))
	}
	return links, err
}

// ReadGold reads the links of the first pairs of c: i-j if sure, and i?j or ipj if only possible.
func ReadGold(path string, c *corpus.Corpus) ([]Reference, error) {
	gold, err := readReferences(path, c.Pairs(), lengthsIn(c))
	if err == nil && !slices.ContainsFunc(gold, func(ref Reference) bool { return ref.Sure != nil }) {
		err = fmt.Errorf("%s: it holds no sure links, such as 3-4", path)
	}
	return gold, err
}

func readReferences(path string, pairs int, within lengths) ([]Reference, error) {
	r, err := lines.Open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	var all []Reference
	for line := range r.All() {
		fields := strings.Fields(line)
		if len(all) == pairs {
			if len(fields) > 0 {
				return nil, r.Errorf("links for more than the corpus's %d pairs", pairs)
			}
			continue
		}
		var ref Reference
		sources, targets := within(len(all))
		for _, field := range fields {
			parts := linkForm.FindStringSubmatch(field)
			if parts == nil {
				return nil, r.Errorf("%q is not a link such as 3-4 or 3?4", field)
			}
			s, sourceErr := strconv.ParseUint(parts[1], 10, 16)
			t, targetErr := strconv.ParseUint(parts[3], 10, 16)
			if sourceErr != nil || targetErr != nil || sources > 0 && (int(s) >= sources || int(t) >= targets) {
				return nil, r.Errorf("link %s lies outside its pair of %d and %d tokens; "+
					"positions count from 0, the source's first", field, sources, targets)
			}
			if l := (Link{uint16(s), uint16(t)}); parts[2] != "-" {
				ref.Possible = append(ref.Possible, l)
			} else {
				ref.Sure = append(ref.Sure, l)
			}
		}
		all = append(all, Reference{sorted(ref.Sure), ref.Possible})
	}
	return all, r.Err()
}

func sorted(links []Link) []Link {
	slices.SortFunc(links, func(a, b Link) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Target, b.Target))
	})
	return slices.Compact(links)
}

// Accuracy compares links with gold ones (Och and Ney 2003).
type Accuracy struct{ Pairs, Links, Sure, SureFound, PossibleFound int }

// Score compares the pairs for which gold has any link.
func Score(links [][]Link, gold []Reference) (a Accuracy) {
	for i, ref := range gold {
		if len(ref.Sure)+len(ref.Possible) == 0 {
			continue
		}
		a.Pairs, a.Links, a.Sure = a.Pairs+1, a.Links+len(links[i]), a.Sure+len(ref.Sure)
		for _, l := range links[i] {
			if slices.Contains(ref.Sure, l) {
				a.SureFound, a.PossibleFound = a.SureFound+1, a.PossibleFound+1
			} else if slices.Contains(ref.Possible, l) {
				a.PossibleFound++
			}
		}
	}
	return a
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// Precision is the share of the links that are at least possible.
func (a Accuracy) Precision() float64 { return share(a.PossibleFound, a.Links) }

// Recall is the share of the sure links that were found.
func (a Accuracy) Recall() float64 { return share(a.SureFound, a.Sure) }

// ErrorRate is the AER.
func (a Accuracy) ErrorRate() float64 { return 1 - share(a.SureFound+a.PossibleFound, a.Links+a.Sure) }
