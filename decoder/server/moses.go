package server

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/text/markup"
)

// A mosesRequest is a call of translate on Moses's server.
type mosesRequest struct {
	job
	align, wordAlign, breakdown bool
	escaped                     bool  // the client writes Moses's escapes, so it expects them back
	words                       []int // where the client's words start in the text
}

// padding is what clients leave between tokens. Elsewhere three spaces would end a sentence.
var padding = regexp.MustCompile(` {2,}`)

func readMoses(f *fields) mosesRequest {
	r := mosesRequest{
		job:       job{source: f.text("source"), target: f.text("target")},
		align:     f.flag("align", false),
		wordAlign: f.flag("word-align", false),
		breakdown: f.flag("add-score-breakdown", false),
	}
	r.options.Alignment = r.align || r.wordAlign
	r.options.NBest = f.number("nbest")
	r.options.Features = r.options.NBest > 0 // which keeps it from the cache, where scores are not kept
	for _, name := range []string{"sg", "topt"} {
		if f.flag(name, false) {
			f.lack(name)
		}
	}
	f.lack("weights", "lambda", "context-weights")
	texts := f.texts("text").values
	if len(texts) != 1 {
		f.fail("translate takes one struct with a member named text")
		return r
	}
	text := markup.UnescapeMoses(texts[0])
	r.escaped = text != texts[0]
	r.texts = []string{strings.Trim(padding.ReplaceAllString(text, " "), " ")}
	r.words = wordStarts(r.texts[0])
	return r
}

// Moses's tokeniser cuts words at an apostrophe: don 't, l' homme. A quotation mark gets a space on both sides.
var enclitic, proclitic = regexp.MustCompile(`^'\pL`), regexp.MustCompile(`\pL' $`)

// joinClitics undoes those cuts, for a model that splits text by its own rules.
func (r *mosesRequest) joinClitics() {
	text := r.texts[0]
	var joined strings.Builder
	for i, start := range r.words {
		end := len(text)
		if i+1 < len(r.words) {
			end = r.words[i+1]
		}
		word := text[start:end]
		if enclitic.MatchString(text[end:]) || proclitic.MatchString(word) {
			word = strings.TrimSuffix(word, " ")
		}
		r.words[i] = joined.Len()
		joined.WriteString(word)
	}
	r.texts[0] = joined.String()
}

// readsRawText says whether the model that would answer a job does its own tokenising.
func (s *Server) readsRawText(j *job) bool {
	slots, err := s.candidates(j.source, j.target)
	if err != nil {
		return false // running the job reports it
	}
	v := slots[0].acquire()
	defer v.release()
	return !v.Tokenized && !v.ReadsTrees
}

func (s *Server) mosesTranslate(ctx *fasthttp.RequestCtx) error {
	f := queryFields(ctx)
	if err := s.authorize(ctx, f.text("api_key"), fasthttp.StatusForbidden); err != nil {
		return err
	}
	switch method, err := readCall(ctx.PostBody(), f); {
	case err != nil:
		return err
	case method == "system.listMethods": // how OmegaT tests its connection
		return replyRPC(ctx, arrayOf([]rpcValue{stringOf("translate"), stringOf(method)}))
	case method != "translate":
		return badRequest("the methods are translate and system.listMethods")
	}
	r := readMoses(f)
	if f.err != nil {
		return f.err
	}
	if r.escaped && s.readsRawText(&r.job) {
		r.joinClitics()
	}
	answers, err := s.run(ctx, &r.job)
	if err != nil {
		return err
	}
	members := r.describe("text", answers[0].list[0])
	if r.options.NBest > 0 {
		members = append(members, rpcMember{"nbest", r.nbest(answers[0])})
	}
	return replyRPC(ctx, structOf(members...))
}

// describe gives a translation's text under a name, and the alignments that were asked for.
func (r *mosesRequest) describe(name string, t decoder.Translation) []rpcMember {
	text := t.Text
	if r.escaped {
		text = markup.EscapeMoses(text)
	}
	members := []rpcMember{{name, stringOf(text)}}
	if r.align {
		members = append(members, rpcMember{"align", phraseAlignment(inWords(t.Alignment.Phrases, r.words, t.Text))})
	}
	if r.wordAlign {
		members = append(members, rpcMember{"word-align", wordAlignment(inWords(t.Alignment.Words, r.words, t.Text))})
	}
	return members
}

func (r *mosesRequest) nbest(a answer) rpcValue {
	entries := make([]rpcValue, len(a.list))
	for i, t := range a.list {
		members := r.describe("hyp", t)
		if r.breakdown {
			members = append(members, scoreBreakdown(t.Features, a.model)...)
		}
		entries[i] = structOf(append(members, rpcMember{"totalScore", doubleOf(float32(t.Score))})...)
	}
	return arrayOf(entries)
}

// scoreBreakdown gives the features as an n-best list has them, and by name: the dense values, then the sparse.
func scoreBreakdown(values []float32, model *decoder.Model) []rpcMember {
	var scores []rpcMember
	named := model.NameFeatures(values)
	for _, name := range slices.Sorted(maps.Keys(named)) {
		var dense []rpcValue
		for _, value := range named[name] {
			dense = append(dense, doubleOf(value))
		}
		scores = append(scores, rpcMember{name, arrayOf([]rpcValue{arrayOf(dense), structOf()})})
	}
	return []rpcMember{{"fvals", stringOf(model.SpellFeatures(values))}, {"scores", structOf(scores...)}}
}

func phraseAlignment(links []decoder.Link) rpcValue {
	var pairs []rpcValue
	for _, l := range links {
		pairs = append(pairs, structOf(
			intMember("src-start", l.Source.Start), intMember("src-end", l.Source.End-1),
			intMember("tgt-start", l.Target.Start), intMember("tgt-end", l.Target.End-1)))
	}
	return arrayOf(pairs)
}

// wordAlignment links each word of a link's longer side to its place on the other: a term may have many on both.
func wordAlignment(links []decoder.Link) rpcValue {
	var points []rpcValue
	seen := map[[2]int]bool{} // a word and its punctuation may be linked apart
	for _, l := range links {
		sources, targets := l.Source.End-l.Source.Start, l.Target.End-l.Target.Start
		steps := max(sources, targets)
		for i := range steps {
			point := [2]int{l.Source.Start + i*sources/steps, l.Target.Start + i*targets/steps}
			if !seen[point] {
				seen[point] = true
				source, target := intMember("source-word", point[0]), intMember("target-word", point[1])
				points = append(points, structOf(source, target))
			}
		}
	}
	return arrayOf(points)
}

// inWords turns links between bytes into links between words, counted between spaces. Those with an empty side go.
func inWords(links []decoder.Link, inSource []int, target string) (counted []decoder.Link) {
	words := func(starts []int, bytes decoder.Span) decoder.Span {
		afterFirst, _ := slices.BinarySearch(starts, bytes.Start+1)
		end, _ := slices.BinarySearch(starts, bytes.End)
		return decoder.Span{Start: afterFirst - 1, End: end}
	}
	inTarget := wordStarts(target)
	for _, l := range links {
		if l.Source.Start < l.Source.End && l.Target.Start < l.Target.End {
			link := decoder.Link{Source: words(inSource, l.Source), Target: words(inTarget, l.Target)}
			counted = append(counted, link)
		}
	}
	return counted
}

func wordStarts(text string) (starts []int) {
	inWord := false
	for i, r := range text {
		if !inWord && !unicode.IsSpace(r) {
			starts = append(starts, i)
		}
		inWord = !unicode.IsSpace(r)
	}
	return starts
}
