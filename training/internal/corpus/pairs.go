package corpus

import (
	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/format/lines"
)

// A Pair is a sentence and its translation, as they were written.
type Pair = bitext.Pair

// Languages are the codes of a corpus's two sides.
type Languages struct{ Source, Target string }

// In says how to read a corpus whose files have that encoding, unless they declare their own.
func (l Languages) In(encoding string) bitext.Options {
	return bitext.Options{Source: l.Source, Target: l.Target, Encoding: encoding}
}

// Files lists the files of some corpora, with any trees beside them.
func Files(o bitext.Options, corpora ...string) (all []string, _ error) {
	for _, path := range corpora {
		files, err := bitext.Inputs(path, o)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			all = append(all, file)
			if trees, err := treesBeside(lines.PlainName(file)); err == nil {
				all = append(all, trees)
			}
		}
	}
	return all, nil
}
