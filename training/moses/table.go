package moses

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/internal/text/markup"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/internal/score"
)

// A tableReader reads all the tables of a model, which share their words and their reordering scores.
type tableReader struct {
	*Config
	source       *vocab.Builder              // unescaped, so that " in the input finds the rules of both its spellings
	target       *vocab.Builder              // as the files spell them, because a language model tells " from &quot;
	orientations map[uint64]rules.Reordering // by reorderingKey
	copies       map[string]rules.Reordering // by the unescaped word
	log          progress.Log
}

// readTables returns the rules of each table but the glue grammar.
func (t *tableReader) readTables() (tables [][]rules.Group, err error) {
	if t.reordering != "" {
		if err := readFile(t.reordering, t.log, eachRow(t.addOrientations, t.kind.SourceOnly)); err != nil {
			return nil, err
		}
	}
	for _, file := range t.tables {
		if file.glue {
			if err := readFile(file.path, t.log, eachRow(checkGlue, false)); err != nil {
				return nil, err
			}
			continue
		}
		r := ruleReader{tableReader: t, scores: file.scores, groupOf: map[string]int{}}
		if err := readFile(file.path, t.log, eachRow(r.addRule, false)); err != nil {
			return nil, err
		}
		tables = append(tables, r.groups)
	}
	return tables, nil
}

// A row is the words of each field of a line: source, target, scores, links and counts.
type row [5][]string

// eachRow reads a table. The rows of one that is sourceOnly have no target field.
func eachRow(add func(*row) error, sourceOnly bool) func(*lines.Reader) error {
	return func(r *lines.Reader) error {
		var fields row
		rows := 0
		for line := range r.All() {
			if strings.TrimSpace(line) == "" {
				continue
			}
			if sourceOnly {
				line = strings.Replace(line, "|||", "||| - |||", 1)
			}
			for i := range fields {
				var field string
				field, line, _ = strings.Cut(line, strings.TrimSpace(separator))
				fields[i] = text.AppendFields(fields[i][:0], field)
			}
			if len(fields[0]) == 0 || len(fields[1]) == 0 || len(fields[2]) == 0 {
				return r.Errorf("expected source ||| target ||| scores, none of them empty")
			}
			if err := add(&fields); err != nil {
				return r.Errorf("%w", err)
			}
			rows++
		}
		if r.Err() == nil && rows == 0 {
			return fmt.Errorf("%s: the table is empty", r.Name)
		}
		return r.Err()
	}
}

func (t *tableReader) reorderingKey(r *row) uint64 {
	if t.kind.SourceOnly {
		return xxhash.Sum64String(strings.Join(r[0], " "))
	}
	return xxhash.Sum64String(strings.Join(r[0], " ") + separator + strings.Join(r[1], " "))
}

func (t *tableReader) addOrientations(r *row) error {
	var given, scores rules.Reordering
	columns := t.kind.Columns()
	err := parseScores(given[:len(columns)], r[2])
	for k, column := range columns {
		scores[column] = given[k]
	}
	t.kind.Tie(scores[:])
	t.orientations[t.reorderingKey(r)] = scores
	t.noteCopy(r, scores)
	return err
}

// A ruleReader gathers the rules of one table by their source sides.
type ruleReader struct {
	*tableReader
	scores  int
	groups  []rules.Group
	groupOf map[string]int
}

func (t *ruleReader) addRule(r *row) (err error) {
	if t.hierarchical {
		if err := stripLabels(r); err != nil {
			return err
		}
	} else if slices.Contains(r[0], gapName) {
		return errors.New("this rule has a gap, which needs [search-algorithm] 3")
	}
	if len(r[0]) > t.maxPhrase {
		return nil // Moses would never look it up
	}
	if len(r[0]) > model.MaxPhrase {
		return fmt.Errorf("more than %d source words; lower [max-phrase-length] to leave them out", model.MaxPhrase)
	}
	if len(r[1]) > rules.MaxLength || len(r[3]) > rules.MaxLength {
		return fmt.Errorf("more than %d target words or links", rules.MaxLength)
	}
	rule := rules.Rule{
		Target:     t.ids(t.target, r[1], asWritten),
		Scores:     make([]float32, t.scores),
		Reordering: t.orientations[t.reorderingKey(r)],
	}
	if err := parseScores(rule.Scores, r[2]); err != nil {
		return err
	}
	rule.Links, err = parseLinks(r)
	if err != nil {
		return err
	}
	group := t.group(r)
	if t.hierarchical {
		err = tieGaps(group.Source, &rule)
	}
	group.Rules = append(group.Rules, rule)
	return err
}

// group finds or starts the group of a row's source side.
func (t *ruleReader) group(r *row) *rules.Group {
	source := markup.UnescapeMoses(strings.Join(r[0], " "))
	if at, found := t.groupOf[source]; found {
		return &t.groups[at]
	}
	g := rules.Group{Source: t.ids(t.source, r[0], markup.UnescapeMoses)}
	if len(r[4]) > 1 {
		count, _ := strconv.ParseFloat(r[4][1], 32) // only passed on to export
		g.Count = float32(count)
	}
	t.groupOf[strings.Clone(source)] = len(t.groups)
	t.groups = append(t.groups, g)
	return &t.groups[len(t.groups)-1]
}

// ids gives rules.SourceGap for a gap on either side.
func (t *tableReader) ids(words *vocab.Builder, names []string, respell func(string) string) []uint32 {
	ids := make([]uint32, len(names))
	for i, name := range names {
		if t.hierarchical && name == gapName {
			ids[i] = rules.SourceGap
		} else {
			ids[i] = words.Add(respell(name))
		}
	}
	return ids
}

func asWritten(word string) string { return word }

func parseScores(logs []float32, fields []string) error {
	if len(fields) != len(logs) {
		return fmt.Errorf("expected %d scores, but found %d", len(logs), len(fields))
	}
	for i, field := range fields {
		p, err := strconv.ParseFloat(field, 64)
		if err != nil || !(p >= 0 && p <= math.MaxFloat32) {
			return fmt.Errorf("%q is not a probability", field)
		}
		logs[i] = float32(max(math.Log(p), score.LogFloor))
	}
	return nil
}

func parseLinks(r *row) (rules.Links, error) {
	links := make([]byte, 0, 2*len(r[3]))
	for _, link := range r[3] {
		source, target, _ := strings.Cut(link, "-")
		for side, field := range [...]string{source, target} {
			position, err := strconv.Atoi(field)
			if err != nil || position < 0 || position >= len(r[side]) {
				return "", fmt.Errorf("%q is not a link within this pair", link)
			}
			links = append(links, byte(position))
		}
	}
	return rules.Links(links), nil
}
