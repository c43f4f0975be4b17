package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/valyala/fasthttp"
)

// fields are a request's named values, from its query and its body alike.
// A field that is null or empty is absent. The first fault in reading them stays in err.
type fields struct {
	parameters map[string][]string        // from the query, a form or an XML-RPC call
	members    map[string]json.RawMessage // of a JSON body, by their names in lower case
	err        error
}

// queryFields reads a request's query.
func queryFields(ctx *fasthttp.RequestCtx) *fields {
	f := new(fields)
	f.addAll(ctx.QueryArgs())
	return f
}

// readFields reads a request's query, and its body of JSON or a form.
func readFields(ctx *fasthttp.RequestCtx) *fields {
	f := queryFields(ctx)
	// JSON is known by its look, whatever the Content-Type claims: curl calls everything a form.
	body := bytes.TrimLeft(ctx.PostBody(), "\ufeff \t\r\n")
	if len(body) > 0 && (body[0] == '{' || bytes.Contains(ctx.Request.Header.ContentType(), []byte("json"))) {
		f.addJSON(body)
		return f
	}
	f.addAll(ctx.PostArgs())
	if parts, err := ctx.MultipartForm(); err == nil {
		for name, values := range parts.Value {
			f.add(name, values...)
		}
	}
	return f
}

func (f *fields) add(name string, values ...string) {
	if f.parameters == nil {
		f.parameters = map[string][]string{}
	}
	f.parameters[name] = append(f.parameters[name], values...)
}

func (f *fields) addAll(args *fasthttp.Args) {
	for name, value := range args.All() {
		f.add(string(name), string(value))
	}
}

func (f *fields) addJSON(body []byte) {
	if !utf8.Valid(body) { // encoding/json would replace the bad bytes in silence
		f.fail("the body is not valid UTF-8")
		return
	}
	err := json.Unmarshal(body, &f.members)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		f.fail("the body is not valid JSON at byte %d", syntax.Offset)
	} else if err != nil {
		f.fail("the body must be a JSON object")
	}
	for _, name := range slices.Sorted(maps.Keys(f.members)) {
		if lower := strings.ToLower(name); f.members[lower] == nil {
			f.members[lower] = f.members[name]
		}
	}
}

func (f *fields) fail(format string, values ...any) {
	if f.err == nil {
		f.err = badRequest(fmt.Sprintf(format, values...))
	}
}

// member is the JSON of a field, or nil.
func (f *fields) member(name string) json.RawMessage {
	if value := f.members[strings.ToLower(name)]; string(value) != "null" {
		return value
	}
	return nil
}

// decode reads the JSON of a field.
func decode[T any](f *fields, name string, data []byte) (value T) {
	err := json.Unmarshal(data, &value)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		f.fail("the field %q cannot hold a %s", name, wrong.Value)
	} else if err != nil {
		f.fail("the field %q must hold JSON", name)
	}
	return value
}

// texts reads a field that may be repeated, or be an array. Empty strings count.
func (f *fields) texts(name string) shaped[string] {
	var s shaped[string]
	if value := f.member(name); value != nil && value[0] == '[' {
		s = shaped[string]{decode[[]string](f, name, value), true}
	} else if value != nil {
		s.values = []string{decode[string](f, name, value)}
	}
	if given := f.parameters[name]; given != nil {
		s.values = slices.Concat(given, s.values)
	}
	s.isArray = s.isArray || len(s.values) > 1
	return s
}

// text spells a field that has one value, however often it is given.
func (f *fields) text(name string) (text string) {
	values := f.parameters[name]
	switch value := f.member(name); {
	case value == nil:
	case value[0] == '"' || value[0] == '[' || value[0] == '{':
		values = append(slices.Clip(values), decode[string](f, name, value))
	default: // a number, true or false
		values = append(slices.Clip(values), string(value))
	}
	for _, value := range values {
		if text == "" {
			text = value
		} else if value != "" && !strings.EqualFold(value, text) {
			f.fail("%q is given twice, with different values", name)
		}
	}
	return text
}

// choice reads a field that must have one of some values, if it is there.
func (f *fields) choice(name string, choices ...string) string {
	value := strings.ToLower(f.text(name))
	if last := len(choices) - 1; value != "" && !slices.Contains(choices, value) {
		f.fail("%q must be %s or %s", name, strings.Join(choices[:last], ", "), choices[last])
	}
	return value
}

func (f *fields) number(name string) int {
	text := strings.TrimSpace(f.text(name))
	number, err := strconv.Atoi(strings.TrimSuffix(text, ".0"))
	if text != "" && err != nil {
		f.fail("%q must be a whole number", name)
	}
	return number
}

func (f *fields) flag(name string, byDefault bool) bool {
	value := f.choice(name, "true", "false", "1", "0")
	return value == "true" || value == "1" || value == "" && byDefault
}

// terms reads a JSON object of strings, which a parameter may spell too.
func (f *fields) terms(name string) map[string]string {
	var terms map[string]string
	if value := f.member(name); value != nil {
		terms = decode[map[string]string](f, name, value)
	}
	for _, value := range f.parameters[name] {
		if terms != nil {
			f.fail("%q is given twice", name)
		} else if value != "" {
			terms = decode[map[string]string](f, name, []byte(value))
		}
	}
	return terms
}

// lack refuses the fields that ask for something that the server does not have.
func (f *fields) lack(names ...string) {
	asks := func(value string) bool { return !slices.Contains([]string{"", `""`, "[]"}, value) }
	for _, name := range names {
		if asks(string(f.member(name))) || slices.ContainsFunc(f.parameters[name], asks) {
			f.fail("this server cannot honour %q; leave it out", name)
		}
	}
}
