package server

import (
	"cmp"
	"encoding/xml"
	"strconv"

	"github.com/valyala/fasthttp"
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
	Data rpcData `xml:"data"` // which even an empty array must have
}

type rpcData struct {
	Values []rpcValue `xml:"value"`
}

type rpcStruct struct {
	Members []rpcMember `xml:"member"`
}

type rpcMember struct {
	Name  string   `xml:"name"`
	Value rpcValue `xml:"value"`
}

func structOf(members ...rpcMember) rpcValue { return rpcValue{Struct: &rpcStruct{members}} }
func arrayOf(values []rpcValue) rpcValue     { return rpcValue{Array: &rpcArray{rpcData{values}}} }
func stringOf(text string) rpcValue          { return rpcValue{String: &text} }

func doubleOf(number float32) rpcValue {
	return rpcValue{Double: new(strconv.FormatFloat(float64(number), 'f', -1, 32))}
}

func intMember(name string, number int) rpcMember { return rpcMember{name, rpcValue{Int: &number}} }

// text spells a value of any simple type, and names the others.
func (v rpcValue) text() string {
	switch number := cmp.Or(v.Int, v.I4, v.Boolean); {
	case number != nil:
		return strconv.Itoa(*number)
	case v.isCompound():
		return "<compound>"
	}
	return *cmp.Or(v.String, v.Double, &v.Bare)
}

// readCall returns a call's method, and adds the members of its struct to f.
func readCall(body []byte, f *fields) (method string, _ error) {
	var call struct {
		Method  string      `xml:"methodName"`
		Members []rpcMember `xml:"params>param>value>struct>member"`
	}
	if xml.Unmarshal(body, &call) != nil {
		return "", badRequest("the body is not an XML-RPC call in UTF-8")
	}
	for _, m := range call.Members {
		if m.Name == "text" && m.Value.isCompound() {
			return "", badRequest("text must be a string")
		}
		f.add(m.Name, m.Value.text())
	}
	return call.Method, nil
}

func (v rpcValue) isCompound() bool { return v.Struct != nil || v.Array != nil }

func replyRPC(ctx *fasthttp.RequestCtx, value rpcValue) error {
	return writeRPC(ctx, "<params><param>", value, "</param></params>")
}

func writeRPC(ctx *fasthttp.RequestCtx, before string, value rpcValue, after string) error {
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
	fault := structOf(intMember("faultCode", r.status), rpcMember{"faultString", stringOf(r.message)})
	_ = writeRPC(ctx, "<fault>", fault, "</fault>") // these always encode
}
