package server

import (
	"crypto/rand"
	"mime"
	"sync"
	"time"

	"github.com/valyala/fasthttp"
)

// keptFor is how long a translated file waits for its download.
const keptFor = 10 * time.Minute

// A result is a translated file.
type result struct {
	id, key    string // both unguessable; the key is for the dialect that asks for one
	byLink     bool   // whether its id alone fetches it
	name       string
	content    []byte
	characters int

	fetched bool
	expiry  *time.Timer
}

func (r *result) cost() int { return cap(r.content) + keptFileCost }

// results holds translated files in a part of the requests' memory.
type results struct {
	mutex sync.Mutex
	byID  map[string]*result
	claim claim
	size  int
}

var errNoResult = refusal{fasthttp.StatusNotFound, "no such file; a translated file is kept for ten minutes"}

// keep names a result and stores it. Those that were fetched make room for it, but none that is still awaited.
func (s *results) keep(r *result) error {
	limit := int(s.claim.budget.size / 4)
	if r.cost() > limit {
		return errTooLarge
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.size+r.cost() > limit {
		for _, old := range s.byID {
			if old.fetched {
				s.remove(old)
			}
		}
	}
	if s.size+r.cost() > limit {
		return errBusy
	}
	r.id, r.key = rand.Text(), rand.Text()
	r.expiry = time.AfterFunc(keptFor, func() { s.drop(r) })
	s.byID[r.id] = r
	s.size += r.cost()
	s.claim.resize(s.size)
	return nil
}

// find returns nil if there is no such result.
func (s *results) find(id string) *result {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.byID[id]
}

func (s *results) drop(r *result) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.remove(r)
}

func (s *results) remove(r *result) {
	if s.byID[r.id] == nil {
		return
	}
	r.expiry.Stop()
	delete(s.byID, r.id)
	s.size -= r.cost()
	s.claim.resize(s.size)
}

func (s *results) close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, r := range s.byID {
		s.remove(r)
	}
}

// send replies with a result as a download, which no browser may show as a page of this server.
func (s *results) send(ctx *fasthttp.RequestCtx, r *result) {
	s.mutex.Lock()
	r.fetched = r.fetched || !ctx.IsHead()
	s.mutex.Unlock()
	header := &ctx.Response.Header
	header.SetContentType("application/octet-stream")
	header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": r.name}))
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	ctx.Response.SetBodyRaw(r.content)
}
