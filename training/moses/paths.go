package moses

import (
	"fmt"
	"math"
	"slices"

	"github.com/targum-mt/targum/internal/model"
)

// followPaths keeps the tables that lie on a decoding path, and finds the glue grammar among them.
func (c *Config) followPaths(paths []decodingPath) error {
	order, err := c.tablesOn(paths)
	if err != nil {
		return err
	}
	if c.hierarchical {
		if err := c.findGlue(order); err != nil {
			return err
		}
	}
	var used []table
	for number, t := range c.tables {
		if slices.Contains(order, number) {
			used = append(used, t)
		} else {
			c.notef("%s is on no path of [mapping], so Moses never looks it up: it is left out", t.name)
		}
	}
	c.tables = used
	return nil
}

// tablesOn returns the number of each path's table.
func (c *Config) tablesOn(paths []decodingPath) (order []int, err error) {
	if paths == nil {
		return c.usualOrder()
	}
	for _, path := range paths {
		for _, s := range path {
			if s.generation {
				return nil, s.errorf("[mapping]: Targum lacks generation steps")
			}
			if s.table >= len(c.tables) {
				return nil, s.errorf("[mapping]: there is no table %d; they are numbered from 0", s.table)
			}
		}
		if len(path) > 1 {
			return nil, path[1].errorf(
				"[mapping]: Targum lacks several tables on one path, as %s and %s are; it takes 0 T 0, 1 T 1 and so on",
				c.tables[path[0].table].name, c.tables[path[1].table].name)
		}
		order = append(order, path[0].table)
	}
	return order, nil
}

// usualOrder stands in for a [mapping] that is left out, if the tables can be meant in only one way.
func (c *Config) usualOrder() ([]int, error) {
	order := []int{0}
	if c.hierarchical {
		order = []int{0, 1}
	}
	if len(c.tables) > len(order) {
		extra := c.tables[len(order)]
		return nil, extra.errorf("%s needs a [mapping] that gives each table a path: 0 T 0, 1 T 1", extra.name)
	}
	return order[:min(len(order), len(c.tables))], nil
}

// findGlue takes for the glue grammar the table of the last path with the widest span, because glue
// must cover a whole sentence. The other paths must agree on their span.
func (c *Config) findGlue(order []int) error {
	if len(order) < 2 || len(c.spans) < len(order)-1 {
		return fmt.Errorf("%s: a hierarchical model needs a glue grammar, and a [max-chart-span] for each path", c.ini)
	}
	spans := slices.Repeat([]int{math.MaxInt}, len(order))
	copy(spans, c.spans)
	glue := 0
	for path, span := range spans {
		if span >= spans[glue] {
			glue = path
		}
	}
	t := &c.tables[order[glue]]
	t.glue = true
	if t.scores != 1 {
		return t.errorf("%s has the widest [max-chart-span], so it must be the glue grammar, with one score", t.name)
	}
	spans = slices.Delete(spans, glue, glue+1)
	c.maxSpan = slices.Max(spans)
	if slices.Min(spans) != c.maxSpan {
		return fmt.Errorf("%s: Targum lacks a different [max-chart-span] for each table of rules: %v", c.ini, spans)
	}
	if c.maxSpan > model.MaxWords {
		return fmt.Errorf("%s: [max-chart-span] is %d, but must be at most %d", c.ini, c.maxSpan, model.MaxWords)
	}
	return nil
}
