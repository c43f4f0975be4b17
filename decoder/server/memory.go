package server

import (
	"sync/atomic"
	"unicode/utf8"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
)

// What the parts of a request cost in bytes of heap. Each is the most that was measured, rounded up.
const (
	bodyByteCost   = 12  // a body's byte, with the values that are parsed from it
	lineCost       = 250 // a text or a line: its unit, its cache key and its answer
	termCost       = 400 // an entry of a request's glossary
	tokenCost      = 130 // a token of a text that is being translated
	markupCost     = 300 // and more if the text has tags or a tree
	listedCost     = 60  // a token of each alternative
	detailCost     = 500 // a token of each translation whose alignment is reported
	termByteCost   = 8   // a byte that a glossary or a memory adds to each translation
	candidateCost  = 400 // a candidate that search has scored, with its part of the forest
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
	if u.options.Format != decoder.Text || u.version.ReadsTrees {
		return tokens * (tokenCost + markupCost)
	}
	return tokens * tokenCost
}

// resultCost is what its translations hold until the reply has been written.
func (u *unit) resultCost(tokens int) int {
	translations := max(u.options.NBest, 1)
	if u.options.Alignment {
		return tokens * translations * detailCost
	}
	return tokens * (translations - 1) * listedCost
}
