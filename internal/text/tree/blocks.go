package tree

import (
	"errors"
	"iter"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

// Blocks cuts a file into its trees, each with the number of its first line. A Penn tree ends when its brackets
// balance, or a line starts with another; a blank line among one-line trees is an empty one. CoNLL-U ends at a
// blank line.
func Blocks(r *lines.Reader) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var block []string
		first, depth, oneLine := 0, 0, false
		flush := func() bool {
			text := strings.Join(block, "\n")
			wanted := len(block) > 0 && !strings.HasPrefix(block[len(block)-1], "#")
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
			block = append(block, line)
			if len(block) == 1 {
				first = r.Number
			}
			// A line that starts no tree is yielded at once, so that its error is not held back.
			if isPenn(block[0]) {
				depth += strings.Count(line, "(") - strings.Count(line, ")")
				if depth <= 0 && !flush() {
					return
				}
			} else if len(block) == 1 && line[0] != '#' && !strings.Contains(line, "\t") && !flush() {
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
