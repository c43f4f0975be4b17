package fill

import (
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/targum-mt/targum/internal/format/lines"
)

func init() {
	register(format{name: "json", extensions: []string{".json"}, resource: readJSON})
	register(format{name: "arb", extensions: []string{".arb"}, resource: readARB})
}

func readJSON(d *document) (*resource, error) {
	top, editor, err := parseJSON(d)
	if err != nil {
		return nil, err
	}
	interpret(top, d.options.Source)
	return &resource{root: top, editor: editor, exactZero: true}, nil
}

// readARB reads an Application Resource Bundle. Its plurals are ICU's, inside the messages.
func readARB(d *document) (*resource, error) {
	top, editor, err := parseJSON(d)
	if err != nil {
		return nil, err
	}
	r := &resource{root: top, editor: editor}
	var members []*entry
	for _, e := range top.children {
		if e.key == "@@locale" && e.kind == messageEntry && !e.empty() {
			r.language, editor.language = e, e
		}
		if strings.HasPrefix(e.key, "@") || !e.empty() && !forPeople("", e.text) {
			fix(e)
		}
		if last := len(members) - 1; last >= 0 && e.key == "@"+members[last].key {
			members[last].span.To = e.span.To // nothing is to come between a message and its metadata
			continue
		}
		members = append(members, e)
	}
	top.children = members
	return r, nil
}

// A jsonReader makes entries of a document's tokens.
type jsonReader struct {
	*document
	tokens *jsontext.Decoder
	style  jsonStyle

	line, counted int // the line at an offset
}

func parseJSON(d *document) (*entry, *jsonEditor, error) {
	tokens := jsontext.NewDecoder(strings.NewReader(d.content),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) // JavaScript allows both
	r := &jsonReader{document: d, tokens: tokens, line: 1}
	top := new(entry)
	if err := r.readValue(top); err != nil {
		return nil, nil, err
	}
	if top.kind != groupEntry {
		return nil, nil, lines.ErrorAt(d.name, top.line, "it is neither a JSON object nor an array")
	}
	if rest := strings.TrimLeft(d.content[top.value.To:], whiteSpace); rest != "" {
		return nil, nil, lines.ErrorAt(d.name, r.lineAt(len(d.content)-len(rest)), "text follows the end of its JSON")
	}
	top.span = top.value
	return top, newJSONEditor(d, top, r.style), nil
}

const whiteSpace = " \t\r\n"

// lineAt takes offsets in their order.
func (r *jsonReader) lineAt(offset int) int {
	offset = min(max(offset, r.counted), len(r.content))
	r.line += strings.Count(r.content[r.counted:offset], "\n")
	r.counted = offset
	return r.line
}

func (r *jsonReader) next() (jsontext.Token, lines.Span, error) {
	from := int(r.tokens.InputOffset())
	token, err := r.tokens.ReadToken()
	if err != nil {
		return token, lines.Span{}, r.malformed(err)
	}
	to := int(r.tokens.InputOffset())
	raw := strings.TrimLeft(r.content[from:to], whiteSpace+",:")
	r.style.noteEscapes(raw)
	return token, lines.Span{From: to - len(raw), To: to}, nil
}

func (r *jsonReader) malformed(err error) error {
	offset := len(r.content)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = int(syntax.ByteOffset), syntax.Err
	}
	cause := "malformed JSON: " + err.Error()
	switch rest := r.content[min(offset, len(r.content)):]; {
	case lines.Blank(r.content):
		cause = "it is empty"
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		cause = "its JSON is cut short"
	case lastComma.MatchString(rest):
		cause = "malformed JSON: a comma before a closing bracket"
	case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*"):
		cause = "malformed JSON: a comment, which JSON does not allow"
	}
	return lines.ErrorAt(r.name, r.lineAt(offset), cause)
}

var lastComma = regexp.MustCompile(`^,\s*[\]}]`)

func (r *jsonReader) readValue(e *entry) error {
	token, at, err := r.next()
	if err != nil {
		return err
	}
	e.line, e.value, e.raw = r.lineAt(at.From), at, r.at(at)
	switch kind := token.Kind(); kind {
	case '"':
		e.text = token.String()
	case 'n': // null is an empty place
	case '{', '[':
		e.kind, e.list, e.whole = groupEntry, kind == '[', kind == '['
		return r.readMembers(e)
	default:
		e.kind = fixedEntry
	}
	return nil
}

func (r *jsonReader) readMembers(group *entry) error {
	if r.tokens.StackDepth() > maxNesting {
		return r.errTooDeep(group.line)
	}
	for r.tokens.PeekKind() != '}' && r.tokens.PeekKind() != ']' {
		e, err := r.readMember(group)
		if err != nil {
			return err
		}
		group.children = append(group.children, e)
	}
	_, end, err := r.next()
	group.value.To = end.To
	return err
}

func (r *jsonReader) readMember(group *entry) (*entry, error) {
	e := new(entry)
	if group.list {
		err := r.readValue(e)
		e.key, e.span = strconv.Itoa(len(group.children)), e.value
		return e, err
	}
	token, key, err := r.next()
	if err != nil {
		return nil, err
	}
	e.key = token.String()
	if err := r.readValue(e); err != nil {
		return nil, err
	}
	e.span = lines.Span{From: key.From, To: e.value.To}
	if colon := r.content[key.To:e.value.From]; r.style.colon == "" && !strings.Contains(colon, "\n") {
		r.style.colon = colon
	}
	return e, nil
}
