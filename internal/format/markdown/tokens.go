package markdown

import (
	"html"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/targum-mt/targum/internal/format/inline"
)

type token = inline.Token[*code]

// A code is an inline's markup.
type code struct {
	raw      string
	emphasis string // the HTML element that raw starts or ends, if it is a delimiter
	bare     bool   // whether it is an address that only the spaces around it make a link
	isTag    bool   // whether it is raw HTML

	// A shortcut reference has the full form in raw. It is written as short while its text is its label.
	short, label string

	description []token // of an image, whose raw is what follows it
	isImage     bool
	content     []token // of an HTML element that is not translated, with its tags
}

// A reading is the inlines of one block.
type reading struct {
	tokens []token
	// spellings has the escape of each character that the block never has without one.
	spellings map[rune]string
}

// A reader turns goldmark's tree into tokens. Text is whatever lies between the codes.
type reader struct {
	reading
	source string
	parsed []byte // source as goldmark saw it
	spans  map[ast.Node]text.Segment
	done   int // the end of the last code
	cursor int // the end of the last node
	bare   strings.Builder
}

// read parses the lines of a block, without their containers' prefixes.
func read(source string, definitions parser.Context) reading {
	if !strings.ContainsAny(source, "\\`*_~[<&{$:!?@\n") && !strings.Contains(source, "www.") {
		return reading{tokens: []token{{Text: source}}}
	}
	p := &page{Context: parser.NewContext(), definitions: definitions, spans: map[ast.Node]text.Segment{}}
	parsed := masked(source)
	root := inlineParser.Parse(text.NewReader(parsed), parser.WithContext(p))
	r := reader{source: source, parsed: parsed, spans: p.spans, reading: reading{spellings: map[rune]string{}}}
	for block := root.FirstChild(); block != nil; block = block.NextSibling() {
		r.children(block)
	}
	r.textUntil(len(source))
	for character := range r.spellings {
		if strings.ContainsRune(r.bare.String(), character) {
			delete(r.spellings, character)
		}
	}
	return r.reading
}

func (r *reader) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		span := r.spans[node]
		switch n := node.(type) {
		case *ast.Text:
			r.passText(n)
		case *ast.Emphasis:
			r.emphasis(n, n.Level, [...]string{1: "em", 2: "strong"}[n.Level])
		case *extast.Strikethrough:
			r.strikethrough(n)
		case *ast.Link:
			r.add(inline.Open, n.Pos(), n.Pos()+len("["))
			r.linkText(n, n.Reference)
		case *ast.Image:
			r.image(n)
		case *ast.AutoLink:
			bare := r.source[span.Start] != '<'
			if bare { // the parser also took the character before it
				span.Start = span.Stop - len(n.Label(r.parsed))
			}
			r.add(inline.Object, span.Start, span.Stop).bare = bare
		case *ast.RawHTML:
			r.add(inline.Object, span.Start, span.Stop).isTag = true
		case *kept:
			r.add(n.kind, span.Start, span.Stop)
		default:
			r.add(inline.Object, span.Start, span.Stop)
		}
	}
}

// add takes the text before a code, and the code.
func (r *reader) add(kind inline.TokenType, from, to int) *code {
	from = min(max(from, r.done), len(r.source))
	to = min(max(from, to), len(r.source))
	r.textUntil(from)
	c := &code{raw: r.source[from:to]}
	r.tokens = append(r.tokens, token{Type: kind, Code: c})
	r.done, r.cursor = to, to
	return c
}

func (r *reader) passText(n *ast.Text) {
	// What is left of a run of delimiters has the run's start, even if that closed an emphasis.
	r.cursor = min(max(r.cursor, n.Segment.Start)+n.Segment.Len(), len(r.source))
	if !n.HardLineBreak() && !n.SoftLineBreak() {
		return
	}
	start := r.cursor
	end := start + strings.IndexByte(r.source[start:], '\n') + 1
	if n.HardLineBreak() {
		r.add(inline.Break, len(strings.TrimRight(r.source[:start], " ")), end)
	} else if endsLine(r.source[:start], r.source[end:]) {
		r.add(inline.Break, end-1, end)
	}
}

var (
	// ownLine matches a line that is no part of a sentence, such as a template tag, an alert or a row.
	ownLine = regexp.MustCompile(`^(?:\{[{%:#.].*\}|\[![\w-]+\].*|(?::::|!!!|\?\?\?|\$\$|\||=== ).*|<.*>|` +
		`\[?!\[.*[)\]])\s*$`)
	startsItem   = regexp.MustCompile(`^(?:[-*+:]|\d+[.)])\s`)
	endsSentence = regexp.MustCompile(`(?:\pL{4}|[^\pL\s.])[.!?。！？][)"”*_]*\s*$`)
)

// endsLine reports whether a soft line break does more than wrap a sentence.
func endsLine(before, after string) bool {
	line := before[strings.LastIndexByte(before, '\n')+1:]
	next, _, _ := strings.Cut(after, "\n")
	return ownLine.MatchString(line) || ownLine.MatchString(next) || startsItem.MatchString(next) ||
		!unicode.IsLower(firstRune(next)) && endsSentence.MatchString(line[max(0, len(line)-32):])
}

func (r *reader) nextDelimiter() int {
	return r.cursor + max(0, strings.IndexAny(r.source[r.cursor:], "*_~"))
}

func (r *reader) emphasis(n ast.Node, width int, element string) {
	at := r.nextDelimiter()
	r.add(inline.Open, at, at+width).emphasis = element
	r.children(n)
	at = r.nextDelimiter()
	r.add(inline.Close, at, at+width).emphasis = element
}

func (r *reader) strikethrough(n ast.Node) {
	width := 1
	if strings.HasPrefix(r.source[r.nextDelimiter():], "~~") {
		width = 2
	}
	r.emphasis(n, width, "del")
}

// linkText reads a link or an image from after its opening bracket.
func (r *reader) linkText(n ast.Node, reference *ast.ReferenceLink) *code {
	r.children(n)
	end := r.add(inline.Close, r.spans[n].Start, r.spans[n].Stop)
	if reference != nil && reference.Type != ast.ReferenceLinkFull {
		end.short, end.label = end.raw, strings.ReplaceAll(string(reference.Value), "\n", " ")
		end.raw = "][" + end.label + "]"
	}
	return end
}

func (r *reader) image(n *ast.Image) {
	r.add(inline.Open, n.Pos(), n.Pos()+len("!["))
	opener := len(r.tokens) - 1
	image := r.linkText(n, n.Reference)
	image.isImage = true
	image.description = append(image.description, r.tokens[opener+1:len(r.tokens)-1]...)
	r.tokens = append(r.tokens[:opener], token{Type: inline.Object, Code: image})
}

var escapePattern = regexp.MustCompile(`\\[[:punct:]]|&(?:[A-Za-z]\w{1,31}|#\d{1,7}|#[xX][[:xdigit:]]{1,6});`)

// unescaped returns what an escape stands for, or itself if it is no entity.
func unescaped(escape string) string {
	if escape[0] == '\\' {
		return escape[1:]
	}
	plain := html.UnescapeString(escape)
	if len(plain) > 1 && strings.HasSuffix(plain, ";") { // HTML alone reads &copy in &copyright;
		return escape
	}
	return plain
}

// gluedAddress matches those that goldmark leaves as text, such as one after a quotation mark. GitHub links them.
var gluedAddress = regexp.MustCompile(`\b(?:https?|ftp)://\w(?:[^\s<]*[^\s<>"'.,:;!?*_~)\]])?`)

// textUntil adds what lies between codes, up to an offset.
func (r *reader) textUntil(end int) {
	raw, done := r.source[r.done:end], 0
	r.done = end
	if strings.Contains(raw, "://") {
		for _, at := range gluedAddress.FindAllStringIndex(raw, -1) {
			r.text(raw[done:at[0]])
			r.tokens = append(r.tokens, token{Type: inline.Object, Code: &code{raw: raw[at[0]:at[1]]}})
			done = at[1]
		}
	}
	r.text(raw[done:])
}

// text adds text as a reader sees it, but with a line feed for each soft line break.
func (r *reader) text(raw string) {
	var plain strings.Builder
	flush := func() {
		if plain.Len() > 0 {
			r.tokens = append(r.tokens, token{Text: plain.String()})
		}
		plain.Reset()
	}
	addBare := func(text string) {
		plain.WriteString(text)
		r.bare.WriteString(text)
	}
	done := 0
	for _, at := range escapePattern.FindAllStringIndex(raw, -1) {
		addBare(raw[done:at[0]])
		escape := raw[at[0]:at[1]]
		done = at[1]
		character, size := utf8.DecodeRuneInString(unescaped(escape))
		if character <= ' ' || size < len(unescaped(escape)) {
			flush()
			r.tokens = append(r.tokens, token{Type: inline.Object, Code: &code{raw: escape}})
			continue
		}
		plain.WriteRune(character)
		r.spellings[character] = escape
	}
	addBare(raw[done:])
	flush()
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}
