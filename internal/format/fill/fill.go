// Package fill translates a file in place: its format finds the segments, their translations
// are spliced in, and every other byte stays as it was.
package fill

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/targum-mt/targum/internal/format/gettext"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/text/markup"
)

// Options say how to fill in a file.
type Options struct {
	Source, Target string // the translator's languages
	Encoding       string // of a file that declares none; UTF-8 if empty
	Format         string // one of Names; if empty, the file's name and root element tell
	// Existing, if not nil, is a translation of a keyed file. It is what is written, with the texts that it lacks.
	Existing *lines.Blob
	// Progress, if not nil, is told how many of the file's segments are done.
	Progress func(done, total int)
	// Refused, if not nil, is told the lines of the entries that stay empty, as their translations would break them.
	Refused func(lines []int)
	// Charge, if not nil, is told of the memory that the file will take, as it is read. Its error ends the reading.
	Charge func(bytes int) error
	// TranslateXML, if not nil, takes the fragments of XML whose names must not be read as HTML's.
	TranslateXML Translate
	// Remembers, if not nil, says whether the translator has a whole text in its memory, with the lines that it has.
	Remembers func(text string) bool
	// Agree, if not nil, corrects the words that must agree with a number in a translation.
	Agree func(translation string, n int) string
	// Recall, if not nil, returns what the memory has for a text in a context, or for a count unless that is -1.
	Recall func(text, context string, count int) string
}

// Translate translates a batch of plain texts, or of HTML fragments whose tags it must return
// once each, unchanged and nested.
type Translate func(texts []string, html bool) ([]string, error)

// A segment is an entry to translate. It has several texts if it has plural forms.
type segment struct {
	texts  []string
	counts []int                             // nil, or the number that each text's count stands for; -1 if it has none
	html   bool                              // whether the texts hold inline codes, written as HTML
	always bool                              // whether it is spliced even if translation does not change it
	xml    bool                              // whether those are XML's own tags instead; alike throughout a document
	splice func(translations []string) error // records the edits that put them in the document

	keepsLines bool             // whether its line breaks were written on purpose
	context    string           // tells a memory which of the translations of a text is meant
	syntaxes   gettext.Syntaxes // of the texts, if they are format strings
	// accepts, if not nil, says whether a translation of one of the texts is fit to write.
	accepts func(text int, translation string) bool
}

// batchSize is how many bytes of text are translated in one call: enough to keep all cores at work.
const batchSize = 256 << 10

// Write writes a file, uncompressed, with its segments translated and every other byte as it was. In a bilingual
// file it fills in the untranslated entries and marks them for review. On error it writes nothing.
func Write(w io.Writer, file lines.Blob, o Options, translate Translate) (filled int, err error) {
	f, docs, pack, err := open(file, o)
	if err != nil {
		return 0, err
	}
	if o.Existing != nil && f.resource == nil {
		return 0, errNotKeyed(file.Name)
	}
	segments := make([][]segment, len(docs))
	for i, d := range docs {
		d.bilingual = f.bilingual
		if segments[i], err = f.segments(d); err != nil {
			return 0, err
		}
		filled += len(segments[i])
	}
	done, total := 0, filled
	edited := make([][]byte, len(docs))
	for i, d := range docs {
		for _, batch := range batches(segments[i]) {
			if err := d.fillBatch(batch, translate); err != nil {
				return 0, err
			}
			done += len(batch)
			if o.Progress != nil {
				o.Progress(done, total)
			}
		}
		filled -= len(d.refused)
		if d.refused != nil && o.Refused != nil {
			o.Refused(d.refused)
		}
		if edited[i], err = d.edited(); err != nil {
			return 0, err
		}
	}
	whole, err := pack(edited)
	if err != nil {
		return 0, err
	}
	_, err = w.Write(whole)
	return filled, err
}

// batches groups segments that are all plain or all HTML.
func batches(segments []segment) (all [][]segment) {
	for _, html := range []bool{false, true} {
		size := batchSize
		for _, s := range segments {
			if s.html != html {
				continue
			}
			if size >= batchSize {
				all, size = append(all, nil), 0
			}
			all[len(all)-1] = append(all[len(all)-1], s)
			for _, text := range s.texts {
				size += len(text)
			}
		}
	}
	return all
}

// fillBatch translates segments that are all plain or all HTML in one call, and splices the results in.
func (d *document) fillBatch(batch []segment, translate Translate) error {
	var texts []string
	var wrapped []markup.Wrapped
	for _, s := range batch {
		for _, text := range s.texts {
			w := markup.Wrapped{Text: text}
			if !s.keepsLines {
				w = d.joinWrapped(text)
			}
			texts, wrapped = append(texts, w.Text), append(wrapped, w)
		}
	}
	translations, err := d.translateTexts(batch, texts, func(texts []string) ([]string, error) {
		if batch[0].xml && d.options.TranslateXML != nil {
			translate = d.options.TranslateXML
		}
		translations, err := translate(texts, batch[0].html)
		if err == nil && len(translations) != len(texts) {
			err = fmt.Errorf("%d texts gave %d translations", len(texts), len(translations))
		}
		return translations, err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", d.name, err)
	}
	for _, s := range batch {
		n := len(s.texts)
		for i, text := range s.texts {
			translations[i] = d.laidOutLike(text, wrapped[i], translations[i])
		}
		if err := d.splice(s, translations[:n]); err != nil {
			return err
		}
		translations, wrapped = translations[n:], wrapped[n:]
	}
	return nil
}

// splice leaves a monolingual segment alone if translation did not change it, so that its escapes stay as written.
func (d *document) splice(s segment, translations []string) error {
	if !d.bilingual && !s.always && slices.Equal(translations, s.texts) {
		return nil
	}
	return s.splice(translations)
}

// laidOutLike gives the translation of a joined text the lines and the outer white space of the original.
func (d *document) laidOutLike(original string, joined markup.Wrapped, translation string) string {
	if !d.bilingual && translation == joined.Text {
		return original
	}
	return spacedLike(original, joined.Rewrap(translation))
}

// joinWrapped puts each sentence on one line, since a line break would end it.
func (d *document) joinWrapped(text string) markup.Wrapped {
	remembers := d.options.Remembers
	if d.keepsLines || remembers != nil && remembers(text) {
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
