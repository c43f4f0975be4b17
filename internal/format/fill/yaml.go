package fill

import (
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/text/langtag"
)

func init() {
	register(format{name: "yaml", extensions: []string{".yml", ".yaml"}, resource: readYAML})
}

// A yamlPlace is how an entry stands in its file.
type yamlPlace struct {
	style  yaml.Style
	inFlow bool // whether it is between brackets
	column int  // of its key or dash, from 0
}

// A yamlReader makes entries of a document's nodes. It follows no alias.
type yamlReader struct {
	*yamlEditor
	cursor yamlCursor
	rails  bool // whether the current document is under a language's key
}

// newerVersion matches a directive that the parser refuses, though it reads what follows.
var newerVersion = regexp.MustCompile(`(?m)^%YAML 1\.2`)

// readYAML makes a list of the file's documents. Of one that Rails reads, it takes what is under the language.
func readYAML(d *document) (*resource, error) {
	y := &yamlEditor{document: d, root: &entry{kind: groupEntry, list: true}, places: map[*entry]yamlPlace{}}
	r := &yamlReader{yamlEditor: y, cursor: yamlCursor{text: d.content}}
	loader, err := yaml.NewLoader(strings.NewReader(newerVersion.ReplaceAllString(d.content, "%YAML 1.1")))
	for err == nil {
		var node yaml.Node
		if err = loader.Load(&node); err != nil {
			break
		}
		if err := r.readDocument(node.Content[0]); err != nil {
			return nil, err
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, r.malformed(err)
	}
	result := &resource{root: y.root, editor: y, exactZero: true}
	if y.languages != nil {
		result.language = y.languages[0]
	}
	return result, nil
}

func (r *yamlReader) malformed(err error) error {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return lines.ErrorAt(r.name, 0, "malformed YAML: "+err.Error())
	}
	line, cause := fault.Mark.Line, "malformed YAML: "+fault.Message
	if line == 0 { // a character that YAML forbids has only an offset
		line = 1 + strings.Count(r.content[:min(fault.Mark.Index, len(r.content))], "\n")
	}
	if start := fault.ContextMark.Line; start != 0 && start != line {
		cause += ", " + fault.ContextMsg + " from line " + strconv.Itoa(start)
	}
	return lines.ErrorAt(r.name, line, cause)
}

func (r *yamlReader) readDocument(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode && node.Value == "" {
		return nil
	}
	if node.Kind == yaml.ScalarNode {
		return lines.ErrorAt(r.name, node.Line, "it is neither a YAML mapping nor a sequence")
	}
	languages := r.languageKeys(node)
	if len(languages) > 1 {
		return lines.ErrorAt(r.name, languages[1].Line, "it holds several languages; give each a file of its own")
	}
	r.rails = languages != nil
	top, err := r.read(node, yamlPlace{}, 0)
	if err != nil {
		return err
	}
	if r.rails {
		top = top.children[0]
		key := scalarSpan(r.content, top.span.From, languages[0])
		language := &entry{line: languages[0].Line, text: strings.TrimPrefix(top.key, ":"), value: key}
		r.places[language] = yamlPlace{style: languages[0].Style}
		if r.languages != nil && r.languages[0].text != language.text {
			return lines.ErrorAt(r.name, language.line, "it holds several languages; give each a file of its own")
		}
		r.languages = append(r.languages, language)
	}
	interpret(top, r.options.Source)
	top.key = strconv.Itoa(len(r.root.children))
	r.root.children = append(r.root.children, top)
	return nil
}

var localeKey = regexp.MustCompile(`^:?([a-z]{2,3}(?:[-_][A-Za-z0-9]{2,8})*)$`)

// languageKeys returns a mapping's keys if they are all languages. Many short words are some language's code, so one
// key must be the source, the target or a part of the file's name.
func (r *yamlReader) languageKeys(node *yaml.Node) (keys []*yaml.Node) {
	if node.Kind != yaml.MappingNode {
		return nil
	}
	expected := false
	for pair := range slices.Chunk(node.Content, 2) {
		match := localeKey.FindStringSubmatch(pair[0].Value)
		holdsKeys := pair[1].Kind == yaml.MappingNode || pair[1].Tag == "!!null"
		if match == nil || pair[0].Kind != yaml.ScalarNode || !holdsKeys {
			return nil
		}
		tag := match[1]
		if _, ok := langtag.Parse(tag); !ok {
			return nil
		}
		isRelated := func(other string) bool { return langtag.Compare(tag, other) != langtag.Unrelated }
		inName := len(tag) != 3 && slices.Contains(strings.Split(filepath.Base(r.name), "."), tag)
		expected = expected || inName || isRelated(r.options.Source) || isRelated(r.options.Target)
		keys = append(keys, pair[0])
	}
	if !expected {
		return nil
	}
	return keys
}

func (r *yamlReader) read(node *yaml.Node, place yamlPlace, depth int) (*entry, error) {
	if depth > maxNesting {
		return nil, r.errTooDeep(node.Line)
	}
	start := r.cursor.offset(node)
	e := &entry{line: node.Line, kind: fixedEntry, anchored: node.Anchor != ""}
	place.style = node.Style &^ yaml.TaggedStyle
	var err error
	switch node.Kind {
	case yaml.AliasNode:
		e.value = lines.Span{From: start, To: start + len("*") + len(node.Value)}
	case yaml.ScalarNode:
		r.readScalar(e, node, start, place)
		if place.style == 0 && e.text != "" && !strings.HasPrefix(r.at(e.value), e.text[:1]) {
			err = lines.ErrorAt(r.name, node.Line, "malformed YAML: an anchor needs a space after it")
		}
	default:
		err = r.readCollection(e, node, start, place, depth)
	}
	e.span = lines.Span{From: start, To: e.value.To}
	r.places[e] = place
	return e, err
}

// oldBoolean matches what YAML 1.1, which Rails and Python read, does not take for a string.
var oldBoolean = regexp.MustCompile(`^(?i:yes|no|on|off|true|false|null)$`)

func (r *yamlReader) readScalar(e *entry, node *yaml.Node, start int, place yamlPlace) {
	e.value = scalarSpan(r.content, start, node)
	isPlain := place.style == 0
	switch {
	case node.Tag == "!!null":
		e.raw = "null"
		if e.value.From < e.value.To || !place.inFlow && strings.HasSuffix(r.content[:start], ":") {
			e.kind = messageEntry // an empty place
		}
	case node.Tag == "!!str" && (!isPlain || !r.rails || !oldBoolean.MatchString(node.Value)):
		e.kind, e.text = messageEntry, node.Value
		e.raw, e.wrapped = r.at(e.value), place.style == yaml.LiteralStyle
		if place.style&blockStyles != 0 || strings.ContainsAny(e.raw, "\r\n") {
			e.raw = doubleQuoted(node.Value)
		}
	case node.Style&yaml.TaggedStyle == 0:
		e.raw = node.Value
	}
}

func (r *yamlReader) readCollection(e *entry, node *yaml.Node, start int, place yamlPlace, depth int) error {
	e.kind, e.list = groupEntry, node.Kind == yaml.SequenceNode
	e.whole = e.list
	from := start
	startsWithKey := !e.list && len(node.Content) > 0 && r.cursor.offset(node.Content[0]) == start
	if !startsWithKey {
		from = skipProperties(r.content, start)
	}
	if !e.list && len(node.Content) > 0 {
		from = min(from, r.cursor.offset(node.Content[0])) // the first key may have properties too
	}
	e.value = lines.Span{From: from, To: from}
	inner := yamlPlace{inFlow: place.style&yaml.FlowStyle != 0}
	if !inner.inFlow {
		inner.column = columnOf(r.content, from)
		r.noteIndent(e, inner.column-place.column, depth)
	}
	if err := r.readChildren(e, node, inner, depth+1); err != nil {
		return err
	}
	// The mapping in [a: b] has no brackets of its own.
	isLonePair := !e.list && e.children != nil && (startsWithKey || !strings.HasPrefix(r.content[from:], "{"))
	switch {
	case inner.inFlow && isLonePair && e.children[0].key == "":
		return lines.ErrorAt(r.name, node.Line, "malformed YAML: a pair has no key")
	case inner.inFlow && isLonePair:
		e.value.To = past(r.content, e.value.To, ":")
	case inner.inFlow:
		e.value.To = closingBracket(r.content, max(e.value.To, from+1))
	}
	if inner.inFlow && isLonePair || node.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(node.Tag, "!!") {
		e.kind, e.children = fixedEntry, nil
	}
	return nil
}

func (r *yamlReader) readChildren(group *entry, node *yaml.Node, place yamlPlace, depth int) error {
	var key *entry
	var name string
	for i, child := range node.Content {
		e, err := r.read(child, place, depth)
		if err != nil {
			return err
		}
		if i%2 == 1 && !group.list && !place.inFlow && e.span.From == e.span.To && e.kind == fixedEntry {
			e.span.To = key.span.To // after "? key", the parser puts a missing value at the next token
		}
		group.value.To = max(group.value.To, e.span.To)
		switch {
		case group.list:
			e.key = strconv.Itoa(i)
		case i%2 == 0:
			key, name = e, child.Value
			delete(r.places, key)
			continue
		default:
			e.key, e.rawKey = name, key.raw
			e.span.From, e.anchored = key.span.From, e.anchored || key.anchored
		}
		if e.kind == messageEntry && !e.empty() {
			r.countStyle(r.places[e].style)
		}
		group.children = append(group.children, e)
	}
	return nil
}
