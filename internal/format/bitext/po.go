package bitext

import (
	"github.com/targum-mt/targum/internal/format/fill"
	"github.com/targum-mt/targum/internal/format/gettext"
	"github.com/targum-mt/targum/internal/format/lines"
)

func init() {
	register(format{name: "PO", extensions: fill.ExtensionsOf("po"), read: readPO})
}

func readPO(f *File) error {
	return f.blobs[0].WithText(gettext.PODeclaration, f.options.Encoding, func(t lines.Text) error {
		c := catalogue{File: f}
		return gettext.ParsePO(t, func(e *gettext.Entry) error {
			f.line = e.Line
			return c.add(&e.Message)
		})
	})
}
