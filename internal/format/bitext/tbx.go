package bitext

import (
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/tbx"
	"github.com/targum-mt/targum/internal/format/xmlscan"
)

var tbxFormat = format{name: "TBX", extensions: []string{".tbx"}, read: readTBX}

func init() { register(tbxFormat) }

func readTBX(f *File) error {
	return f.eachTerm(func(source, target tbx.Term) error { return f.give(source.Text, target.Text) })
}

// eachTerm calls use on each source term with the best target of its concept.
// A deprecated source counts too, since texts still have it.
func (f *File) eachTerm(use func(source, target tbx.Term) error) error {
	return f.blobs[0].WithText(xmlscan.Declaration, f.options.Encoding, func(t lines.Text) error {
		return tbx.Parse(t, func(c *tbx.Concept) error {
			f.line = c.Line
			var tags []string
			for _, term := range c.Terms {
				tags = append(tags, term.Language)
			}
			from, to, ok := f.languages.Pick(tags)
			if !ok {
				f.skip(otherLanguages)
				return nil
			}
			target := c.In(tags[to])[0]
			if target.Status == tbx.Deprecated {
				f.skip("with only deprecated translations")
				return nil
			}
			for _, source := range c.In(tags[from]) {
				if err := use(source, target); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// readTBXGlossary gives each source term once. Of several concepts, it takes the one where the term is most welcome,
// then the one with the most welcome translation, then the first.
func readTBXGlossary(f *File) error {
	type entry struct{ source, target tbx.Term }
	var entries []entry
	places := map[string]int{}
	err := f.eachTerm(func(source, target tbx.Term) error {
		i, known := places[source.Text]
		switch {
		case !known:
			places[source.Text] = len(entries)
			entries = append(entries, entry{source, target})
		case source.Status > entries[i].source.Status,
			source.Status == entries[i].source.Status && target.Status > entries[i].target.Status:
			entries[i] = entry{source, target}
		}
		return nil
	})
	for i := 0; i < len(entries) && err == nil; i++ {
		err = f.give(entries[i].source.Text, entries[i].target.Text)
	}
	return err
}
