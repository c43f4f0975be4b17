package fill

import (
	"bytes"
	"encoding/xml"
	"io"
	"regexp"
	"slices"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/targum-mt/targum/internal/format/lines"
)

// A format is a kind of file that can be translated. Each registers itself in its own file.
type format struct {
	name       string   // in lower case, as --format spells it
	extensions []string // in lower case, with the dot
	root       string   // if set, the extensions are claimed only for XML with this root element
	bilingual  bool     // whether a translation goes beside its original, rather than in its place

	declaration *regexp.Regexp         // finds the charset that a file states; nil if it cannot state one
	check       func(lines.Text) error // if set, parses the text as it arrives, so that a fault stops the reading
	segments    func(*document) ([]segment, error)
	resource    func(*document) (*resource, error) // reads a keyed file; such a format needs no segments

	// parts, if set, opens a binary container. segments is then run on each of its documents, which readDocument
	// makes, and pack is given their edited bytes in the same order.
	parts func(name string, raw []byte, o Options) (docs []*document, pack packer, err error)
}

// A packer makes a file of its edited documents.
type packer = func(edited [][]byte) ([]byte, error)

var formats []format

func register(f format) {
	if f.resource != nil {
		f.segments = f.resourceSegments
	}
	formats = append(formats, f)
}

// Names lists the formats, as Options.Format spells them.
func Names() []string {
	var names []string
	for _, f := range formats {
		names = append(names, f.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Extensions lists those of the files that Write may take.
func Extensions() []string { return extensionsWhere(func(format) bool { return true }) }

// ExtensionsOf lists those of one format, for the readers of corpora.
func ExtensionsOf(name string) []string {
	return extensionsWhere(func(f format) bool { return f.name == name })
}

// KeyedExtensions lists those of the files that Pairs may take.
func KeyedExtensions() []string {
	return extensionsWhere(func(f format) bool { return f.resource != nil })
}

func extensionsWhere(wanted func(format) bool) (all []string) {
	for _, f := range formats {
		if wanted(f) {
			all = append(all, f.extensions...)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Takes reports whether Write may take a file of that name.
func Takes(name string) bool { return slices.Contains(Extensions(), lines.Extension(name)) }

// Claims reports whether the format of that name takes files that are named as this one is.
func Claims(formatName, name string) bool {
	return slices.Contains(ExtensionsOf(formatName), lines.Extension(name))
}

// IsBilingual reports whether a file, in the format that is asked for or else its name's, is filled in for review.
func IsBilingual(asked, name string) bool {
	return slices.ContainsFunc(formats, func(f format) bool {
		return f.bilingual && (f.name == asked || asked == "" && Claims(f.name, name))
	})
}

// headSize leaves room for a licence and a DTD before the root element.
const headSize = 64 << 10

// formatOf returns the format that is asked for by name, or else the one of a file that starts with head.
func formatOf(asked, name string, head []byte) (format, error) {
	extension := lines.Extension(name)
	var chosen *format
	for i, f := range formats {
		claims := slices.Contains(f.extensions, extension)
		switch {
		case asked != "":
			if f.name == asked && (chosen == nil || claims) {
				chosen = &formats[i]
			}
		case claims && f.root == "":
			chosen = &formats[i]
		case claims && f.root == rootOf(head):
			return f, nil
		}
	}
	switch {
	case chosen == nil:
		return format{}, noFormat(name)
	case chosen.name == "xml" && asked == "":
		return xmlFormatOf(name, rootOf(head), *chosen)
	}
	return *chosen, nil
}

// xmlFormatOf keeps a catalogue that is named as any XML from having its originals overwritten.
func xmlFormatOf(name, root string, generic format) (format, error) {
	if f, ok := formatWithRoot(root); ok {
		return f, nil
	}
	if slices.Contains(structuredRoots, root) {
		return format{}, noFormat(name)
	}
	return generic, nil
}

func formatWithRoot(root string) (format, bool) {
	for _, f := range formats {
		if root != "" && f.root == root || f.bilingual && f.name == root {
			return f, true
		}
	}
	return format{}, false
}

// rootOf names the root element of XML that starts with head, without its prefix. Other text has none.
func rootOf(head []byte) string {
	lenient := unicode.BOMOverride(charmap.ISO8859_1.NewDecoder()) // the names are ASCII, and any byte is Latin-1
	tokens := xml.NewDecoder(transform.NewReader(bytes.NewReader(head), lenient))
	tokens.Strict = false
	tokens.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for {
		token, err := tokens.RawToken()
		if err != nil {
			return ""
		}
		switch t := token.(type) {
		case xml.StartElement:
			return t.Name.Local
		case xml.CharData:
			if !lines.Blank(string(t)) {
				return ""
			}
		}
	}
}
