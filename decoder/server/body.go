package server

import (
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/valyala/fasthttp"
)

const (
	// smallBody is how much fasthttp reads before it calls the handler, and the most that a connection keeps for reuse.
	smallBody = 8 << 10
	// gzipCost is the memory of a gzip reader.
	gzipCost = 64 << 10
	// mostDiscarded is how much of a refused body is read, so that its sender can finish and then see the refusal.
	mostDiscarded = 16 << 20
)

func init() { fasthttp.SetBodySizePoolLimit(smallBody, smallBody) }

// readBody makes ctx.PostBody the whole body, unpacked. It claims memory as the bytes arrive.
func (s *Server) readBody(ctx *fasthttp.RequestCtx) error {
	stream, length := ctx.RequestBodyStream(), ctx.Request.Header.ContentLength()
	if stream == nil || length == 0 {
		return nil
	}
	body, err := s.unpack(ctx, stream, length)
	if err != nil {
		if !isTimeout(err) {
			_, _ = io.CopyN(io.Discard, stream, mostDiscarded) // what is left ends the connection
		}
		return s.unreadable(err)
	}
	ctx.Request.Header.Del(fasthttp.HeaderContentEncoding)
	ctx.Request.SetBodyRaw(body)
	return nil
}

// unpack reads a body of some length, or of any if that is negative.
func (s *Server) unpack(ctx *fasthttp.RequestCtx, stream io.Reader, length int) ([]byte, error) {
	if length > s.MaxBody {
		return nil, fasthttp.ErrBodyTooLarge
	}
	claim := s.claimOf(ctx)
	switch strings.ToLower(string(ctx.Request.Header.ContentEncoding())) {
	case "", "identity":
		return s.readClaimed(claim, stream, length)
	case "gzip", "x-gzip":
		if err := claim.grow(gzipCost); err != nil {
			return nil, err
		}
		unpacked, err := gzip.NewReader(io.LimitReader(stream, int64(s.MaxBody)))
		var body []byte
		if err == nil {
			body, err = s.readClaimed(claim, unpacked, -1)
		}
		_, refused := errors.AsType[refusal](err)
		if err == nil || refused || isTimeout(err) || errors.Is(err, fasthttp.ErrBodyTooLarge) {
			return body, err
		}
		return nil, badRequest("the body is not the gzip data that Content-Encoding says")
	}
	ctx.Response.Header.Set(fasthttp.HeaderAcceptEncoding, "gzip")
	return nil, refusal{fasthttp.StatusUnsupportedMediaType, "the only Content-Encoding that this server reads is gzip"}
}

// readClaimed claims no more than twice what has arrived, so a client cannot hold memory by a promise.
func (s *Server) readClaimed(claim *claim, stream io.Reader, length int) (body []byte, _ error) {
	most := length
	if length < 0 {
		most = s.MaxBody + 1
	}
	for len(body) < most {
		more := min(max(len(body), smallBody), most-len(body))
		if err := claim.grow(more * bodyByteCost); err != nil {
			return nil, err
		}
		body = slices.Grow(body, more)
		for end := len(body) + more; len(body) < end; {
			n, err := stream.Read(body[len(body):end])
			body = body[:len(body)+n]
			switch {
			case len(body) > s.MaxBody:
				return nil, fasthttp.ErrBodyTooLarge
			case errors.Is(err, io.EOF) && len(body) >= length:
				return body, nil
			case err != nil:
				return nil, err
			}
		}
	}
	return body, nil
}

// unreadable is the refusal for a request that failed to arrive.
func (s *Server) unreadable(err error) refusal {
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused
	}
	switch {
	case errors.Is(err, fasthttp.ErrBodyTooLarge):
		message := fmt.Sprintf("the body is over the limit of %d bytes", s.MaxBody)
		return refusal{fasthttp.StatusRequestEntityTooLarge, message}
	case isTimeout(err):
		return refusal{fasthttp.StatusRequestTimeout, "the request took too long to arrive"}
	}
	return refusal{fasthttp.StatusBadRequest, "malformed HTTP request, or a header over 16 KiB"}
}

func isTimeout(err error) bool {
	network, ok := errors.AsType[net.Error](err)
	return ok && network.Timeout()
}

// forgetBody lets a large body go, with the fields that were parsed from it. Its connection would keep them.
func forgetBody(ctx *fasthttp.RequestCtx) {
	if ctx.RequestBodyStream() == nil && len(ctx.PostBody()) > smallBody {
		ctx.Request.ResetBody()
		*ctx.PostArgs() = fasthttp.Args{}
	}
}
