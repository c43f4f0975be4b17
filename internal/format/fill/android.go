package fill

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/xmlscan"
)

func init() {
	register(format{
		name:        "android",
		extensions:  []string{".xml"},
		root:        "resources",
		declaration: xmlscan.Declaration,
		resource:    readAndroid,
	})
}

// An androidReader gives each entry its element as its span, and the content of that as its value.
type androidReader struct {
	*document
	x *xmlscan.Scanner
}

func readAndroid(d *document) (*resource, error) {
	r := androidReader{d, xmlscan.New(d.text())}
	editor := &androidEditor{document: d, root: &entry{kind: groupEntry}}
	found := &resource{root: editor.root, editor: editor}
	err := r.x.Roots("resources", func() error {
		if found.root.raw != "" {
			r.x.Fail("a second <resources> element")
		}
		found.language = r.locale()
		editor.language, editor.declared = found.language, namespacesOf(r.at(r.x.Span))
		locked := r.locked() || strings.HasPrefix(filepath.Base(d.name), "donottranslate")
		r.element(found.root, func() {
			for range r.x.Children {
				found.root.children = append(found.root.children, r.resource(locked))
			}
		})
		return nil
	})
	if err == nil && found.root.raw == "" {
		err = lines.ErrorAt(d.name, 1, "not XML: it has no <resources> element")
	}
	return found, err
}

// locale finds the language of the default resources. Elsewhere the folder gives it, and the attribute is a copy.
func (r androidReader) locale() *entry {
	at, ok := findAttribute(r.at(r.x.Span), "tools:locale")
	if !ok || strings.HasPrefix(filepath.Base(filepath.Dir(r.name)), "values-") {
		return nil
	}
	value := lines.Span{From: r.x.From + at.From + 1, To: r.x.From + at.To - 1}
	return &entry{line: r.x.Line, text: r.at(value), value: value}
}

func (r androidReader) locked() bool { return r.x.Attribute("translatable") == "false" }

// element records where the current element lies, once read has passed its end.
func (r androidReader) element(e *entry, read func()) {
	e.line, e.span.From, e.value.From = r.x.Line, r.x.From, r.x.To
	read()
	if r.x.Err == nil {
		e.value.To, e.span.To = r.x.From, r.x.To
		e.raw = r.content
	}
}

func (r androidReader) resource(locked bool) *entry {
	kind, name := string(r.x.Name()), r.x.Attribute("name")
	if kind == "item" {
		kind = r.x.Attribute("type")
	}
	e := &entry{key: kind + "/" + name, kind: fixedEntry}
	if product := r.x.Attribute("product"); product != "" {
		e.key += "/" + product
	}
	r.element(e, func() {
		switch locked = locked || r.locked(); {
		case kind == "string" && !locked:
			r.message(e, name)
		case (kind == "string-array" || kind == "plurals") && !locked:
			r.items(e, name, kind == "plurals")
		default:
			r.skip()
		}
	})
	return e
}

// skip passes the end of the current element.
func (r androidReader) skip() {
	for depth, within := r.x.Depth(), true; within; {
		within = r.x.Within(depth)
	}
}

var androidQuantities = []string{"zero", "one", "two", "few", "many", "other"}

func (r androidReader) items(group *entry, name string, plural bool) {
	group.kind, group.whole = groupEntry, true
	for range r.x.Children {
		if string(r.x.Name()) != "item" {
			continue
		}
		e := &entry{key: strconv.Itoa(len(group.children))}
		if plural {
			e.class = strings.TrimSpace(r.x.Attribute("quantity"))
			e.key = e.class
			if !slices.Contains(androidQuantities, e.class) {
				r.x.Fail("an item's quantity must be one of " + strings.Join(androidQuantities, ", "))
			}
		}
		r.element(e, func() { r.message(e, name) })
		group.children = append(group.children, e)
	}
}

var androidReferencePattern = regexp.MustCompile(`^\s*(?:@[*+]?[\w.:]+/[\w.]+|@null|@empty|\?[\w.:/]+)\s*$`)

func (r androidReader) message(e *entry, name string) {
	start, locked := r.x.To, r.locked()
	e.text, e.codes = r.readText()
	isReference := r.x.Err == nil && androidReferencePattern.MatchString(r.content[start:r.x.From])
	if locked || isReference || e.class == "" && e.codes == nil && isSetting(name, e.text) {
		e.kind = fixedEntry
	} else {
		e.kind = messageEntry
	}
}
