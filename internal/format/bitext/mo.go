package bitext

import (
	"io"

	"github.com/targum-mt/targum/internal/format/gettext"
)

func init() {
	register(format{name: "MO", extensions: []string{".mo", ".gmo"}, read: readMO})
}

func readMO(f *File) error {
	return f.blobs[0].WithBytes(func(r io.Reader) error {
		c := catalogue{File: f}
		return gettext.ParseMO(f.Name, r, f.options.Encoding, c.add)
	})
}
