package decoder_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/training"
)

// A markedText is random text with a record of its pairs of marks, which are all different.
type markedText struct {
	random *rand.Rand
	words  []string
	unused [][2]string
	pairs  []markPair
}

type markPair struct {
	marks  [2]string
	parent int // or -1
}

var pairsByFormat = map[decoder.Format][][2]string{
	decoder.Text: {
		{"**", "**"}, {"~~", "~~"}, {"<0>", "</0>"}, {"<b>", "</b>"}, {"[u]", "[/u]"}, {"\u2068", "\u2069"},
		{"\u202B", "\u202C"}, {`<a href="%s">`, "</a>"}, {"{n, plural, one {#} other {", "}}"},
	},
	decoder.HTML: {
		{"<b>", "</b>"}, {"<i>", "</i><sup>7</sup>"}, {"<ruby>", "<rt>x</rt></ruby>"}, {`<a href="%s">`, "</a>"},
		{"<u>", "<wbr></u>"},
	},
}

func (m *markedText) write(parent int) string {
	var parts []string
	for range 1 + m.random.IntN(4) {
		switch roll := m.random.IntN(8); {
		case roll < 3 && len(m.unused) > 0:
			marks := m.unused[0]
			m.unused, m.pairs = m.unused[1:], append(m.pairs, markPair{marks, parent})
			parts = append(parts, marks[0]+m.write(len(m.pairs)-1)+marks[1])
		case roll == 3 && parent < 0:
			parts = append(parts, "%d")
		default:
			at := m.random.IntN(len(m.words) - 3)
			parts = append(parts, m.words[at:at+1+m.random.IntN(3)]...)
		}
	}
	return strings.Join(parts, " ")
}

var someText = regexp.MustCompile(`[^\s\p{Cf}]`)

// fault says what a translation has done to the pairs, if anything.
func (m *markedText) fault(got string) string {
	spans := make([]decoder.Span, len(m.pairs))
	for i, p := range m.pairs {
		opener, closer := p.marks[0], p.marks[1]
		times := strings.Count(opener+" "+closer, opener)
		if strings.Count(got, opener) != times || strings.Count(got, closer) != times {
			return opener + " is not there once"
		}
		s := decoder.Span{Start: strings.Index(got, opener) + len(opener), End: strings.LastIndex(got, closer)}
		if s.End < s.Start || !someText.MatchString(got[s.Start:s.End]) {
			return opener + " is around nothing"
		}
		if p.parent >= 0 && (s.Start < spans[p.parent].Start || s.End > spans[p.parent].End) {
			return opener + " left its parent"
		}
		spans[i] = s
	}
	return ""
}

func TestEveryPairOfMarksComesOutAroundText(t *testing.T) {
	words := regexp.MustCompile(`\pL{2,}`).FindAllString(strings.Join(must(lines.ReadAll(sample+".en")), " "), -1)
	verbs := regexp.MustCompile(`%[sd]`)
	for _, kind := range []training.Kind{
		training.Phrase, training.Hiero, training.TreeToString, training.TreeToTree, training.Hybrid, training.Neural,
	} {
		model := trainWithItems(t, kind)
		for seed := range uint64(100) {
			o := decoder.Options{Format: []decoder.Format{decoder.Text, decoder.HTML}[seed%2]}
			m := markedText{random: rand.New(rand.NewPCG(seed, 4)), words: words}
			m.unused = slices.Clone(pairsByFormat[o.Format])
			m.random.Shuffle(len(m.unused), func(i, j int) { m.unused[i], m.unused[j] = m.unused[j], m.unused[i] })
			source := m.write(-1)
			got := best(model, parse(kind, source), o).Text
			fault := m.fault(got)
			if !slices.Equal(verbs.FindAllString(got, -1), verbs.FindAllString(source, -1)) {
				fault = "printf verbs changed"
			}
			if fault != "" {
				t.Errorf("%v: %s\n%q\n%q", kind, fault, source, got)
			}
		}
	}
}

func TestMarksKeepAlignmentsAndLists(t *testing.T) {
	model := openSample(t)
	const source = "## My **house** ![dog](a.png) {n, plural, other {my car}}."
	list := must(model.TranslateWith(source, decoder.Options{NBest: 5, Alignment: true, Features: true}))
	var links []string
	for _, l := range list[0].Alignment.Words {
		from, to := source[l.Source.Start:l.Source.End], list[0].Text[l.Target.Start:l.Target.End]
		links = append(links, fmt.Sprint(from, "→", to))
	}
	for _, want := range []string{"house→casa", "dog→perro", "car→coche"} {
		if !slices.Contains(links, want) {
			t.Errorf("%q lacks %s", links, want)
		}
	}
	seen := map[string]bool{}
	for i, got := range list {
		unordered := i > 0 && got.Score > list[i-1].Score
		if seen[got.Text] || unordered || math.Abs(weightedSum(model, got)-got.Score) > 1e-3 {
			t.Errorf("translation %d is %q, at %v", i, got.Text, got.Score)
		}
		seen[got.Text] = true
	}
	if len(list) < 2 {
		t.Errorf("%d translations", len(list))
	}
}

func TestMarkedLinesExplainThemselves(t *testing.T) {
	got := best(openSample(t), "- My **house**\n- My dog", decoder.Options{Hypergraph: true, Explanation: true})
	if got.Text != "- Mi **casa**\n- Mi perro" || !strings.Contains(got.Explanation, "perro") {
		t.Errorf("%q\n%s", got.Text, got.Explanation)
	}
	graph := got.Hypergraph
	scores := slices.Repeat([]float64{math.Inf(-1)}, graph.Nodes)
	for _, edge := range graph.Edges {
		score := float64(edge.Score)
		for _, tail := range edge.Tails {
			score += scores[tail]
		}
		scores[edge.Head] = max(scores[edge.Head], score)
	}
	if goal := scores[graph.Nodes-1]; math.Abs(goal-got.Score) > 1e-3 || len(graph.Tokens) != 4 {
		t.Errorf("the graph of %q scores %v, not %v", graph.Tokens, goal, got.Score)
	}
}

func TestMemoryComesBeforeMarks(t *testing.T) {
	o := decoder.Options{Memory: decoder.NewMemory(terms("My **car**.", "¡El **mío**!"))}
	if got := best(openSample(t), "My **car**.", o).Text; got != "¡El **mío**!" {
		t.Error(got)
	}
}
