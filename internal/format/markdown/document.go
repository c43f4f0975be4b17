package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/targum-mt/targum/internal/format/lines"
)

// Blocks returns the blocks with text to translate, in a file's content from an offset on.
func Blocks(name, content string, from int) ([]*Block, error) {
	source := withLineFeeds(content, from)
	if err := checkNesting(name, source); err != nil {
		return nil, err
	}
	definitions := parser.NewContext()
	root := blockParser.Parse(text.NewReader(source), parser.WithContext(definitions))
	anchors, regions := newAnchors(content), regions{content: content, unclosed: map[string]bool{}}
	var blocks []*Block
	line, counted := 1, 0
	for _, node := range leaves(root) {
		b := &Block{node: node, definitions: definitions}
		joined := b.join(content)
		line += strings.Count(content[counted:b.From], "\n")
		b.Line, counted = line, b.From
		switch {
		case regions.cover(b.Span):
			continue
		case node.Kind() == ast.KindHTMLBlock:
			b.Texts = []string{joined}
		default:
			if err := checkParagraph(name, line, joined); err != nil {
				return nil, err
			}
			b.readInlines(joined, anchors)
		}
		if len(b.Texts) > 0 {
			blocks = append(blocks, b)
		}
	}
	return blocks, nil
}

// withLineFeeds returns content for goldmark: blank up to an offset, and with no line ended by a lone return.
func withLineFeeds(content string, from int) []byte {
	source := []byte(content)
	for i, c := range source {
		if i < from || c == '\r' && !strings.HasPrefix(content[i:], "\r\n") {
			source[i] = '\n'
		}
	}
	return source
}

// leaves returns the blocks that may hold text, in the file's order.
func leaves(root ast.Node) (found []ast.Node) {
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		if entering && holdsText(node) && node.Lines().Len() > 0 {
			found = append(found, node)
		}
		return ast.WalkContinue, nil
	})
	slices.SortStableFunc(found, func(a, b ast.Node) int { return a.Lines().At(0).Start - b.Lines().At(0).Start })
	return found
}

func holdsText(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.Paragraph, *ast.TextBlock, *ast.Heading, *extast.TableCell:
		return true
	case *ast.HTMLBlock: // the other types are scripts, comments and the like
		return n.HTMLBlockType >= ast.HTMLBlockType6
	}
	return false
}

// join finds where the block lies, and returns its lines without their containers' prefixes.
func (b *Block) join(content string) string {
	segments := b.node.Lines()
	texts := make([]string, segments.Len())
	for i := range texts {
		segment := segments.At(i)
		texts[i] = strings.TrimRight(content[segment.Start:segment.Stop], "\r\n")
		if i == len(texts)-1 {
			texts[i] = strings.TrimRight(texts[i], " \t")
		}
		if i == 0 {
			b.From = segment.Start
		} else {
			b.joints = append(b.joints, content[b.To:segment.Start])
		}
		b.To = segment.Start + len(texts[i])
	}
	b.original = b.Of(content)
	before := strings.TrimRight(content[:b.From], " \t")
	b.startsLine = !strings.HasSuffix(before, "#") && !strings.HasSuffix(before, "|")
	return strings.Join(texts, "\n")
}

func (b *Block) readInlines(source string, a anchors) {
	b.reading = read(source, b.definitions)
	b.tokens, b.wraps = unwrapped(b.tokens)
	if b.node.Kind() == ast.KindHeading {
		b.anchor = a.next(b.tokens)
	}
	b.tokens = withTagsPaired(b.tokens)
	b.addText(&b.tokens)
	b.addInsets(b.tokens)
}

// regions finds maths and code that go on over several blocks, as CommonMark sees them.
type regions struct {
	content  string
	end      int             // of the latest
	unclosed map[string]bool // closers that the rest of the content lacks
}

var regionStart = regexp.MustCompile(`(?m)^(?:(\$\$)\s*$|\{%-?\s*(highlight)\b|\{\{[<%]\s*(highlight|mermaid)\b)`)

// cover reports whether a block, which comes after those asked about before, is part of a region.
func (r *regions) cover(block lines.Span) bool {
	if block.From < r.end {
		return true
	}
	source := block.Of(r.content)
	if !strings.HasPrefix(source, "$$") && !strings.HasPrefix(source, "{") {
		return false
	}
	match := regionStart.FindStringSubmatch(source)
	if match == nil || !strings.HasPrefix(source, match[0]) {
		return false
	}
	closer := "$$"
	if match[2] != "" {
		closer = "end" + match[2]
	} else if match[3] != "" {
		closer = "/" + match[3]
	}
	if r.unclosed[closer] {
		return false
	}
	start := block.From + len(match[0])
	length := strings.Index(r.content[start:], closer)
	if length < 0 {
		r.unclosed[closer] = true
		return false
	}
	r.end = start + length + len(closer)
	// Text may follow maths in its paragraph. The inline parser then keeps the maths.
	return closer != "$$" || r.end >= block.To
}
