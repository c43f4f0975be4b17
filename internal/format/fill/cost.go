package fill

import (
	"archive/zip"
	"bytes"
	"io"
)

// What a file costs in bytes of heap while it is translated. Each is about the most that was measured.
const (
	packedCost = 4    // a byte of a container, or of its content before that is parsed
	byteCost   = 12   // a byte of a document, with its text, its edits and its result
	tagCost    = 250  // a tag
	nodeCost   = 1000 // a mark that may start a value, a line or an inline code
)

var nodeMarks = []string{"\n", ",", "*", "[", "{", "`", " _"}

func parsedCost(text []byte) int {
	cost := len(text)*byteCost + bytes.Count(text, []byte("<"))*tagCost
	for _, mark := range nodeMarks {
		cost += bytes.Count(text, []byte(mark)) * nodeCost
	}
	return cost
}

func containerCost(raw []byte) int { return len(raw) * packedCost }

// A meter charges for bytes as they are read, and stops at the first refusal.
type meter struct {
	io.Reader
	cost   func([]byte) int
	charge func(bytes int) error
}

func (m meter) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if refusal := m.charge(m.cost(p[:n])); refusal != nil {
		return 0, refusal
	}
	return n, err
}

func (o Options) metered(r io.Reader, cost func([]byte) int) io.Reader {
	if o.Charge == nil {
		return r
	}
	return meter{r, cost, o.Charge}
}

// chargeExpansion charges for the declared content of a zip before any of it is unzipped.
func (o Options) chargeExpansion(raw []byte) error {
	if o.Charge == nil {
		return nil
	}
	archive, _ := zip.NewReader(bytes.NewReader(raw), int64(len(raw))) // its format reports a fault
	if archive == nil {
		return nil
	}
	for _, f := range archive.File {
		if err := o.Charge(int(min(f.UncompressedSize64, maxFile/packedCost)) * packedCost); err != nil {
			return err
		}
	}
	return nil
}
