package fill

import (
	"slices"

	"github.com/targum-mt/targum/internal/text/plural"
)

// countOf returns the number that the count of a segment's text stands for, or -1.
func (s segment) countOf(text int) int {
	if s.counts == nil {
		return -1
	}
	return s.counts[text]
}

// translateCounted translates each text that has a count with that number in its place, so that the words agree with
// it. One whose placeholder cannot be put back is translated again as it is.
func (d *document) translateCounted(texts []string, counts []int, translate func([]string) ([]string, error)) (
	[]string, error,
) {
	sent := slices.Clone(texts)
	counted := map[int]plural.Counted{}
	for i, text := range texts {
		if counts[i] < 0 || d.options.Remembers != nil && d.options.Remembers(text) {
			continue
		}
		if c, ok := plural.Insert(text, counts[i]); ok {
			sent[i], counted[i] = c.Text, c
		}
	}
	translations, err := translate(sent)
	if err != nil {
		return nil, err
	}
	var failed []int
	var again []string
	for i, text := range texts {
		c, ok := counted[i]
		if !ok {
			continue
		}
		if translations[i], ok = c.Restore(translations[i]); !ok {
			failed, again = append(failed, i), append(again, text)
		}
	}
	if failed == nil {
		return translations, nil
	}
	retried, err := translate(again)
	if err != nil {
		return nil, err
	}
	for j, i := range failed {
		translations[i] = retried[j]
	}
	return translations, nil
}
