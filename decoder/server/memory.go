package server

import (
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
)

// What the parts of a request cost in bytes of heap. Each is about the most that was measured.
const (
	bodyByteCost   = 12   // a body's byte, with the values that are parsed from it
	lineCost       = 250  // a text or a line: its unit, its cache key and its answer
	termCost       = 400  // an entry of a request's glossary
	tokenCost      = 130  // a token of a text that is being translated
	alignedCost    = 100  // and more if tags are carried over it, or a tree lies over it
	tagCost        = 300  // a tag, with its run of text
	listedCost     = 200  // a token of each translation in a list
	detailCost     = 500  // a token of each translation whose alignment is reported
	reportCost     = 2000 // and each such translation, with its features by name
	termByteCost   = 8    // a byte that a glossary or a memory adds to each translation
	keptFileCost   = 1000 // a result that awaits its download, beyond its content
	connectionCost = 32 << 10
)

// searchMemory is the most that each worker's search may hold.
const searchMemory = 32 << 20

// smallClaim is the memory up to which a request may use the part of the budget that large ones must leave.
const smallClaim = 128 << 10

var errTooLarge = refusal{
	fasthttp.StatusRequestEntityTooLarge, "the request needs more memory than this server has; send less at a time",
}

// A budget is the memory that the requests under way may hold together.
type budget struct {
	size int64
	used atomic.Int64
}

// A claim is one request's part of a budget.
type claim struct {
	budget *budget
	size   atomic.Int64
}

// grow takes more memory, or fails at once: requests that waited while holding some could wait for each other.
func (c *claim) grow(bytes int) error {
	size, used := c.size.Add(int64(bytes)), c.budget.used.Add(int64(bytes))
	limit := c.budget.size
	if size > smallClaim {
		limit -= limit / 8
	}
	if used <= limit {
		return nil
	}
	c.size.Add(-int64(bytes))
	c.budget.used.Add(-int64(bytes))
	if size > limit {
		return errTooLarge
	}
	return errBusy
}

// resize makes the claim the size of what the request holds already, so it cannot fail.
func (c *claim) resize(bytes int) {
	c.budget.used.Add(int64(bytes) - c.size.Swap(int64(bytes)))
}

// Close gives the memory back. fasthttp calls it once the reply has been written.
func (c *claim) Close() error {
	c.resize(0)
	return nil
}

type claimKey struct{}

// claimOf returns the claim of a request, which starts empty.
func (s *Server) claimOf(ctx *fasthttp.RequestCtx) *claim {
	c, ok := ctx.UserValue(claimKey{}).(*claim)
	if !ok {
		c = &claim{budget: &s.budget}
		ctx.SetUserValue(claimKey{}, c)
	}
	return c
}

// countTokens is about the most tokens that a text can have, in a small part of the time that finding them takes.
func countTokens(text string) (tokens int) {
	const firstUnspaced = 0xE0 // from this leading byte on come the scripts in which each character is a token
	inWord := false
	for i := range len(text) {
		switch b := text[i]; {
		case !utf8.RuneStart(b):
		case b|0x20-'a' < 26 || utf8.RuneSelf <= b && b < firstUnspaced && b != 0xC2:
			if !inWord {
				tokens++
			}
			inWord = true
		case b == ' ':
			inWord = false
		default:
			tokens++
			inWord = false
		}
	}
	return tokens
}

// scratchCost is what a unit of so many tokens holds while it is translated.
func (u *unit) scratchCost(tokens int) int {
	translations, cost := max(u.options.NBest, 1), tokens*tokenCost
	if translations > 1 {
		cost += tokens * translations * listedCost
	}
	if u.options.Format != decoder.Text || u.version.ReadsTrees {
		cost += translations * (tokens*alignedCost + strings.Count(u.text, "<")*tagCost)
	}
	return cost
}

// resultCost is what its translations hold until the reply has been written, beyond copies of the body.
func (u *unit) resultCost(tokens int) int {
	translations := max(u.options.NBest, 1)
	cost := len(u.text) * (translations - 1) * bodyByteCost
	if translations > 1 {
		cost += translations * lineCost
	}
	if u.options.Alignment {
		cost += translations * (tokens*detailCost + reportCost)
	}
	return cost
}
