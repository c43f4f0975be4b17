package extract

import (
	"slices"

	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/store/rules"
)

// TreeOptions say which rules to take from trees. The zero value is the default.
type TreeOptions struct {
	// Composed is the most minimal rules that one rule joins; DefaultComposed if 0.
	Composed int
	// NoSPMT leaves out the rules that are there to hold a phrase pair.
	NoSPMT bool
	// AttachHigh gives an unlinked target word only to the highest rule that it touches, not also to the lower ones.
	AttachHigh bool
}

// The default and the limit of TreeOptions.Composed.
const (
	DefaultComposed = 4
	MaxComposed     = 8
)

// maxSide is the most symbols on a side of a rule.
const maxSide = 64

// Trees is the Grammar of tree fragments (Galley et al. 2004, 2006). The nodes with Partners
// are the frontier. A minimal rule reaches from one of them down to the next ones, which are its gaps,
// and a composed rule goes on through some. With target trees, a target is a fragment too.
type Trees struct {
	*Bitext
	TreeOptions
	sentence       Sentence
	pairs          []Pair
	seen           ruleSet
	source, target []uint32

	pair  int
	found []Found[Fragment]
}

// A Fragment is a node of a source tree, the nodes below it that are gaps, and its target span.
type Fragment struct {
	root   uint16
	gaps   [rules.MaxGaps]uint16 // 0 after the last
	target Span
}

func spanOf(n *tree.Node) Span { return Span{uint8(n.Start), uint8(n.End)} }

// AppendRules implements Grammar.
func (g *Trees) AppendRules(found []Found[Fragment], pair int) []Found[Fragment] {
	source, target := g.words(pair)
	g.sentence.Load(len(source), len(target), g.Links[pair])
	g.seen.reset()
	g.pair, g.found = pair, found
	for root, partner := range g.Partners[pair] {
		if !partner.empty() {
			g.compose(Fragment{root: uint16(root), target: partner}, 0, int32(root+1), g.Composed-1)
		}
	}
	if !g.NoSPMT {
		g.pairs = g.sentence.AppendPairs(g.pairs[:0], MaxPhrase)
		for _, p := range g.pairs {
			g.cover(p)
		}
	}
	return g.found
}

// compose decides, for each frontier node from at on, whether it is a gap or more of the rule.
func (g *Trees) compose(f Fragment, gaps int, at int32, more int) {
	nodes, partners := g.Source.Trees[g.pair], g.Partners[g.pair]
	for at < nodes[f.root].Next && partners[at].empty() {
		at++
	}
	if at == nodes[f.root].Next {
		g.attach(f)
		return
	}
	if more > 0 {
		g.compose(f, gaps, at+1, more-1)
	}
	if gaps < rules.MaxGaps {
		f.gaps[gaps] = uint16(at)
		g.compose(f, gaps+1, nodes[at].Next, more)
	}
}

// cover adds the least rule that has a phrase pair among its words (SPMT model 1; Marcu et al. 2006).
func (g *Trees) cover(p Pair) {
	nodes, partners := g.Source.Trees[g.pair], g.Partners[g.pair]
	if g.AttachHigh && p.Target != g.sentence.Core(p.Source) {
		return
	}
	root := -1
	for i := range nodes {
		if span := spanOf(&nodes[i]); span == p.Source {
			g.add(Fragment{root: uint16(i), target: p.Target})
			return
		} else if span.covers(p.Source) && !partners[i].empty() {
			root = i
		}
	}
	if root < 0 || p.Target != g.sentence.Core(p.Source) {
		return
	}
	f, gaps := Fragment{root: uint16(root), target: partners[root]}, 0
	for at := int32(root + 1); at < nodes[root].Next; at++ {
		if !partners[at].empty() && !spanOf(&nodes[at]).meets(p.Source) {
			if gaps == rules.MaxGaps {
				return
			}
			f.gaps[gaps], gaps, at = uint16(at), gaps+1, nodes[at].Next-1
		}
	}
	g.attach(f)
}

// attach adds a rule, and its variants with the unlinked target words around it.
func (g *Trees) attach(f Fragment) {
	const reach = 2
	g.add(f)
	if g.AttachHigh || g.Target.Trees != nil {
		return
	}
	var buffer [(reach + 1) * (reach + 2) / 2]Pair
	for _, p := range g.sentence.appendWidened(buffer[:0], Span{}, f.target, f.target.len()+reach)[1:] {
		f.target = p.Target
		g.add(f)
	}
}

func (g *Trees) add(f Fragment) {
	source, target := g.Spell(g.pair, f)
	if max(len(source), len(target)) > maxSide {
		return
	}
	// The brackets within a target only serve to print it, so they do not tell rules apart.
	hash := mix(hashSeed, target[0])
	for _, symbol := range target[1:] {
		if rules.IsWord(symbol) || rules.IsGap(symbol) {
			hash = mix(hash, symbol)
		}
	}
	if rule := (Found[Fragment]{Source: hashOf(source), Target: hash, Shape: f}); g.seen.add(rule.Source, rule.Target) {
		g.found = append(g.found, rule)
	}
}

func (f *Fragment) gapNodes() []uint16 {
	if n := slices.Index(f.gaps[:], 0); n >= 0 {
		return f.gaps[:n]
	}
	return f.gaps[:]
}

// Cut implements Grammar.
func (g *Trees) Cut(pair int, f Fragment) Cut {
	nodes := g.Source.Trees[pair]
	c := Cut{Pair: Pair{spanOf(&nodes[f.root]), f.target}}
	for _, gap := range f.gapNodes() {
		c.with(Pair{spanOf(&nodes[gap]), g.Partners[pair][gap]})
	}
	return c
}

// Spell implements Grammar.
func (g *Trees) Spell(pair int, f Fragment) (source, target []uint32) {
	nodes := g.Source.Trees[pair]
	gaps := f.gapNodes()
	words := len(g.Source.Words)
	c := g.Cut(pair, f)
	source, target = g.words(pair)
	g.source = g.source[:0]
	for at, depth := int32(f.root), nodes[f.root].Depth; at < nodes[f.root].Next; {
		n := &nodes[at]
		for ; depth > n.Depth; depth-- {
			g.source = append(g.source, rules.SourceClose)
		}
		switch {
		case len(gaps) == 0 || int32(gaps[0]) >= n.Next:
			g.source = append(g.source, source[n.Start:n.End]...)
			at = n.Next
		case int32(gaps[0]) == at:
			g.source = append(g.source, rules.SourceLabelled(words, n.Label))
			at = n.Next
			gaps = gaps[1:]
		default:
			g.source = append(g.source, rules.SourceOpen(words, n.Label))
			at++
			depth++
		}
	}
	if g.Target.Trees == nil {
		g.target = c.AppendTarget(g.target[:0], target)
		return g.source, g.target
	}
	nodes = g.Target.Trees[pair]
	top := slices.IndexFunc(nodes, func(n tree.Node) bool { return spanOf(&n) == c.Target })
	label := uint32(0)
	if top >= 0 {
		label = nodes[top].Label
	}
	g.target = append(g.target[:0], rules.Open(label))
	switch {
	case top < 0:
		g.appendBracketed(&c, target, nodes, 0, int32(len(nodes)))
	case c.Arity == 1 && c.Gaps[0].Target == c.Target:
		g.target = append(g.target, rules.Gap(0, nodes[top].Label))
	case nodes[top].Next == int32(top+1):
		g.target = append(g.target, target[c.Target.Start])
	default:
		g.appendBracketed(&c, target, nodes, int32(top+1), nodes[top].Next)
	}
	g.target = append(g.target, rules.Close)
	return g.source, g.target
}

// appendBracketed spells the sibling nodes from at up to end, as far as they lie within a cut's target.
func (g *Trees) appendBracketed(c *Cut, words []uint32, nodes tree.Tree, at, end int32) {
	for ; at < end; at = nodes[at].Next {
		n, span := &nodes[at], spanOf(&nodes[at])
		shown := c.Target.covers(span) && n.Label&tree.Partial == 0
		if k := c.gapAt(span.Start); k >= 0 && c.Gaps[k].Target == span {
			g.target = append(g.target, rules.Gap(k, n.Label))
			continue
		}
		if shown {
			g.target = append(g.target, rules.Open(n.Label))
		}
		if shown && n.Next == at+1 {
			g.target = append(g.target, words[n.Start])
		} else if span.meets(c.Target) {
			g.appendBracketed(c, words, nodes, at+1, n.Next)
		}
		if shown {
			g.target = append(g.target, rules.Close)
		}
	}
}
