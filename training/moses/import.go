package moses

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/internal/corpus"
	"github.com/targum-mt/targum/training/internal/score"
)

// Import reads the model that a moses.ini describes. See Config.Import.
func Import(ini string, languages corpus.Languages, out io.Writer) (*decoder.Model, error) {
	c, err := ReadConfig(ini)
	if err != nil {
		return nil, err
	}
	return c.Import(languages, out)
}

// Import reads the tables and the language model, and rounds nothing. The
// model takes tokenised text, without Moses's escapes. Progress goes to out, if not nil.
func (c *Config) Import(languages corpus.Languages, out io.Writer) (*decoder.Model, error) {
	parts, err := c.read(languages, progress.Log{Out: out})
	if err != nil {
		return nil, err
	}
	file, err := parts.File()
	if err != nil {
		return nil, err
	}
	return decoder.Load(file)
}

func (c *Config) read(languages corpus.Languages, log progress.Log) (parts model.Parts, err error) {
	for _, note := range c.notes {
		log.Printf("%s", note)
	}
	parts.Settings = model.Settings{
		Source: languages.Source, Target: languages.Target, Tokenized: true, Features: c.features,
		DistortionLimit: c.distortionLimit, TableLimits: []int{c.tableLimit}, Reordering: c.kind,
	}
	if c.hierarchical {
		parts.Kind, parts.MaxSpan, parts.DistortionLimit, parts.Labels = model.Hiero, c.maxSpan, 0, vocab.New(nil)
	}
	if parts.DistortionLimit == model.NoLimit {
		log.Printf("no distortion limit: sentences of up to %d words are searched whole, and longer ones in pieces", model.MaxDistortion)
	}
	t := tableReader{
		Config: c, source: vocab.NewBuilder(),
		groupOf: map[string]int{}, reordering: map[uint64]rules.Reordering{},
	}
	parts.LMs = make([]feature.LM, 1)
	if err := readFile(c.lm, log, func(r *lines.Reader) error {
		parts.LMs[0].Model, t.target, err = readLM(r, c.lmOrder)
		return err
	}); err != nil {
		return parts, err
	}
	if c.reordering != "" {
		if err := readFile(c.reordering, log, t.eachRow(t.addReordering, c.kind.SourceOnly)); err != nil {
			return parts, err
		}
	}
	if c.hierarchical {
		if err := readFile(c.glue, log, t.eachRow(checkGlue, false)); err != nil {
			return parts, err
		}
	}
	if err := readFile(c.table, log, t.eachRow(t.addRule, false)); err != nil {
		return parts, err
	}
	parts.SourceWords, parts.TargetWords = plainLexicon(t.source.Words), plainLexicon(unescapeAll(t.target.Words))
	err = parts.AddTable(t.groups)
	return parts, err
}

// readLM reads the n-grams of up to order words, and keeps the file's spellings.
func readLM(r *lines.Reader, order int) (*lm.Model, *vocab.Builder, error) {
	grams, words, err := lm.ReadARPA(r, asWritten)
	if err != nil {
		return nil, nil, err
	}
	parts, err := lm.Build(grams[:min(order, len(grams))], lm.Exact)
	return parts, words, err
}

func plainLexicon(words []string) model.Lexicon {
	return model.Lexicon{Vocab: vocab.New(words), Styles: make([]text.Style, len(words))}
}

func readFile(path string, log progress.Log, read func(*lines.Reader) error) error {
	r, err := lines.Open(path)
	if err != nil {
		return err
	}
	defer r.Close()
	stage := log.Start("read", 0)
	defer stage.Close()
	if err := read(r); err != nil {
		return err
	}
	stage.Done("%s: %d lines", path, r.Number)
	return nil
}

type tableReader struct {
	*Config
	source     *vocab.Builder // unescaped, so that " in the input finds the rules of both its spellings
	target     *vocab.Builder // as the files spell them, because the language model tells " from &quot;
	groups     []rules.Group
	groupOf    map[string]int
	reordering map[uint64]rules.Reordering // by reorderingKey
}

// A row is the words of each field of a line.
type row [5][]string

func (t *tableReader) eachRow(add func(*row) error, sourceOnly bool) func(*lines.Reader) error {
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
				field, line, _ = strings.Cut(line, strings.TrimSpace(Separator))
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
	return xxhash.Sum64String(strings.Join(r[0], " ") + Separator + strings.Join(r[1], " "))
}

func (t *tableReader) addReordering(r *row) error {
	var given, scores rules.Reordering
	columns := t.kind.Columns()
	err := parseScores(given[:len(columns)], r[2])
	for k, column := range columns {
		scores[column] = given[k]
	}
	t.kind.Tie(scores[:])
	t.reordering[t.reorderingKey(r)] = scores
	return err
}

func (t *tableReader) addRule(r *row) (err error) {
	if t.hierarchical {
		if err := stripLabels(r); err != nil {
			return err
		}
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
		Reordering: t.reordering[t.reorderingKey(r)],
	}
	if err := parseScores(rule.Scores, r[2]); err != nil {
		return err
	}
	if rule.Links, err = parseLinks(r); err != nil {
		return err
	}
	source := unescape(strings.Join(r[0], " "))
	i, ok := t.groupOf[source]
	if !ok {
		g := rules.Group{Source: t.ids(t.source, r[0], unescape)}
		if len(r[4]) > 1 {
			count, _ := strconv.ParseFloat(r[4][1], 32) // only passed on to export
			g.Count = float32(count)
		}
		i, t.groups = len(t.groups), append(t.groups, g)
		t.groupOf[strings.Clone(source)] = i
	}
	if t.hierarchical {
		err = tieGaps(t.groups[i].Source, &rule)
	}
	t.groups[i].Rules = append(t.groups[i].Rules, rule)
	return err
}

// ids gives rules.SourceGap for a gap on either side.
func (t *tableReader) ids(words *vocab.Builder, names []string, respell func(string) string) []uint32 {
	ids := make([]uint32, len(names))
	for i, name := range names {
		if ids[i] = rules.SourceGap; name != gapName || !t.hierarchical {
			ids[i] = words.Add(respell(name))
		}
	}
	return ids
}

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
