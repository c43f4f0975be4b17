package bitext

import (
	"errors"
	"fmt"
	"io"
)

// maxEntry is the most bytes in a line, row, message or unit. Without it, one unclosed quote
// or tag would draw the rest of a file into memory.
const maxEntry = 16 << 20

func overLimit(what string, limit int) string {
	return fmt.Sprintf("%s is longer than the limit of %d MiB", what, limit>>20)
}

var errOverAllowance = errors.New("an entry is too long")

// An allowance is a reader that fails once it has given what is left. A parser renews it for each entry.
type allowance struct {
	r    io.Reader
	left int
}

func (a *allowance) Read(p []byte) (int, error) {
	if a.left < 0 {
		return 0, errOverAllowance
	}
	n, err := a.r.Read(p)
	a.left -= n
	return n, err
}
