package gettext

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/targum-mt/targum/internal/format/lines"
)

// PODeclaration finds the charset among the strings of the header entry.
var PODeclaration = regexp.MustCompile(
	`(?m)^msgid\s*""\s*msgstr\s*(?:"(?:[^"\\]|\\.)*"\s*)*"(?:[^"\\]|\\.)*?charset=([\w.:-]+)`)

const bareReturns = "its lines end in a bare carriage return; save it with LF or CRLF line ends"

// An Entry is a message, and where its parts lie in the text.
type Entry struct {
	Message
	Line     int
	Flags    []string
	FlagsAt  int        // just after the "#," of its flags, or 0 if it has none
	BodyAt   int        // where a line of flags belongs
	MsgstrAt lines.Span // from the first msgstr to the last one's closing quote
}

// A poParser gathers lines into entries.
type poParser struct {
	name         string
	line, offset int
	use          func(*Entry) error

	entry   Entry
	keyword string          // the last one read
	value   strings.Builder // its strings so far
}

// ParsePO calls use on each entry in order. An obsolete one has only that mark and its line.
func ParsePO(t lines.Text, use func(*Entry) error) error {
	p := poParser{name: t.Name, use: use, entry: Entry{BodyAt: -1}}
	input := &lines.Allowance{R: t}
	r := bufio.NewReader(input)
	for {
		if p.keyword == "" || p.entry.Line == p.line {
			input.Left = lines.MaxEntry
		}
		line, err := r.ReadString('\n')
		if input.Spent() {
			return p.tooLong()
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if line == "" {
			return p.endEntry()
		}
		p.line++
		if err := p.addLine(line); err != nil {
			return err
		}
		p.offset += len(line)
	}
}

func (p *poParser) fail(cause string) error { return lines.ErrorAt(p.name, p.line, cause) }

// tooLong names the line being read, and the one on which its message starts.
func (p *poParser) tooLong() error {
	message := "a message"
	if p.keyword != "" {
		message = fmt.Sprintf("the message from line %d on", p.entry.Line)
	}
	return lines.ErrorAt(p.name, p.line+1, lines.OverLimit(message, lines.MaxEntry))
}

func (p *poParser) addLine(whole string) error {
	line := strings.TrimSpace(whole)
	if line == "" {
		return nil
	}
	start := p.offset + strings.Index(whole, line)
	if line[0] == '#' {
		return p.addComment(line, start)
	}
	quote := strings.IndexByte(line, '"')
	if quote < 0 || quote == 0 && p.keyword == "" {
		return p.fail("expected a comment, or msgid or msgstr with a quoted string")
	}
	if quote > 0 {
		if err := p.startField(strings.TrimSpace(line[:quote]), start); err != nil {
			return err
		}
	}
	rest, err := unquotePO(&p.value, line[quote:])
	if err != nil {
		return p.fail(err.Error())
	}
	p.entry.MsgstrAt.To = start + len(line) - len(rest)
	return nil
}

func (p *poParser) addComment(line string, start int) error {
	if strings.Contains(line, "\rmsgid") {
		return p.fail(bareReturns)
	}
	if strings.HasPrefix(p.keyword, "msgstr") {
		if err := p.endEntry(); err != nil {
			return err
		}
	}
	switch e := &p.entry; {
	case strings.HasPrefix(line, "#,"):
		e.FlagsAt = start + len("#,")
		flags := strings.Fields(strings.ReplaceAll(line[len("#,"):], ",", " "))
		e.Flags = append(e.Flags, flags...)
		e.Fuzzy = e.Fuzzy || slices.Contains(flags, "fuzzy")
	case strings.HasPrefix(line, "#|") && e.BodyAt < 0:
		e.BodyAt = p.offset
	case strings.HasPrefix(line, "#~") && p.keyword == "":
		p.entry = Entry{BodyAt: -1} // the comments so far were the obsolete entry's
		if words := strings.Fields(line[2:]); len(words) > 0 && words[0] == "msgid" {
			return p.use(&Entry{Message: Message{Obsolete: true}, Line: p.line})
		}
	}
	return nil
}

func (p *poParser) startField(keyword string, start int) error {
	if (keyword == "msgctxt" || keyword == "msgid") && strings.HasPrefix(p.keyword, "msgstr") {
		if err := p.endEntry(); err != nil {
			return err
		}
	}
	if err := p.endField(); err != nil {
		return err
	}
	e := &p.entry
	if expected := p.expected(); !slices.Contains(expected, keyword) {
		return p.fail(fmt.Sprintf("expected %s, not %.20q", strings.Join(expected, " or "), keyword))
	}
	if p.keyword == "" {
		e.Line = p.line
	}
	if e.BodyAt < 0 {
		e.BodyAt = p.offset
	}
	if len(e.Translations) == 0 {
		e.MsgstrAt.From = start
	}
	p.keyword = keyword
	return nil
}

// expected lists the keywords that may follow the last.
func (p *poParser) expected() []string {
	switch p.keyword {
	case "":
		return []string{"msgid", "msgctxt"}
	case "msgctxt", "msgstr":
		return []string{"msgid"}
	case "msgid":
		return []string{"msgstr", "msgid_plural"}
	}
	return []string{"msgstr[" + strconv.Itoa(len(p.entry.Translations)) + "]"}
}

func (p *poParser) endField() error {
	value := p.value.String()
	p.value.Reset()
	if !utf8.ValidString(value) {
		return lines.ErrorAt(p.name, p.entry.Line, "its numeric escapes are not UTF-8; write the characters themselves")
	}
	switch p.keyword {
	case "":
	case "msgctxt":
		p.entry.Context, p.entry.hasContext = value, true
	case "msgid", "msgid_plural":
		p.entry.Originals = append(p.entry.Originals, value)
	default:
		p.entry.Translations = append(p.entry.Translations, value)
	}
	return nil
}

func (p *poParser) endEntry() error {
	if err := p.endField(); err != nil || p.keyword == "" {
		return err
	}
	if len(p.entry.Translations) == 0 {
		return p.fail("the file ends before the entry's msgstr")
	}
	entry := p.entry
	p.entry, p.keyword = Entry{BodyAt: -1}, ""
	return p.use(&entry)
}

// unquotePO adds a line's C strings to value, and returns any comment that follows them.
func unquotePO(value *strings.Builder, line string) (rest string, err error) {
	for rest = line; strings.HasPrefix(strings.TrimSpace(rest), `"`); rest = rest[1:] {
		for rest = strings.TrimSpace(rest)[1:]; ; {
			stop := strings.IndexAny(rest, `"\`)
			if stop < 0 {
				return "", errors.New("a string has no closing quote")
			}
			value.WriteString(rest[:stop])
			rest = rest[stop:]
			if rest[0] == '"' {
				break
			}
			if rest, err = unescapePO(value, rest); err != nil {
				return "", err
			}
		}
	}
	switch after := strings.TrimSpace(rest); {
	case after == "" || after[0] == '#' && !strings.Contains(after, "\r"):
		return rest, nil
	case strings.Contains(rest, "\r"):
		return "", errors.New(bareReturns)
	}
	return "", errors.New(`text follows a closing quote; inside a string, write a quote as \"`)
}

// unescapePO adds the escape that starts text to value.
func unescapePO(value *strings.Builder, text string) (rest string, err error) {
	if strings.HasPrefix(text, `\'`) || strings.HasPrefix(text, `\?`) { // C has these, and Go does not
		value.WriteByte(text[1])
		return text[2:], nil
	}
	r, multibyte, rest, err := strconv.UnquoteChar(text, '"')
	switch {
	case err != nil:
		return "", fmt.Errorf("an unknown escape, %.2s", text)
	case multibyte:
		value.WriteRune(r)
	default:
		value.WriteByte(byte(r))
	}
	return rest, nil
}

var poEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\a", `\a`, "\b", `\b`,
	"\f", `\f`, "\v", `\v`)

// QuotePO writes a field as gettext does without wrapping: a text of several lines starts on a line of its own.
func QuotePO(keyword, value string) []string {
	lines := slices.Collect(strings.Lines(value))
	if len(lines) != 1 {
		lines = slices.Insert(lines, 0, "")
	}
	for i, line := range lines {
		lines[i] = `"` + poEscapes.Replace(line) + `"`
	}
	lines[0] = keyword + " " + lines[0]
	return lines
}
