package fill

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/format/inline"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/text/langtag"
	"github.com/targum-mt/targum/internal/text/plural"
)

// A resource is a file of an application's texts, each of which is found by its key.
type resource struct {
	root     *entry // a group
	language *entry // whose text is the file's language, if it states one
	editor   editor

	// exactZero is whether the form zero serves the number 0 in any language, so that a translation keeps it.
	exactZero bool
}

// An entry is a key with its value.
type entry struct {
	key  string // among its siblings; in a list, its index
	line int
	kind entryKind

	text  string          // of a message, as a reader sees it
	codes *inline.Builder // the same text with its inline codes; nil if it has none
	// wrapped is whether its line breaks may be only those of the file, rather than written as escapes.
	wrapped bool
	// parts, if any, are translated one by one. The fixed ones stand between the alternatives of a message.
	parts []*entry
	// translation is the value of a message that is being added: its codes, and its text as the editor escaped it.
	translation string

	// A plural form has a CLDR class. Its siblings with the same stem are the message's other forms.
	class, stem string
	ordinal     bool
	// formKey gives the key of a language's form, or "" for none. By default it is the stem and the class.
	formKey func(class plural.Class, all []plural.Class) string

	children []*entry
	// whole is whether a group needs its fixed children too, as a list does to keep its indexes.
	whole bool
	list  bool // whether its children have no keys in the file

	// The rest is for the format's own use. An entry that is being added has the raw of its original.
	span, value lines.Span
	raw, rawKey string
	anchored    bool // whether other values may refer to it, so that it cannot be removed
}

type entryKind uint8

const (
	messageEntry entryKind = iota // text for people, or an empty place for it
	fixedEntry                    // a value that is never translated
	groupEntry
)

func (e *entry) empty() bool { return e.kind == messageEntry && e.codes == nil && lines.Blank(e.text) }

// An editor records the edits of a resource's document, in the style of that document.
type editor interface {
	// escape writes a run of text between inline codes.
	escape(text string) string
	// set gives a message, or the resource's language, a value that is made of codes and escaped text.
	set(e *entry, value string) error
	rearrange(c rearrangement) error
}

// A rearrangement replaces a run of a group's children, which may be empty, with new ones.
type rearrangement struct {
	parent        *entry   // a group, or an empty message where the source has a group
	list          bool     // whether the source has a list here
	after, before *entry   // the children that stay on each side; nil at the group's start and end
	removed       []*entry // plural forms that the target language lacks
	added         []*entry // with all their descendants
}

// betweenCommas returns the edit that puts the written members in a group that has others, or had.
func (c rearrangement) betweenCommas(members []string, comma string) (at lines.Span, text string) {
	text = strings.Join(members, comma)
	if members == nil {
		comma = ""
	}
	last := cmp.Or(c.lastRemoved(), c.after)
	switch {
	case c.after != nil:
		return lines.Span{From: c.after.span.To, To: last.span.To}, comma + text
	case c.before != nil:
		return lines.Span{From: c.parent.children[0].span.From, To: c.before.span.From}, text + comma
	}
	return lines.Span{From: c.removed[0].span.From, To: last.span.To}, text
}

func (c rearrangement) lastRemoved() *entry {
	if c.removed == nil {
		return nil
	}
	return c.removed[len(c.removed)-1]
}

// Keyed reports whether a file of that name may be one that Pairs and Options.Existing take.
func Keyed(name string) bool {
	return slices.ContainsFunc(formats, func(f format) bool {
		return f.resource != nil && slices.Contains(f.extensions, lines.Extension(name))
	})
}

// ErrNotKeyed marks a file that Pairs and Options.Existing do not take.
var ErrNotKeyed = errors.New("it is not a resource file whose texts have keys")

func errNotKeyed(name string) error { return fmt.Errorf("%s: %w", name, ErrNotKeyed) }

// readResource reads a document that should be in the given language.
func (f format) readResource(d *document, language string) (*resource, error) {
	r, err := f.resource(d)
	if err != nil {
		return nil, err
	}
	if l := r.language; l != nil && language != "" && langtag.Compare(language, l.text) == langtag.Unrelated {
		return nil, lines.ErrorAt(d.name, l.line, "its language is "+l.text+", not "+language)
	}
	return r, nil
}

// resourceSegments finds what a resource's translation lacks. If there is an existing one, d becomes that file.
func (f format) resourceSegments(d *document) ([]segment, error) {
	o := d.options
	existing, err := f.loadExisting(o)
	if err != nil {
		return nil, err
	}
	original := d
	if existing != nil {
		original = new(*d)
		*d = *existing
	}
	source, err := f.readResource(original, o.Source)
	if err != nil {
		return nil, err
	}
	target := source
	if existing != nil {
		target, err = f.readResource(d, o.Target)
	} else {
		err = source.setLanguage(o.Target)
	}
	if err != nil {
		return nil, err
	}
	flattenLike(source.root, target.root)
	m := &merger{planner: newPlanner(source, o), name: original.name, editor: target.editor, inPlace: existing == nil}
	m.merge(source.root, target.root)
	d.finish = m.rearrange
	return m.segments, nil
}

// loadExisting returns nil if there is no existing translation, or only an empty file.
func (f format) loadExisting(o Options) (*document, error) {
	if o.Existing == nil {
		return nil, nil
	}
	o.Format = f.name
	_, docs, _, err := open(*o.Existing, o)
	if err != nil || lines.Blank(docs[0].content) {
		return nil, err
	}
	return docs[0], nil
}

// setLanguage changes the language that a resource states, unless the tag only says the same or less.
func (r *resource) setLanguage(tag string) error {
	if r.language == nil || tag == "" {
		return nil
	}
	closeness := langtag.Compare(tag, r.language.text)
	if closeness >= langtag.Equivalent || closeness == langtag.Broader && langtag.IsBare(tag) {
		return nil
	}
	return r.editor.set(r.language, strings.ReplaceAll(tag, "_", "-"))
}
