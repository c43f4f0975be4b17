package fill

import (
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/text/plural"
)

// A Pair is a message and its translation, without their inline codes.
type Pair struct {
	Source, Target string
	Line           int // in the target's file
}

// Pairs reads two keyed files as a corpus, in the source's order. A plural form is paired with the source's form for
// a number of its class, and both have that number in the place of their count.
func Pairs(source, target lines.Blob, o Options, visit func(Pair) error) error {
	from, err := openResource(source, o, o.Source)
	if err != nil {
		return err
	}
	to, err := openResource(target, o, o.Target)
	if err != nil {
		return err
	}
	flattenLike(from.root, to.root)
	return newPlanner(from, o).pairs(from.root, to.root, visit)
}

func openResource(file lines.Blob, o Options, language string) (*resource, error) {
	f, docs, _, err := open(file, o)
	if err != nil {
		return nil, err
	}
	if f.resource == nil {
		return nil, errNotKeyed(file.Name)
	}
	return f.readResource(docs[0], language)
}

func (p planner) pairs(source, target *entry, visit func(Pair) error) error {
	places := placesByKey(target)
	for _, w := range p.plan(source) {
		var err error
		switch place := places[w.key]; {
		case place == nil || place.kind != w.from.kind:
		case place.kind == groupEntry:
			err = p.pairs(w.from, place, visit)
		case place.kind == messageEntry && !lines.Blank(w.from.text) && !lines.Blank(place.text):
			err = visit(pairOf(w, place))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func pairOf(w wanted, place *entry) Pair {
	pair := Pair{Source: w.from.text, Target: place.text, Line: place.line}
	if w.counts == nil {
		return pair
	}
	if counted, ok := plural.Insert(pair.Source, w.counts[0]); ok {
		if target, ok := counted.InsertIn(pair.Target); ok {
			pair.Source, pair.Target = counted.Text, target
		}
	}
	return pair
}
