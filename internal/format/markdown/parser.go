// Package markdown finds the text of a Markdown document, and writes translations that parse as the original did.
package markdown

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/targum-mt/targum/internal/format/inline"
)

// Blocks and their inlines are parsed apart, so that a translation is checked just as its original was read.
var (
	blockParser = parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithBlockParsers(util.Prioritized(extension.NewFootnoteBlockParser(), 999)),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
	)
	inlineParser = parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
		parser.WithInlineParsers(
			util.Prioritized(measured{extensionParser{}}, 0),
			util.Prioritized(measured{parser.NewCodeSpanParser()}, 1),
			util.Prioritized(measured{parser.NewLinkParser()}, 2),
			util.Prioritized(measured{parser.NewAutoLinkParser()}, 3),
			util.Prioritized(measured{parser.NewRawHTMLParser()}, 4),
			util.Prioritized(parser.NewEmphasisParser(), 5),
			util.Prioritized(extension.NewStrikethroughParser(), 6),
			util.Prioritized(measured{extension.NewLinkifyParser( // as generous as GitHub's
				extension.WithLinkifyURLRegexp(regexp.MustCompile(`^(?:https?|ftp)://\w(?:[^\s<]*[^\s<"'])?`)),
				extension.WithLinkifyWWWRegexp(regexp.MustCompile(`^www\.\w(?:[^\s<]*[^\s<"'])?`)),
			)}, 7),
		),
	)
)

// A page is the context in which a block's inlines are parsed.
type page struct {
	parser.Context
	definitions parser.Context
	spans       map[ast.Node]text.Segment // of each inline; for a link, from its closing bracket
}

func (p *page) Reference(label string) (parser.Reference, bool) {
	return p.definitions.Reference(label)
}

// measured notes where a parser's nodes lie, which goldmark does not.
type measured struct{ parser.InlineParser }

func (m measured) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	_, before := block.Position()
	node := m.InlineParser.Parse(parent, block, context)
	if p, ok := context.(*page); ok && node != nil {
		_, after := block.Position()
		p.spans[node] = text.NewSegment(before.Start, after.Start)
	}
	return node
}

func (m measured) CloseBlock(parent ast.Node, block text.Reader, context parser.Context) {
	if closer, ok := m.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, context)
	}
}

// A kept node is syntax that GitHub or a site generator adds to CommonMark.
type kept struct {
	ast.String
	kind inline.TokenType
}

// lookahead is how many bytes such syntax may take within a block.
const lookahead = 2048

var (
	// fixedSyntax matches what must stay at the start of its line: an alert, an admonition, a table of contents.
	fixedSyntax = regexp.MustCompile(`^(?:\[![\w-]+\][-+]?(?:\s|$)|\[TOC\]$|` +
		`:{3,}[ \t]*(?:[\w-]+|\{[^{}\n]*\})?|(?:!!!|\?\?\?\+?) [\w-]+)`)
	taskSyntax = regexp.MustCompile(`^\[[ xX]\][ \t]`)
	// attributeSyntax matches an identifier or classes, which apply to what they follow.
	attributeSyntax = regexp.MustCompile(`^\{ ?[#.:][^{}\n]*\}`)
	// objectSyntax matches template tags, maths, footnote marks and wiki links.
	objectSyntax = regexp.MustCompile(`^(?s:\{\{.*?\}\}+|\{%.*?%\}|\$\$[^\x60]+?\$\$|\$\x60[^\x60]+\x60\$|` +
		`\$[^\s$\x60](?:[^$\x60]*[^\s$\x60\\])?\$\B|\\\([^\x60]*?\\\)|\\\[\s[^\x60]*?\s\\\]|` +
		`\[\^[^\s\[\]]+\]|\[\[[^\[\]\n\x60*]+\]\])`)
)

type extensionParser struct{}

func (extensionParser) Trigger() []byte { return []byte(`[{$\:!?`) }

func (extensionParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	_, position := block.Position()
	source, at := block.Source(), position.Start
	rest := source[at:min(at+lookahead, len(source))]
	var fixed []byte
	switch {
	case at == 0 && taskSyntax.Match(rest):
		fixed = taskSyntax.Find(rest)
	case rest[0] == '{' && bytes.IndexByte(rest, '}') < 0:
		return nil
	case rest[0] == '{':
		fixed = attributeSyntax.Find(rest)
	case at == 0 || source[at-1] == '\n':
		fixed = bytes.TrimSuffix(fixedSyntax.Find(rest), []byte("\n"))
	}
	if len(fixed) > 0 {
		block.Advance(len(fixed))
		return &kept{kind: inline.Break}
	}
	length := len(objectSyntax.Find(rest))
	startsLink := rest[0] == '[' && length < len(rest) && rest[length] == '(' && rest[1] == '['
	if length == 0 || startsLink {
		return nil
	}
	block.Advance(length)
	if bytes.HasPrefix(rest, []byte("[^")) {
		return &kept{kind: inline.Attachment}
	}
	return &kept{kind: inline.Object}
}

// templatedAddress matches a link's address with template tags, which are replaced before Markdown is parsed.
var templatedAddress = regexp.MustCompile(`\]\([^\s()\[{]*(?:\{[{%][^\n{}]*%?\}\}?[^\s()\[{]*)+`)

// masked returns source with those addresses made into plain ones of the same length.
func masked(source string) []byte {
	return templatedAddress.ReplaceAllFunc([]byte(source), func(address []byte) []byte {
		return append([]byte("]("), bytes.Repeat([]byte("x"), len(address)-len("]("))...)
	})
}
