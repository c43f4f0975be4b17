package bitext

import (
	"fmt"
	"io"
)

// maxEntry is the most bytes in a line, row, message or unit. Without it, one unclosed quote
// or tag would draw the rest of a file into memory.
const maxEntry = 16 << 20

func overLimit(what string, limit int) string {
	return fmt.Sprintf("%s is longer than the limit of %d MiB", what, limit>>20)
}

// An allowance is a reader that ends early once it is spent. A parser renews it
// before each entry, and asks afterwards whether it was spent.
type allowance struct {
	r    io.Reader
	left int
}

func (a *allowance) spent() bool { return a.left < 0 }

func (a *allowance) Read(p []byte) (int, error) {
	if a.spent() {
		return 0, io.EOF
	}
	n, err := a.r.Read(p)
	a.left -= n
	return n, err
}
