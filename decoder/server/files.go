package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/lines"
)

// A fileJob is a file that a request asks to have translated, in whichever dialect it came.
type fileJob struct {
	name           string
	content        []byte
	source, target string
	byLink         bool      // whether the result is fetched with no key
	until          time.Time // the deadline for all of its texts
	characters     int       // that were translated
}

// readUpload takes the part called file from a form. name, if not empty, replaces the part's own.
func readUpload(ctx *fasthttp.RequestCtx, f *fields, name string) (j fileJob) {
	header, err := ctx.FormFile("file")
	if err != nil {
		f.fail(`"file" is missing: send it as a part of multipart/form-data`)
		return j
	}
	j.name = baseName(cmp.Or(name, header.Filename))
	part, err := header.Open()
	if err == nil {
		j.content, err = io.ReadAll(part)
		err = errors.Join(err, part.Close())
	}
	if err != nil {
		f.fail(`"file" cannot be read`)
	}
	return j
}

// baseName makes a client's name for a file fit to be sent back: it has no folder and no control character.
func baseName(name string) string {
	const longest = 255
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	name = strings.ToValidUTF8(name[max(len(name)-longest, 0):], "")
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, name)
}

// runFile translates a file within one deadline, and keeps the result for its download.
func (s *Server) runFile(ctx *fasthttp.RequestCtx, j *fileJob) (*result, error) {
	j.until = time.Now().Add(s.Deadline)
	if err := s.workers.admit(); err != nil {
		return nil, err
	}
	defer s.workers.leave()
	l, err := s.slotFor(ctx, j)
	if err != nil {
		return nil, err
	}
	v := l.acquire()
	defer v.release()
	var out bytes.Buffer
	err = s.readFile(ctx, j, v, &out, func(texts []string, o decoder.Options) ([]string, error) {
		return s.runBatch(ctx, j, v, texts, o)
	})
	if err != nil {
		return nil, err
	}
	r := &result{name: lines.PlainName(j.name), content: out.Bytes(), characters: j.characters, byLink: j.byLink}
	return r, s.results.keep(r)
}

// A batchFunc translates some of a file's texts.
type batchFunc = func(texts []string, o decoder.Options) ([]string, error)

// readFile claims memory for a file as it expands. An error that is not the server's own is a fault of the file.
func (s *Server) readFile(ctx *fasthttp.RequestCtx, j *fileJob, v *version, out io.Writer, batch batchFunc) error {
	var own error // a parser may put it in words of its own
	o := decoder.FileOptions{
		Text: decoder.Options{Memory: v.memory},
		Charge: func(bytes int) error {
			own = cmp.Or(own, s.claimOf(ctx).grow(bytes))
			return own
		},
		Batch: func(texts []string, o decoder.Options) (translations []string, _ error) {
			translations, own = batch(texts, o)
			return translations, own
		},
	}
	file := decoder.File{Name: j.name, Content: bytes.NewReader(j.content)}
	_, err := v.TranslateFile(context.Background(), out, file, o)
	if own == nil && err != nil {
		return badRequest(err.Error())
	}
	return own
}

// runBatch has the workers and the cache answer some texts of a file.
func (s *Server) runBatch(
	ctx *fasthttp.RequestCtx, j *fileJob, v *version, texts []string, o decoder.Options,
) ([]string, error) {
	options, err := (&job{options: o}).optionsFor(v, s.PopLimit)
	if err != nil {
		return nil, err
	}
	claim := s.claimOf(ctx)
	if err := claim.grow(len(texts) * lineCost); err != nil {
		return nil, err
	}
	defer claim.resize(int(claim.size.Load())) // the searches' scratch is free once the batch is done
	units, prefix := make([]unit, len(texts)), v.cacheKey(options)
	for i, text := range texts {
		units[i] = unit{text: text, version: v, options: options}
		if prefix != "" {
			units[i].key = prefix + text
		}
		j.characters += utf8.RuneCountInString(text)
	}
	if err := s.share(ctx, s.recall(units), time.Until(j.until)); err != nil {
		return nil, err
	}
	translations := make([]string, len(units))
	for i, u := range units {
		translations[i] = u.list[0].Text
	}
	return translations, nil
}

// errSampled ends the reading of a file whose first texts are known.
var errSampled = errors.New("sampled")

// slotFor chooses the model for a file. Where the request leaves that open, the file's first texts decide.
func (s *Server) slotFor(ctx *fasthttp.RequestCtx, j *fileJob) (*slot, error) {
	slots, err := s.candidates(j.source, j.target)
	if err != nil {
		return nil, err
	}
	sample := job{source: j.source}
	if len(slots) == 1 && !sample.detects() {
		return slots[0], nil
	}
	take := func(texts []string, o decoder.Options) ([]string, error) {
		text := strings.Join(texts, "\n")
		sample.texts, sample.options = []string{strings.ToValidUTF8(text[:min(len(text), mostSampled)], "")}, o
		return nil, errSampled
	}
	claim := s.claimOf(ctx)
	held := int(claim.size.Load())
	for _, l := range slots { // a file that states its languages can be read only for a model that has them
		v := l.acquire()
		err = s.readFile(ctx, j, v, io.Discard, take)
		v.release()
		claim.resize(held)
		switch {
		case err == nil: // it has nothing to translate
			return l, nil
		case errors.Is(err, errSampled):
			return s.detectedSlot(&sample, slots)
		}
	}
	return nil, err
}

func (s *Server) detectedSlot(sample *job, slots []*slot) (*slot, error) {
	sources, err := s.sourcesOf(sample, slots)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(slots, sources[0].slot) {
		return nil, badRequest(fmt.Sprintf("the file seems to be in %s already; name its source language",
			sources[0].Language))
	}
	return sources[0].slot, nil
}
