// Package fill translates a file in place: its format finds the segments, their translations
// are spliced in, and every other byte stays as it was.
package fill

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/text/markup"
)

// Options say how to fill in a file.
type Options struct {
	Source, Target string // the translator's languages
	Encoding       string // of a file that declares none; UTF-8 if empty
	// Remembers, if not nil, says whether the translator has a whole text in its memory, with the lines that it has.
	Remembers func(text string) bool
}

// Translate translates a batch of plain texts, or of HTML fragments whose tags it must return
// once each, unchanged and nested.
type Translate func(texts []string, html bool) ([]string, error)

// A format is a kind of file that can be filled in. Each registers itself in its own file.
type format struct {
	name        string
	extensions  []string               // in lower case, with the dot
	declaration *regexp.Regexp         // finds the charset that a file states; nil if it cannot state one
	check       func(lines.Text) error // parses the text as it arrives, so that a fault stops the reading
	segments    func(*document) ([]segment, error)
}

// A segment is an entry to translate. It has several texts if it has plural forms.
type segment struct {
	texts  []string
	html   bool                              // whether the texts hold inline codes, written as HTML
	splice func(translations []string) error // records the edits that put them in the document
}

var formats []format

func register(f format) { formats = append(formats, f) }

func formatOf(name string) (format, error) {
	var known []string
	for _, f := range formats {
		if slices.Contains(f.extensions, lines.Extension(name)) {
			return f, nil
		}
		known = append(known, f.name)
	}
	return format{}, fmt.Errorf("%s: only %s files can be filled in", name, strings.Join(known, " and "))
}

// Takes reports whether Write takes a file of that name.
func Takes(name string) bool {
	_, err := formatOf(name)
	return err == nil
}

// Write writes a file, uncompressed, with its untranslated entries filled in and marked for
// review, and every other byte as it was. On error it writes nothing.
func Write(w io.Writer, file lines.Blob, o Options, translate Translate) (filled int, err error) {
	f, err := formatOf(file.Name)
	if err != nil {
		return 0, err
	}
	d := &document{options: o}
	if err := file.WithBytes(func(r io.Reader) error { return d.load(file.Name, r, f) }); err != nil {
		return 0, err
	}
	segments, err := f.segments(d)
	if err != nil {
		return 0, err
	}
	for _, html := range []bool{false, true} {
		batch := slices.DeleteFunc(slices.Clone(segments), func(s segment) bool { return s.html != html })
		if err := d.fillBatch(batch, translate); err != nil {
			return 0, err
		}
	}
	edited, err := d.edited()
	if err != nil {
		return 0, err
	}
	if _, err := w.Write(edited); err != nil {
		return 0, err
	}
	return len(segments), nil
}

// fillBatch translates segments that are all plain or all HTML in one call, and splices the results in.
func (d *document) fillBatch(batch []segment, translate Translate) error {
	if len(batch) == 0 {
		return nil
	}
	var texts []string
	var wrapped []markup.Wrapped
	for _, s := range batch {
		for _, text := range s.texts {
			w := d.joinWrapped(text)
			texts, wrapped = append(texts, w.Text), append(wrapped, w)
		}
	}
	translations, err := translate(texts, batch[0].html)
	if err != nil {
		return fmt.Errorf("%s: %w", d.name, err)
	}
	if len(translations) != len(texts) {
		return fmt.Errorf("%s: %d texts gave %d translations", d.name, len(texts), len(translations))
	}
	for i, w := range wrapped {
		translations[i] = w.Rewrap(translations[i])
	}
	for _, s := range batch {
		for i, text := range s.texts {
			translations[i] = spacedLike(text, translations[i])
		}
		if err := s.splice(translations[:len(s.texts)]); err != nil {
			return err
		}
		translations = translations[len(s.texts):]
	}
	return nil
}

// joinWrapped puts each sentence on one line, since a line break would end it.
func (d *document) joinWrapped(text string) markup.Wrapped {
	if remembers := d.options.Remembers; remembers != nil && remembers(text) {
		return markup.Wrapped{Text: text}
	}
	return markup.JoinWrapped(text)
}

// spacedLike gives a translation the white space around its original, which msgfmt insists on.
func spacedLike(original, translation string) string {
	start := len(original) - len(strings.TrimLeftFunc(original, unicode.IsSpace))
	end := start + len(strings.TrimSpace(original))
	return original[:start] + strings.TrimSpace(translation) + original[end:]
}
