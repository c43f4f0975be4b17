package tree

import (
	"errors"
	"iter"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

// Blocks cuts a file into its trees, each with the number of its first line. A Penn tree ends when its brackets
// balance, or a line starts with another; a blank line among one-line trees is an empty one. CoNLL-U ends at a blank line.
func Blocks(r *lines.Reader) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var block []string
		first, depth, oneLine := 0, 0, false
		flush := func() bool {
			text, wanted := strings.Join(block, "\n"), len(block) > 0 && !strings.HasPrefix(block[len(block)-1], "#")
			oneLine = len(block) == 1 && isPenn(text)
			block, depth = block[:0], 0
			return !wanted || yield(first, text)
		}
		for line := range r.All() {
			blank := strings.TrimSpace(line) == ""
			if (blank || depth > 0 && line[0] == '(') && len(block) > 0 {
				if !flush() {
					return
				}
			} else if blank && oneLine && !yield(r.Number, "") {
				return
			}
			if blank {
				continue
			}
			if block = append(block, line); len(block) == 1 {
				first = r.Number
			}
			if isPenn(block[0]) {
				if depth += strings.Count(line, "(") - strings.Count(line, ")"); depth <= 0 && !flush() {
					return
				}
			} else if len(block) == 1 && line[0] != '#' && !strings.Contains(line, "\t") && !flush() { // no tree: let the error come now
				return
			}
		}
		if r.Err() == nil {
			flush()
		}
	}
}

// InFile says where in a file the error of a block lies.
func InFile(r *lines.Reader, first int, err error) error {
	if fault, ok := errors.AsType[*Error](err); ok {
		return r.At(first+fault.Line-1, errors.New(fault.Cause))
	}
	return r.At(first, err)
}
