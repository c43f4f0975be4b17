package decoder

import "unicode/utf8"

// A Report is a translation as the command line and the server give it in JSON.
type Report struct {
	Text      string               `json:"text"`
	Score     float32              `json:"score"`
	Features  map[string][]float32 `json:"features"`
	Unknown   []string             `json:"unknown"`
	Alignment struct {
		Phrases   []ReportLink   `json:"phrases"`
		Words     []ReportLink   `json:"words"`
		Attention []ReportWeight `json:"attention,omitempty"`
	} `json:"alignment"`
	Derivation []ReportRule `json:"derivation,omitempty"`
	Tree       string       `json:"tree,omitempty"`
	Hypergraph *Hypergraph  `json:"hypergraph,omitempty"`
	NBest      []Report     `json:"nbest,omitempty"`
}

// A ReportLink is a Link in code points, because JSON strings have no bytes.
type ReportLink struct {
	Source [2]int32 `json:"source"`
	Target [2]int32 `json:"target"`
}

// A ReportWeight is a Weighted.
type ReportWeight struct {
	ReportLink
	Weight float32 `json:"weight"`
}

// A ReportRule is an Application, with those in its gaps.
type ReportRule struct {
	Rule string `json:"rule"`
	ReportLink
	Children []ReportRule `json:"children,omitempty"`
}

// NewReport describes the first translation of source, and withList all of
// them. They must have Features and an Alignment.
func (m *Model) NewReport(source string, list []Translation, withList bool) Report {
	inSource := codePoints(source)
	best := m.report(source, inSource, list[0])
	if withList {
		entries := []Report{best}
		for _, t := range list[1:] {
			entries = append(entries, m.report(source, inSource, t))
		}
		best.NBest = entries
	}
	return best
}

func (m *Model) report(source string, inSource []int32, t Translation) Report {
	inTarget := codePoints(t.Text)
	place := func(l Link) ReportLink {
		return ReportLink{
			Source: [2]int32{inSource[l.Source.Start], inSource[l.Source.End]},
			Target: [2]int32{inTarget[l.Target.Start], inTarget[l.Target.End]},
		}
	}
	placeAll := func(links []Link) []ReportLink {
		placed := make([]ReportLink, len(links))
		for i, l := range links {
			placed[i] = place(l)
		}
		return placed
	}
	r := Report{
		Text: t.Text, Score: float32(t.Score), Features: m.NameFeatures(t.Features), Unknown: []string{},
		Tree: t.Tree, Hypergraph: t.Hypergraph,
	}
	r.Alignment.Phrases, r.Alignment.Words = placeAll(t.Alignment.Phrases), placeAll(t.Alignment.Words)
	for _, w := range t.Alignment.Attention {
		r.Alignment.Attention = append(r.Alignment.Attention, ReportWeight{place(w.Link), w.Weight})
	}
	r.Derivation, _ = nest(t.Alignment.Derivation, 0, place)
	for _, span := range t.Alignment.Unknown {
		r.Unknown = append(r.Unknown, source[span.Start:span.End])
	}
	return r
}

// nest makes trees of the first applications that have at least some depth, and returns the rest.
func nest(rest []Application, depth int, place func(Link) ReportLink) (trees []ReportRule, _ []Application) {
	for len(rest) > 0 && rest[0].Depth == depth {
		r := ReportRule{Rule: rest[0].Rule, ReportLink: place(rest[0].Link)}
		r.Children, rest = nest(rest[1:], depth+1, place)
		trees = append(trees, r)
	}
	return trees, rest
}

// codePoints gives, for each byte offset into text, the number of code points before it.
func codePoints(text string) []int32 {
	counts := make([]int32, len(text)+1)
	for i := range len(text) {
		counts[i+1] = counts[i]
		if utf8.RuneStart(text[i]) {
			counts[i+1]++
		}
	}
	return counts
}
