package lines

import (
	"fmt"
	"io"
)

// MaxEntry is the most bytes in a line, row, message or unit. Without it, one unclosed quote
// or tag would draw the rest of a file into memory.
const MaxEntry = 16 << 20

// OverLimit words the cause of an error about something that is too long.
func OverLimit(what string, limit int) string {
	return fmt.Sprintf("%s is longer than the limit of %d MiB", what, limit>>20)
}

// An Allowance is a reader that ends early once it is spent. A parser renews it
// before each entry, and asks afterwards whether it was spent.
type Allowance struct {
	R    io.Reader
	Left int
}

// Spent reports whether more was read than was allowed.
func (a *Allowance) Spent() bool { return a.Left < 0 }

func (a *Allowance) Read(p []byte) (int, error) {
	if a.Spent() {
		return 0, io.EOF
	}
	n, err := a.R.Read(p)
	a.Left -= n
	return n, err
}
