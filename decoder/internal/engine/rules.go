package engine

import (
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/store/rules"
)

// A Source has rules for sentences. Search asks each of its sources once a sentence, and then reads only tables.
type Source interface {
	// Rules returns a table that has at least the source's rules that match a sentence, prepared and ranked.
	Rules(s source.Sentence) Table
}

// A Table is rules that compete with those of other tables, as on one of Moses's decoding paths.
type Table struct {
	*rules.Table
	Limit int   // how many rules of a source side take part; 0 is all
	Part  uint8 // which table's feature scores them
}

// Rules makes a stored table a Source.
func (t Table) Rules(source.Sentence) Table { return t }

// First returns the best rule of a source side, and how many of its rules take part.
func (t *Table) First(n rules.Node) (rule feature.Rule, count int) {
	rule = feature.Rule{Origin: feature.FromTable, Part: t.Part, Table: t.Table}
	count, rule.Number, rule.Record = t.Block(n)
	if t.Limit > 0 {
		count = min(count, t.Limit)
	}
	return rule, count
}

// A Model is what every search over rules reads.
type Model struct {
	*feature.Model
	Sources []Source
	Copies  *rules.Table // as in model.Parts
	// Scale is the size of the weights of probabilities, which tuning leaves arbitrary. Beams are measured in it.
	Scale float64
}

// NewModel returns the view of a model's parts that such a search takes.
func NewModel(p *model.Parts) Model {
	m := Model{Model: p.Scoring(), Copies: p.Copies, Scale: scaleOf(p.Features)}
	for part, table := range p.Tables {
		m.Sources = append(m.Sources, Table{Table: table, Limit: p.TableLimits[part], Part: uint8(part)})
	}
	return m
}

// Grammar is one search's rules for the current sentence.
type Grammar struct {
	Tables []Table
	*feature.Preparer

	sources []Source
	copies  *rules.Table
	copied  [1]uint32
}

// NewGrammar returns scratch for one search.
func (m *Model) NewGrammar() Grammar {
	return Grammar{Preparer: m.NewPreparer(), sources: m.Sources, copies: m.Copies}
}

// Load asks the sources for the rules of a sentence, and forgets those that were made for the last one.
func (g *Grammar) Load(s source.Sentence) {
	g.Reset()
	g.Tables = g.Tables[:0]
	for _, from := range g.sources {
		g.Tables = append(g.Tables, from.Rules(s))
	}
}

// Fallback translates a word that no table does: by its term, or else by a copy.
func (g *Grammar) Fallback(word *source.Word) feature.Rule {
	if word.Term != nil {
		return g.Make(word.Term, feature.FromTerm)
	}
	g.copied[0] = word.Copy
	rule := g.Make(g.copied[:], feature.FromCopy)
	if g.copies == nil {
		return rule
	}
	if count, _, stored := g.copies.Block(g.copies.Root(word.Source)); count > 0 {
		rule.Table = g.copies
		rule.Record.ShareReordering(stored)
	}
	return rule
}
