package decoder

import (
	"context"
	"errors"
	"io"

	"github.com/targum-mt/targum/internal/format/fill"
	"github.com/targum-mt/targum/internal/format/lines"
)

// A File is a document, a catalogue or an application's resources.
type File struct {
	Name    string // tells its format and compression, and names it in errors
	Content io.Reader
}

func (f File) blob() lines.Blob {
	return lines.Blob{Name: f.Name, OpenRaw: func() (io.ReadCloser, error) { return io.NopCloser(f.Content), nil }}
}

// FileOptions say how to translate a file. The zero FileOptions go by its name.
type FileOptions struct {
	// Text applies to each text of the file, whose format decides Text.Format.
	Text     Options
	Format   string // one of FileFormats, to override the name
	Encoding string // of a file that states none; UTF-8 if empty
	// Existing, if not nil, is a translation of keyed resources. It is what is written, with the keys that it lacks.
	Existing *File

	// Progress, if not nil, is told how many of the file's texts are done.
	Progress func(done, total int)
	// Refused, if not nil, is told the lines of the entries that stay empty, as their translations would break them.
	Refused func(lines []int)
	// Charge, if not nil, is told of the memory that the file will take, as it is read. Its error ends the reading.
	Charge func(bytes int) error
	// Batch, if not nil, translates the file's texts in place of all cores, for a program that schedules its own work.
	Batch func(texts []string, o Options) ([]string, error)
}

// ErrFileFormat marks a file that is in none of the FileFormats.
var ErrFileFormat = fill.ErrNoFormat

// FileFormats lists the names of the formats that TranslateFile takes.
func FileFormats() []string { return fill.Names() }

// FileExtensions lists the endings of their files' names, such as ".json".
func FileExtensions() []string { return fill.Extensions() }

// TranslateFile writes a file, uncompressed, with its texts translated and all else as it was, and counts those texts.
// In a bilingual file it fills in the untranslated entries and marks them for review. On error it writes nothing.
func (m *Model) TranslateFile(ctx context.Context, w io.Writer, file File, o FileOptions) (texts int, err error) {
	if m.ReadsTrees {
		return 0, errors.New("a model that reads trees cannot translate " + file.Name)
	}
	batch := o.Batch
	if batch == nil {
		batch = func(texts []string, o Options) ([]string, error) { return m.bestOfAll(ctx, texts, o) }
	}
	plain, html, xml := o.Text, o.Text, o.Text
	plain.Format, html.Format, xml.Format = Text, HTML, XML
	xml.LineBreaks = SoftBreaks
	how := fill.Options{
		Source: m.Source, Target: m.Target, Encoding: o.Encoding, Format: o.Format,
		Progress: o.Progress, Charge: o.Charge, Refused: o.Refused,
		Remembers: o.Text.Memory.Has, Recall: o.Text.Memory.Recall, Agree: m.agreed,
		TranslateXML: func(texts []string, _ bool) ([]string, error) { return batch(texts, xml) },
	}
	if o.Existing != nil {
		how.Existing = new(o.Existing.blob())
	}
	return fill.Write(w, file.blob(), how, func(texts []string, isHTML bool) ([]string, error) {
		if isHTML {
			return batch(texts, html)
		}
		return batch(texts, plain)
	})
}

func (m *Model) bestOfAll(ctx context.Context, texts []string, o Options) ([]string, error) {
	lists, err := m.TranslateAllContext(ctx, texts, o)
	if err != nil {
		return nil, err
	}
	best := make([]string, len(lists))
	for i, list := range lists {
		best[i] = list[0].Text
	}
	return best, nil
}
