package fill

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/targum-mt/targum/internal/format/lines"
)

type yamlEditor struct {
	*document
	root      *entry
	places    map[*entry]yamlPlace
	languages []*entry // the key of each document that Rails reads

	indent, dashIndent int    // of a mapping and of a list, past their key
	styles             [3]int // how many values have each of lineStyles
}

var lineStyles = [3]yaml.Style{0, yaml.DoubleQuotedStyle, yaml.SingleQuotedStyle}

// usualStyle is that of most of the file's values.
func (y *yamlEditor) usualStyle() yaml.Style {
	return lineStyles[slices.Index(y.styles[:], slices.Max(y.styles[:]))]
}

func (y *yamlEditor) countStyle(style yaml.Style) {
	if at := slices.Index(lineStyles[:], style); at >= 0 {
		y.styles[at]++
	}
}

func (y *yamlEditor) noteIndent(group *entry, indent, depth int) {
	switch {
	case depth == 0 || indent < 0:
	case group.list:
		y.dashIndent = indent
	case y.indent == 0:
		y.indent = indent
	}
}

func (y *yamlEditor) escape(text string) string { return text }

func (y *yamlEditor) set(e *entry, value string) error {
	if y.languages != nil && e == y.languages[0] {
		return y.setLanguage(value)
	}
	place := y.places[e]
	if place.style&blockStyles != 0 {
		return y.setBlock(e, value)
	}
	if e.raw == "null" {
		place.style = y.usualStyle()
	}
	written := scalarOf(value, place.style, place.inFlow)
	if e.value.From == e.value.To {
		written = " " + written
	}
	return y.replace(e.line, e.value, written, y.encoder())
}

func (y *yamlEditor) setLanguage(tag string) error {
	for _, key := range y.languages {
		if err := y.replace(key.line, key.value, scalarOf(tag, y.places[key].style, false), y.encoder()); err != nil {
			return err
		}
	}
	return nil
}

func (y *yamlEditor) setBlock(e *entry, value string) error {
	headerEnd := until(y.content, e.value.From, yamlBreaks)
	if !canBeBlock(value, e.text) {
		comment := y.content[past(y.content, e.value.From, "|>+-123456789"):headerEnd]
		// A block's header may stand as far left as its key, but a quoted value may not.
		padding := strings.Repeat(" ", max(y.places[e].column+1-columnOf(y.content, e.value.From), 0))
		return y.replace(e.line, e.value, padding+doubleQuoted(value)+comment, y.encoder())
	}
	words := lines.Span{From: past(y.content, headerEnd, yamlSpace), To: pastWords(y.content, headerEnd, e.text)}
	before := y.content[:words.From]
	indent := before[len(strings.TrimRight(before, " ")):]
	written := blockLines(strings.Trim(value, yamlSpace), y.places[e].style == yaml.FoldedStyle, y.newline, indent)
	return y.replace(e.line, words, written, y.encoder())
}

func (y *yamlEditor) rearrange(c rearrangement) error {
	parent, place := c.parent, y.places[c.parent]
	w := &yamlWriter{yamlEditor: y, style: y.usualStyle()}
	if parent != y.root && c.after != nil && c.after.class != "" && y.places[c.after].style&blockStyles == 0 {
		w.style = y.places[c.after].style // the forms of a message look alike
	}
	var err error
	switch filled := (&entry{kind: groupEntry, list: c.list, children: c.added}); {
	case parent == y.root:
		err = w.addDocuments(c)
	case len(parent.children) == 0 && (place.inFlow || parent.rawKey == ""):
		err = y.replace(parent.line, parent.value, w.flow(filled), y.encoder())
	case len(parent.children) == 0:
		err = w.fillEmpty(parent, filled)
	case place.style == yaml.FlowStyle:
		at, text := c.betweenCommas(w.flowMembers(filled), ", ")
		err = y.replace(parent.line, at, text, y.encoder())
	default:
		err = w.rearrangeBlock(c, filled)
	}
	return cmp.Or(w.err, err)
}

// A yamlWriter writes new entries.
type yamlWriter struct {
	*yamlEditor
	style yaml.Style
	err   error
}

func (w *yamlWriter) lineBreak(column int) string { return w.newline + strings.Repeat(" ", column) }

func (w *yamlWriter) lineEnd(e *entry) int { return until(w.content, e.span.To, yamlBreaks) }

func (w *yamlWriter) addDocuments(c rearrangement) error {
	text := ""
	if !strings.HasSuffix(w.content, "\n") {
		text = w.newline
	}
	for i, top := range c.added {
		if i > 0 || len(c.parent.children) > 0 {
			text += "---" + w.newline
		}
		if top.rawKey != "" { // it is under a language
			text += scalarOf(strings.ReplaceAll(w.options.Target, "_", "-"), 0, false) + ":" + w.block(top, 0)
		} else {
			text += w.blockMembers(top, 0)
		}
		text += w.newline
	}
	return w.replace(1, lines.Span{From: len(w.content), To: len(w.content)}, text, w.encoder())
}

// fillEmpty puts a block under a key that has no value, or an empty one.
func (w *yamlWriter) fillEmpty(parent, filled *entry) error {
	from := len(strings.TrimRight(w.content[:parent.value.From], " \t"))
	end := w.lineEnd(parent)
	text := w.content[parent.value.To:end] + w.block(filled, w.places[parent].column)
	return w.replace(parent.line, lines.Span{From: from, To: end}, text, w.encoder())
}

func (w *yamlWriter) rearrangeBlock(c rearrangement, filled *entry) error {
	column := w.places[c.parent.children[0]].column
	text, lineBreak := w.blockMembers(filled, column), w.lineBreak(column)
	if c.added == nil {
		lineBreak = ""
	}
	at := lines.Span{From: c.parent.value.From, To: c.parent.value.From}
	if last := cmp.Or(c.lastRemoved(), c.after); last != nil {
		at.To = w.lineEnd(last)
	}
	switch {
	case c.after != nil:
		at.From, text = w.lineEnd(c.after), lineBreak+text
	case c.before != nil:
		at.To, text = past(w.content, at.To, yamlSpace), text+lineBreak
	}
	return w.replace(c.parent.line, at, text, w.encoder())
}

// block writes what follows the colon of a key in some column.
func (w *yamlWriter) block(e *entry, column int) string {
	if len(e.children) == 0 {
		return " " + w.leaf(e, false)
	}
	if e.list {
		column += w.dashIndent
	} else {
		column += cmp.Or(w.indent, 2)
	}
	return w.lineBreak(column) + w.blockMembers(e, column)
}

func (w *yamlWriter) blockMembers(group *entry, column int) string {
	var members []string
	for _, e := range group.children {
		switch {
		case !group.list:
			members = append(members, w.key(e, false)+":"+w.block(e, column))
		case len(e.children) == 0:
			members = append(members, "- "+w.leaf(e, false))
		default:
			members = append(members, "- "+w.blockMembers(e, column+len("- ")))
		}
	}
	return strings.Join(members, w.lineBreak(column))
}

func (w *yamlWriter) flow(group *entry) string {
	members := strings.Join(w.flowMembers(group), ", ")
	if group.list {
		return "[" + members + "]"
	}
	return "{" + members + "}"
}

func (w *yamlWriter) flowMembers(group *entry) (members []string) {
	for _, e := range group.children {
		member := w.leaf(e, true)
		if !group.list {
			member = w.key(e, true) + ": " + member
		}
		members = append(members, member)
	}
	return members
}

// key keeps the source's spelling, since "1" and 1, or "no" and no, are different keys.
func (w *yamlWriter) key(e *entry, inFlow bool) string {
	if e.class != "" || e.rawKey == "" || inFlow && strings.ContainsAny(e.key, ",[]{}?:") {
		return scalarOf(e.key, 0, inFlow)
	}
	return e.rawKey
}

// leaf writes a value on one line.
func (w *yamlWriter) leaf(e *entry, inFlow bool) string {
	switch {
	case e.kind == groupEntry:
		return w.flow(e)
	case e.kind == messageEntry && !e.empty():
		return scalarOf(e.translation, w.style, inFlow)
	case e.raw == "":
		w.err = fmt.Errorf("%s: it lacks a list with an alias or a tag, on line %d of the source; copy it over",
			w.name, e.line)
	case inFlow && strings.ContainsAny(e.text, ",[]{}?:"):
		return doubleQuoted(e.text)
	}
	return e.raw
}
