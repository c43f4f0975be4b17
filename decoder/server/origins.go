package server

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/valyala/fasthttp"
)

// origins keeps the web pages that a user visits from using the server through the user's browser.
type origins struct {
	allowed    []string // in lower case; * is any
	hosts      []string // the host names of those
	protection http.CrossOriginProtection
	// checkHost is set where only being on this machine proves that a client may ask. A page can then
	// have its own domain resolve to 127.0.0.1, and so make its requests same-origin (DNS rebinding).
	checkHost bool
}

const anyOrigin = "*"

var (
	errCrossSite = refusal{
		fasthttp.StatusForbidden,
		"this request comes from another site's page; start the server with --cors ORIGIN to allow it",
	}
	errForeignHost = refusal{
		fasthttp.StatusForbidden,
		"this server is for its own machine, but the request's Host names another; " +
			"start the server with --api-key, or with --cors and that host's origin",
	}
)

func newOrigins(allowed []string) (*origins, error) {
	o := new(origins)
	for _, origin := range allowed {
		origin = strings.ToLower(strings.TrimSuffix(origin, "/"))
		o.allowed = append(o.allowed, origin)
		if origin == anyOrigin {
			continue
		}
		parsed, err := url.Parse(origin)
		if err != nil || parsed.Host == "" || origin != parsed.Scheme+"://"+parsed.Host {
			return nil, fmt.Errorf("%q is not an origin such as https://example.org, nor *", origin)
		}
		o.hosts = append(o.hosts, parsed.Hostname())
	}
	return o, nil
}

func isLoopback(address net.Addr) bool {
	tcp, ok := address.(*net.TCPAddr)
	return ok && tcp.IP.IsLoopback()
}

// admit refuses a request that a stranger's page may have sent, and gives the reply to an allowed one its CORS headers.
func (o *origins) admit(ctx *fasthttp.RequestCtx) error {
	request, reply := &ctx.Request.Header, &ctx.Response.Header
	if o.checkHost && !o.isOwnHost(string(request.Host())) {
		return errForeignHost
	}
	if len(o.allowed) > 0 {
		reply.Set(fasthttp.HeaderVary, fasthttp.HeaderOrigin)
	}
	origin, site := string(request.Peek(fasthttp.HeaderOrigin)), string(request.Peek("Sec-Fetch-Site"))
	if origin == "" && site == "" {
		return nil
	}
	if origin != "" && (slices.Contains(o.allowed, origin) || slices.Contains(o.allowed, anyOrigin)) {
		reply.Set(fasthttp.HeaderAccessControlAllowOrigin, origin)
		reply.Set(fasthttp.HeaderAccessControlExposeHeaders, fasthttp.HeaderRetryAfter)
		return nil
	}
	judged := http.Request{
		Method: string(request.Method()), Host: string(request.Host()), URL: new(url.URL),
		Header: http.Header{"Origin": {origin}, "Sec-Fetch-Site": {site}},
	}
	if ctx.IsOptions() { // a preflight asks on behalf of such a request
		judged.Method = http.MethodPost
	}
	if o.protection.Check(&judged) != nil {
		return errCrossSite
	}
	return nil
}

// isOwnHost says whether a Host header is allowed, or is one that no stranger can register:
// an address, a bare name such as localhost or a proxy's upstream, or a name in a reserved domain.
func (o *origins) isOwnHost(host string) bool {
	name := strings.ToLower(strings.TrimSuffix((&url.URL{Host: host}).Hostname(), "."))
	if !strings.Contains(name, ".") || slices.Contains(o.hosts, name) {
		return true
	}
	if _, err := netip.ParseAddr(name); err == nil {
		return true
	}
	return strings.HasSuffix(name, ".localhost") || strings.HasSuffix(name, ".internal")
}

// answerPreflight reports whether a request was an allowed page asking what it may send, and tells it.
func answerPreflight(ctx *fasthttp.RequestCtx, methods []string) bool {
	reply := &ctx.Response.Header
	if !ctx.IsOptions() || reply.Peek(fasthttp.HeaderAccessControlAllowOrigin) == nil {
		return false
	}
	reply.Set(fasthttp.HeaderAccessControlAllowMethods, strings.Join(methods, ", "))
	asked := ctx.Request.Header.Peek(fasthttp.HeaderAccessControlRequestHeaders)
	reply.SetBytesV(fasthttp.HeaderAccessControlAllowHeaders, asked)
	reply.Set(fasthttp.HeaderAccessControlMaxAge, "600")
	ctx.SetStatusCode(fasthttp.StatusNoContent)
	return true
}
