package corpus

import (
	"cmp"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/internal/text/tree"
)

// A parsed is a pair, with the trees of those sides that need one.
type parsed struct {
	Pair
	parses [2]*tree.Parse
	place  string // in its file
	input  string // what translating its source takes: the tree as it was written, or else the text
}

// treesBeside finds the trees beside a side of paired text, such as train.en.
func treesBeside(side string) (string, error) {
	for _, form := range []string{".tree", ".conllu"} {
		for _, ending := range append([]string{""}, lines.Endings()...) {
			if _, err := os.Stat(side + form + ending); err == nil {
				return side + form + ending, nil
			}
		}
	}
	return "", fmt.Errorf(
		"this kind of model needs trees, but there is no %s.tree or %[1]s.conllu, plain or compressed", side)
}

// A treeFile gives the tree of one sentence after another.
type treeFile struct {
	*lines.Reader
	next  func() (int, string, bool)
	first int    // the line of block
	block string // read, but not yet used
	parse *tree.Parse
}

// peek returns the next tree that has words, or an empty one at the end.
func (f *treeFile) peek() error {
	for more := true; more && (f.parse == nil || f.parse.Empty()); {
		f.first, f.block, more = f.next()
		f.parse = new(tree.Parse)
		if f.Err() != nil {
			return f.Err()
		}
		if err := f.parse.Read(f.block); err != nil {
			return tree.InFile(f.Reader, f.first, err)
		}
	}
	return nil
}

func (f *treeFile) take(sentence string, tokenized bool, number int) (*tree.Parse, error) {
	if err := f.peek(); err != nil {
		return nil, err
	}
	parse := f.parse
	f.parse = nil
	if parse.Empty() {
		return nil, fmt.Errorf("%s: it ends before the tree of line %d of its text", f.Name, number)
	}
	if err := parse.Match(sentence, tokenized); err != nil {
		return nil, f.At(f.first, fmt.Errorf("%w (line %d of the text)", err, number))
	}
	return parse, nil
}

// withTrees yields the pairs of a file with the trees of its first sides. A blank sentence has none.
func withTrees(file *bitext.File, sides int, tokenized bool) iter.Seq2[parsed, error] {
	return func(yield func(parsed, error) bool) {
		if err := eachParsed(file, sides, tokenized, func(p parsed) bool { return yield(p, nil) }); err != nil {
			yield(parsed{}, err)
		}
	}
}

func eachParsed(file *bitext.File, sides int, tokenized bool, use func(parsed) bool) error {
	trees := make([]treeFile, sides)
	for side := range trees {
		path, err := file.Side(side)
		if err == nil {
			path, err = treesBeside(path)
		}
		if err == nil {
			trees[side].Reader, err = lines.Open(path)
		}
		if err != nil {
			return err
		}
		defer trees[side].Close()
		next, stop := iter.Pull2(tree.Blocks(trees[side].Reader))
		defer stop()
		trees[side].next = next
	}
	number := 0
	for pair, err := range file.Pairs() {
		p := parsed{Pair: pair, place: file.Place(), input: pair.Source}
		number++
		for side := 0; side < sides && err == nil; side++ {
			if sentence := [...]string{pair.Source, pair.Target}[side]; strings.TrimSpace(sentence) != "" {
				p.parses[side], err = trees[side].take(sentence, tokenized, number)
			}
		}
		if p.parses[0] != nil {
			p.input = trees[0].block
		}
		if err != nil || !use(p) {
			return err
		}
	}
	for side := range trees {
		if err := trees[side].peek(); err != nil || !trees[side].parse.Empty() {
			extra := fmt.Errorf("a tree after the last of %d sentences", number)
			return cmp.Or(err, trees[side].At(trees[side].first, extra))
		}
	}
	return nil
}

// ReadParsed returns the pairs under path that have text on both sides, with each source's tree in its place.
func ReadParsed(path string, o bitext.Options, report func(string)) (pairs []Pair, err error) {
	err = bitext.Read(path, o, func(file *bitext.File) error {
		before := len(pairs)
		err := eachParsed(file, 1, false, func(p parsed) bool {
			if p.parses[0] != nil && strings.TrimSpace(p.Target) != "" {
				pairs = append(pairs, Pair{Source: p.input, Target: p.Target})
			}
			return true
		})
		if err == nil && len(pairs) == before {
			return fmt.Errorf("%s: %w", file.Name, bitext.ErrNoPairs)
		}
		if err == nil {
			report(fmt.Sprintf("%s: %d pairs used", file.Name, len(pairs)-before))
		}
		return err
	}, report)
	return pairs, err
}

// addTree lays a parse over the tokens of the sentence that was just added.
func (r *reader) addTree(side int, parse *tree.Parse, tokens []text.Token) {
	starts := make([]int, len(tokens))
	for i := range tokens {
		starts[i] = tokens[i].Start
	}
	r.sides[side].Trees = append(r.sides[side].Trees, slices.Clone(r.projector.Project(parse, starts)))
}
