package bitext

import (
	"fmt"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/format/fill"
	"github.com/targum-mt/targum/internal/format/lines"
)

// A format is a kind of corpus file that is known by its name. Each registers itself in its own file.
type format struct {
	name       string
	extensions []string          // in lower case, with the dot
	read       func(*File) error // calls give or skip for each entry
}

var formats []format

func register(f format) { formats = append(formats, f) }

func (f format) takes(b lines.Blob) bool { return slices.Contains(f.extensions, b.Extension()) }

// readerOf returns the reader for a file's extension, or nil.
func readerOf(b lines.Blob) func(*File) error {
	for _, f := range formats {
		if f.takes(b) {
			return f.read
		}
	}
	return nil
}

// knownFormats lists the formats for a message, as in "PO (.po, .pot), TMX (.tmx)".
func knownFormats() string {
	var known []string
	for _, f := range formats {
		known = append(known, fmt.Sprintf("%s (%s)", f.name, strings.Join(f.extensions, ", ")))
	}
	return strings.Join(known, ", ") + ", or resources with keys (" + strings.Join(fill.KeyedExtensions(), ", ") + ")"
}
