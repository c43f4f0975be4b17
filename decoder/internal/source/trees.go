package source

import (
	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/store/vocab"
)

// trees is the scratch for a model that reads them.
type trees struct {
	parse     tree.Parse
	projector tree.Projector
	starts    []int
}

// ReadTrees parses Penn brackets or CoNLL-U, and spells out their sentence, with a line for each tree.
func (r *Reader) ReadTrees(input string) (parse *tree.Parse, sentence string, err error) {
	if err := r.parse.Read(input); err != nil {
		return nil, "", err
	}
	var known func(word string) bool
	if r.model.Tokenized {
		known = func(word string) bool { return r.model.SourceWords.ID(word) != vocab.Unknown }
	}
	return &r.parse, r.parse.Spell(known), nil
}

// treeOver returns the tree of some tokens, or nil if the segment has none.
func (r *Reader) treeOver(from, to int) tree.Tree {
	s := &r.segment
	if s.Trees == nil {
		return nil
	}
	r.starts = r.starts[:0]
	for token := from; token < to; token++ {
		span := r.text.Span(token, token+1)
		if s.Run != nil {
			span = s.Run.Source(span)
		}
		r.starts = append(r.starts, s.Offset+span.Start)
	}
	return r.projector.Project(s.Trees, r.starts)
}
