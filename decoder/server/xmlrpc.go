package server

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
)

// An rpcValue is an XML-RPC value, of the types that Moses's server uses.
type rpcValue struct {
	Bare    string     `xml:",chardata"`
	String  *string    `xml:"string"`
	Int     *int       `xml:"int"`
	I4      *int       `xml:"i4"`
	Boolean *int       `xml:"boolean"`
	Double  *string    `xml:"double"`
	Struct  *rpcStruct `xml:"struct"`
	Array   *rpcArray  `xml:"array"`
}

type rpcArray struct {
	Values []rpcValue `xml:"data>value"`
}

type rpcStruct struct {
	Members []rpcMember `xml:"member"`
}

type rpcMember struct {
	Name  string   `xml:"name"`
	Value rpcValue `xml:"value"`
}

func structOf(members ...rpcMember) rpcValue { return rpcValue{Struct: &rpcStruct{members}} }

// text spells a value of any simple type.
func (v rpcValue) text() string {
	if number := cmp.Or(v.Int, v.I4, v.Boolean); number != nil {
		return strconv.Itoa(*number)
	}
	return *cmp.Or(v.String, &v.Bare)
}

func parseMoses(body []byte) (j job, err error) {
	var call struct {
		Method  string      `xml:"methodName"`
		Members []rpcMember `xml:"params>param>value>struct>member"`
	}
	if xml.Unmarshal(body, &call) != nil {
		return j, badRequest("the body is not an XML-RPC call in UTF-8")
	}
	if call.Method != "translate" {
		return j, badRequest("the only method is translate")
	}
	for _, m := range call.Members {
		switch value := m.Value.text(); m.Name {
		case "text":
			j.texts = []string{value}
		case "source":
			j.source = value
		case "target":
			j.target = value
		case "align":
			j.options.Alignment = value != "0" && !strings.EqualFold(value, "false")
		case "nbest":
			j.options.Features = true // which keeps it from the cache, where scores are not kept
			if j.options.NBest, err = strconv.Atoi(value); err != nil {
				return j, badRequest("nbest must be a whole number")
			}
		}
	}
	if j.texts == nil {
		return j, badRequest("translate takes one struct with a member named text")
	}
	return j, nil
}

func (s *Server) mosesTranslate(ctx *fasthttp.RequestCtx) error {
	if err := s.authorize(ctx, "", fasthttp.StatusForbidden); err != nil {
		return err
	}
	j, err := parseMoses(ctx.PostBody())
	if err != nil {
		return err
	}
	answers, err := s.run(ctx, &j)
	if err != nil {
		return err
	}
	list := answers[0].list
	members := []rpcMember{{"text", rpcValue{String: &list[0].Text}}}
	if j.options.Alignment {
		members = append(members, rpcMember{"align", mosesAlignment(j.texts[0], list[0])})
	}
	if j.options.NBest > 0 {
		entries := make([]rpcValue, len(list))
		for i, t := range list {
			score := strconv.FormatFloat(t.Score, 'f', 4, 64)
			entries[i] = structOf(rpcMember{"hyp", rpcValue{String: &t.Text}}, rpcMember{"totalScore", rpcValue{Double: &score}})
		}
		members = append(members, rpcMember{"nbest", rpcValue{Array: &rpcArray{entries}}})
	}
	return replyRPC(ctx, "<params><param>", structOf(members...), "</param></params>")
}

// mosesAlignment gives each phrase pair's first and last words, counted between spaces.
func mosesAlignment(source string, t decoder.Translation) rpcValue {
	inSource, inTarget := wordStarts(source), wordStarts(t.Text)
	word := func(name string, starts []int, offset int) rpcMember {
		after, _ := slices.BinarySearch(starts, offset+1)
		return rpcMember{name, rpcValue{Int: new(after - 1)}}
	}
	var pairs []rpcValue
	for _, p := range t.Alignment.Phrases {
		if p.Source.Start == p.Source.End || p.Target.Start == p.Target.End {
			continue
		}
		pairs = append(pairs, structOf(word("src-start", inSource, p.Source.Start), word("src-end", inSource, p.Source.End-1),
			word("tgt-start", inTarget, p.Target.Start), word("tgt-end", inTarget, p.Target.End-1)))
	}
	return rpcValue{Array: &rpcArray{pairs}}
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

func replyRPC(ctx *fasthttp.RequestCtx, before string, value rpcValue, after string) error {
	ctx.SetContentType("text/xml")
	ctx.SetBodyString(xml.Header + "<methodResponse>" + before)
	defer ctx.Response.AppendBodyString(after + "</methodResponse>\n")
	return xml.NewEncoder(ctx).EncodeElement(value, xml.StartElement{Name: xml.Name{Local: "value"}})
}

// mosesFail sends a fault, whose code is the status. XML-RPC wants status 200 for it,
// but a proxy should see that the server is busy.
func mosesFail(ctx *fasthttp.RequestCtx, r refusal) {
	if r.status == fasthttp.StatusBadRequest {
		ctx.SetStatusCode(fasthttp.StatusOK)
	}
	fault := structOf(rpcMember{"faultCode", rpcValue{Int: &r.status}}, rpcMember{"faultString", rpcValue{String: &r.message}})
	_ = replyRPC(ctx, "<fault>", fault, "</fault>") // these always encode
}
