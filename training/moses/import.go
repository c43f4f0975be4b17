package moses

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/phrase"
	"github.com/targum-mt/targum/internal/lines"
	"github.com/targum-mt/targum/internal/progress"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/corpus"
	"github.com/targum-mt/targum/training/score"
)

// Import reads the model that a moses.ini describes. See Config.Import.
func Import(ini string, languages corpus.Languages, out io.Writer) (decoder.Parts, error) {
	c, err := ReadConfig(ini)
	if err != nil {
		return decoder.Parts{}, err
	}
	return c.Import(languages, out)
}

// Import reads the tables and the language model, and rounds nothing. The
// model takes tokenised text, without Moses's escapes. Progress goes to out, if not nil.
func (c *Config) Import(languages corpus.Languages, out io.Writer) (model decoder.Parts, err error) {
	log := progress.Log{Out: out}
	for _, note := range c.notes {
		log.Printf("%s", note)
	}
	model.Settings = decoder.Settings{
		Source: languages.Source, Target: languages.Target, Tokenized: true, Weights: c.weights,
		DistortionLimit: c.distortionLimit, TableLimit: c.tableLimit, Reordering: c.kind,
	}
	if c.hierarchical {
		model.Kind, model.MaxSpan, model.DistortionLimit, model.Labels = decoder.Hiero, c.maxSpan, 0, vocab.New(nil)
	}
	if model.DistortionLimit == phrase.NoLimit {
		log.Printf("no distortion limit: sentences of up to %d words are searched whole, and longer ones in pieces", phrase.MaxDistortion)
	}
	t := tableReader{
		Config: c, source: vocab.NewBuilder(),
		groupOf: map[string]int{}, reordering: map[uint64]rules.Reordering{},
	}
	if err := readFile(c.lm, log, func(r *lines.Reader) error {
		model.LM, t.target, err = readLM(r, c.lmOrder)
		return err
	}); err != nil {
		return model, err
	}
	if c.reordering != "" {
		if err := readFile(c.reordering, log, t.eachRow(t.addReordering, c.kind.SourceOnly)); err != nil {
			return model, err
		}
	}
	if c.hierarchical {
		if err := readFile(c.glue, log, t.eachRow(checkGlue, false)); err != nil {
			return model, err
		}
	}
	if err := readFile(c.table, log, t.eachRow(t.addRule, false)); err != nil {
		return model, err
	}
	model.SourceWords, model.TargetWords = plainLexicon(t.source.Words), plainLexicon(unescapeAll(t.target.Words))
	search, builder := model.Search(), rules.NewBuilder(len(t.source.Words))
	search.Prepare(t.groups)
	for _, g := range t.groups {
		builder.Add(g)
	}
	model.Rules, err = builder.Table()
	return model, err
}

// readLM reads the n-grams of up to order words, and keeps the file's spellings.
func readLM(r *lines.Reader, order int) (*lm.Model, *vocab.Builder, error) {
	grams, words, err := lm.ReadARPA(r, asWritten)
	if err != nil {
		return nil, nil, err
	}
	model, err := lm.Build(grams[:min(order, len(grams))], lm.Exact)
	return model, words, err
}

func plainLexicon(words []string) decoder.Lexicon {
	return decoder.Lexicon{Vocab: vocab.New(words), Styles: make([]text.Style, len(words))}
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
	if len(r[0]) > phrase.MaxPhrase {
		return fmt.Errorf("more than %d source words; lower [max-phrase-length] to leave them out", phrase.MaxPhrase)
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
