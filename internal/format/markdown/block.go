package markdown

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/targum-mt/targum/internal/format/inline"
	"github.com/targum-mt/targum/internal/format/lines"
)

// A Block is a paragraph, a heading, a cell of a table or a block of HTML.
type Block struct {
	lines.Span
	Line  int
	Texts []string // fragments of HTML: its own text, then its images' descriptions and its links' titles

	original    string
	node        ast.Node
	definitions parser.Context
	joints      []string // what lies between its lines: a line end, then the prefixes of its containers
	startsLine  bool     // whether what it starts with could start another kind of block
	anchor      string   // of a heading that the page links to

	reading
	wraps [][]float64 // see unwrapped
	// setters put the translation of each of Texts into tokens, and report whether its codes are whole.
	setters []func(translation string) bool
}

// addText has some tokens translated.
func (b *Block) addText(tokens *[]token) {
	if !inline.HasLetters(*tokens) {
		return
	}
	b.Texts = append(b.Texts, inline.HTML(*tokens))
	b.setters = append(b.setters, func(translation string) (ok bool) {
		*tokens, ok = inline.Translated(*tokens, strings.ReplaceAll(translation, "\n", " "))
		return ok
	})
}

var (
	// linkTitle captures a title with its quotes, in the end of an inline link.
	linkTitle = regexp.MustCompile(`(?s)^\]\(\s*(?:<[^>]*>|\S+)\s+` +
		`("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\((?:[^()\\]|\\.)*\))\s*\)$`)
	// tagLabel captures an attribute for people with its quotes.
	tagLabel = regexp.MustCompile(`\s(?i:alt|title)=("[^"]*"|'[^']*')`)

	titleEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
)

// addInsets has the text within codes translated.
func (b *Block) addInsets(tokens []token) {
	for _, t := range tokens {
		c := t.Code
		if t.Type == inline.Text {
			continue
		}
		if c.isImage {
			description := c.description
			c.description, _ = unwrapped(description)
			b.addText(&c.description)
			b.addInsets(description)
		}
		if c.isTag && nameOf(t) != "" && !verbatimTag.MatchString(c.raw) {
			// The last comes first, so that its translation does not move the others.
			for _, at := range slices.Backward(tagLabel.FindAllStringSubmatchIndex(c.raw, -1)) {
				b.addLabel(c, at[2], at[3], html.UnescapeString, html.EscapeString)
			}
		} else if at := linkTitle.FindStringSubmatchIndex(c.raw); at != nil {
			unescape := func(title string) string { return escapePattern.ReplaceAllStringFunc(title, unescaped) }
			b.addLabel(c, at[2], at[3], unescape, titleEscapes.Replace)
		}
	}
}

// addLabel has a quoted part of a code translated.
func (b *Block) addLabel(c *code, from, to int, unescape, escape func(string) string) {
	label := strings.ReplaceAll(unescape(c.raw[from+1:to-1]), "\n", " ")
	if !inline.HasLetters([]token{{Text: label}}) {
		return
	}
	b.Texts = append(b.Texts, html.EscapeString(label))
	b.setters = append(b.setters, func(translation string) bool {
		translation = strings.ReplaceAll(html.UnescapeString(translation), "\n", " ")
		if translation != label {
			c.raw = c.raw[:from] + `"` + b.withPipesEscaped(escape(translation)) + `"` + c.raw[to:]
		}
		return true
	})
}

func (b *Block) isCell() bool { return b.node.Kind() == extast.KindTableCell }

func (b *Block) withPipesEscaped(text string) string {
	if b.isCell() {
		return strings.ReplaceAll(text, "|", `\|`)
	}
	return text
}

// Write returns what replaces the block, given the translations of its Texts. It may be called once.
// If no way to write them parses as it should, that is the block as it was. It is false if they lost a code.
func (b *Block) Write(translations []string) (written string, ok bool) {
	if b.node.Kind() == ast.KindHTMLBlock {
		return b.writeHTML(translations[0]), true
	}
	oldAnchor := slug(b.tokens)
	for i, set := range b.setters {
		if !set(translations[i]) {
			return "", false
		}
	}
	tokens := tidied(expanded(b.tokens))
	if b.anchor != "" && slug(tokens) != oldAnchor {
		tokens = slices.Concat(anchorTokens(b.anchor), tokens)
	}
	for _, s := range styles {
		written, meant := b.write(tokens, s)
		if b.staysOneBlock(written) && signature(read(written, b.definitions).tokens) == signature(meant) {
			return b.withPrefixes(written), true
		}
	}
	return b.original, true
}

var (
	barePipe = regexp.MustCompile(`(?:^|[^\\])\||\\$`)
	// mayStartBlock matches a text with a line that does not plainly go on with a paragraph.
	mayStartBlock = regexp.MustCompile(`(?m)^(?:\PL|$)`)
)

// staysOneBlock reports whether written, in the block's place, is all of a block of its kind.
func (b *Block) staysOneBlock(written string) bool {
	switch {
	case written == "" || b.isCell() && barePipe.MatchString(written):
		return false
	case b.startsLine:
		return !mayStartBlock.MatchString(written) || isOneBlock("", written, ast.KindParagraph)
	case b.node.Kind() == ast.KindHeading:
		return isOneBlock("# ", written, ast.KindHeading)
	}
	return true
}

func isOneBlock(marker, content string, kind ast.NodeKind) bool {
	source := []byte(marker + content + "\n")
	root := blockParser.Parse(text.NewReader(source))
	if root.ChildCount() != 1 || root.FirstChild().Kind() != kind {
		return false
	}
	all := root.FirstChild().Lines()
	return all.Len() == strings.Count(content, "\n")+1 && all.At(all.Len()-1).Stop >= len(source)-len("\n")
}

func (b *Block) withPrefixes(written string) string {
	if len(b.joints) == 0 {
		return strings.ReplaceAll(written, "\n", " ")
	}
	var out strings.Builder
	for i, line := range strings.Split(written, "\n") {
		if i > 0 {
			out.WriteString(b.joints[min(i, len(b.joints))-1])
		}
		out.WriteString(line)
	}
	return out.String()
}

func (b *Block) writeHTML(written string) string {
	if !isOneBlock("", written, ast.KindHTMLBlock) {
		return b.original
	}
	return b.withPrefixes(written)
}
