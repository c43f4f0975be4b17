package fill

import (
	"bytes"

	"github.com/targum-mt/targum/internal/format/docx"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/xmlscan"
)

func init() {
	register(format{name: "docx", extensions: []string{".docx"}, parts: docxParts, segments: docxSegments})
}

func docxParts(name string, raw []byte, o Options) ([]*document, packer, error) {
	archive, err := docx.Open(name, raw)
	if err != nil {
		return nil, nil, err
	}
	o.Encoding = "" // a part states its own
	docs := make([]*document, len(archive.Parts))
	for i, part := range archive.Parts {
		if docs[i], err = readDocument(part.Name, bytes.NewReader(part.Content), xmlscan.Declaration, o); err != nil {
			return nil, nil, err
		}
	}
	pack := func(edited [][]byte) ([]byte, error) {
		for i, part := range archive.Parts {
			if !bytes.Equal(part.Content, edited[i]) {
				return packRelabelled(archive, edited, o)
			}
		}
		return raw, nil
	}
	return docs, pack, nil
}

// packRelabelled changes the language in all parts, since the styles set it for the text of the others.
func packRelabelled(archive *docx.Archive, edited [][]byte, o Options) ([]byte, error) {
	for i, part := range edited {
		edited[i] = []byte(docx.Relabel(string(part), o.Source, o.Target))
	}
	return archive.Pack(edited)
}

func docxSegments(d *document) (segments []segment, err error) {
	outermost, err := docx.Paragraphs(d.text(), d.content)
	if err != nil {
		return nil, err
	}
	for _, outer := range outermost {
		for _, p := range outer.All() {
			splice := func(translations []string) error {
				if !p.Translate(translations[0]) {
					return codesDamaged(d.name, p.Line)
				}
				return nil
			}
			segments = append(segments, segment{texts: []string{p.HTML()}, html: true, splice: splice})
		}
	}
	d.finish = func() error {
		return d.replaceXML(0, lines.Span{To: len(d.content)}, docx.Write(d.content, outermost))
	}
	return segments, nil
}
