package score

import (
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/training/internal/align"
	"github.com/targum-mt/targum/training/internal/extract"
)

// A mean is of a word's probabilities given the words that it links to.
type mean struct{ sum, n float64 }

// lexicalWeights returns lex(source|target) and lex(target|source): the products of the words' means.
// means is scratch, with a zero element for each symbol.
func lexicalWeights(
	d *align.Dictionary, source, target []uint32, links rules.Links, means []mean,
) (inverse, direct float64) {
	// A word's links can lie outside a rule whose nodes were not paired by them.
	const stray = 1e-7
	ofSource, ofTarget := means[:len(source)], means[len(source):]
	for ; len(links) > 0; links = links[2:] {
		s, t := links[0], links[1]
		e := d.Entry(source[s], target[t])
		ofSource[s] = mean{ofSource[s].sum + e.GivenTarget, ofSource[s].n + 1}
		ofTarget[t] = mean{ofTarget[t].sum + e.GivenSource, ofTarget[t].n + 1}
	}
	inverse, direct = 1, 1
	for s, word := range source {
		if m := ofSource[s]; m.n > 0 {
			inverse *= m.sum / m.n
		} else if word != rules.SourceGap {
			inverse *= max(d.Entry(word, align.NoWord).GivenTarget, stray)
		}
	}
	for t, word := range target {
		if m := ofTarget[t]; m.n > 0 {
			direct *= m.sum / m.n
		} else if rules.IsWord(word) {
			direct *= max(d.Entry(align.NoWord, word).GivenSource, stray)
		}
	}
	return inverse, direct
}

// Words makes the table of a noisy channel: each rule is a source word and a
// target word, and its one score is p(source | target). It is not yet ranked.
func Words(b *extract.Bitext, log progress.Log) (*rules.Table, error) {
	stage := log.Start("words", 0)
	defer stage.Close()
	groups, items := make([]rules.Group, len(b.Source.Words)), newItems(b.Corpus)
	for _, e := range align.NewDictionary(b.Corpus, b.Links).Entries() {
		g := &groups[e.Source]
		if items.source[e.Source] == items.target[e.Target] {
			g.Source = []uint32{e.Source}
			g.Count += float32(e.Links)
			g.Rules = append(g.Rules, rules.Rule{
				Target: []uint32{e.Target},
				Scores: []float32{logOf(e.GivenTarget)},
				Links:  "\x00\x00",
			})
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
