package xliff

import (
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/xmlscan"
)

// A Status says how far a translation has come, whichever tool's terms the file uses.
type Status int

// The statuses.
const (
	Unstated Status = iota
	Initial         // XLIFF 2's default, which many tools never change
	Pending         // it awaits translation, whatever the target holds
	Draft           // it awaits review
	Translated
	Confirmed // a person has settled it, even if it is empty
)

// The marks for review in XLIFF 1 and 2. The latter has no such state, and leaves sub-states to each tool.
const (
	ReviewState    = "needs-review-translation"
	ReviewSubState = "targum:mt-needs-review"
)

func (u *Unit) status() Status {
	if u.MemoQStatus != "" {
		return memoQStatus(u.MemoQStatus)
	}
	switch u.State {
	case "":
		return Unstated
	case "initial":
		return Initial
	case "new", "needs-translation":
		return Pending
	case "final", "signed-off", "reviewed":
		return Confirmed
	}
	if strings.HasPrefix(u.State, "needs-") && !u.Approved {
		return Draft
	}
	return Translated
}

func memoQStatus(name string) Status {
	switch {
	case name == "NotStarted":
		return Pending
	case name == "Proofread" || strings.HasSuffix(name, "Confirmed"):
		return Confirmed
	}
	return Draft
}

// A tradosSegment is what an <sdl:seg> says of the segment with its id.
type tradosSegment struct {
	tag    lines.Span
	status Status
	locked bool
}

func readTradosSegments(x *xmlscan.Scanner) map[string]tradosSegment {
	segments := map[string]tradosSegment{}
	for range x.Children {
		id := strings.ReplaceAll(x.Attribute("id"), " ", "_x0020_") // as the mid of a split segment has it
		status := tradosStatus(x.Attribute("conf"), x.Attribute("origin"))
		segments[id] = tradosSegment{tag: x.Span, status: status, locked: x.Attribute("locked") == "true"}
	}
	return segments
}

func tradosStatus(confirmation, origin string) Status {
	switch {
	case confirmation == "Translated" || strings.HasPrefix(confirmation, "Approved"):
		return Confirmed
	case origin == "source" || origin == "not-translated":
		return Initial
	case confirmation == "" && !strings.HasSuffix(origin, "mt"): // also nmt and amt
		return Initial
	}
	return Draft
}
