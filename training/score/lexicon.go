package score

import (
	"github.com/targum-mt/targum/internal/progress"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/training/align"
	"github.com/targum-mt/targum/training/corpus"
)

// lexicalWeights returns lex(source|target) and lex(target|source): the product, over
// words, of their mean probability given the words that they link to.
func lexicalWeights(d *align.Dictionary, source, target []uint32, links rules.Links) (inverse, direct float64) {
	type mean struct{ sum, n float64 }
	var ofSource, ofTarget [MaxPhrase]mean
	for ; len(links) > 0; links = links[2:] {
		s, t := links[0], links[1]
		e := d.Entry(source[s], target[t])
		ofSource[s] = mean{ofSource[s].sum + e.GivenTarget, ofSource[s].n + 1}
		ofTarget[t] = mean{ofTarget[t].sum + e.GivenSource, ofTarget[t].n + 1}
	}
	inverse, direct = 1, 1
	for s, m := range ofSource[:len(source)] {
		if m.n == 0 {
			m = mean{d.Entry(source[s], align.NoWord).GivenTarget, 1}
		}
		inverse *= m.sum / m.n
	}
	for t, m := range ofTarget[:len(target)] {
		if m.n == 0 {
			m = mean{d.Entry(align.NoWord, target[t]).GivenSource, 1}
		}
		direct *= m.sum / m.n
	}
	return inverse, direct
}

// Words makes the table of a noisy channel: each rule is a source word and a
// target word, and its one score is p(source | target). It is not yet ranked.
func Words(c *corpus.Corpus, links [][]align.Link, log progress.Log) (*rules.Table, error) {
	stage := log.Start("words", 0)
	defer stage.Close()
	groups, items := make([]rules.Group, len(c.Source.Words)), newItems(c)
	for _, e := range align.NewDictionary(c, links).Entries() {
		if g := &groups[e.Source]; items.source[e.Source] == items.target[e.Target] {
			g.Source, g.Count = []uint32{e.Source}, g.Count+float32(e.Links)
			g.Rules = append(g.Rules, rules.Rule{Target: []uint32{e.Target}, Scores: []float32{logOf(e.GivenTarget)}, Links: "\x00\x00"})
		}
	}
	builder := rules.NewBuilder(len(groups))
	for _, g := range groups {
		if g.Rules != nil {
			builder.Add(g)
		}
	}
	table, err := builder.Table()
	if err == nil {
		stage.Done("%d word pairs", table.Len())
	}
	return table, err
}
