package xmlscan

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/orisano/gosax"

	"github.com/targum-mt/targum/internal/format/lines"
)

const (
	maxProlog      = 1 << 20
	maxEntityDepth = 40
	maxGrowth      = 10 // entities may add lines.MaxEntry bytes, and this many times the text so far

	quoted      = `"[^"]*"|'[^']*'`
	comment     = `<!--(?:[^-]|-[^-])*-->`
	instruction = `<\?(?:[^?]|\?[^>])*\?>`
	subset      = `\[(?:` + comment + `|` + instruction + `|` + quoted + `|[^"'\]])*\]\s*`
)

var (
	doctype = regexp.MustCompile(`^(?:\s|` + comment + `|` + instruction + `)*` +
		`<!DOCTYPE((?:` + quoted + `|[^"'\[>])*(?:` + subset + `)?)>`)
	// The other alternatives step over what may only look like a declaration.
	entityDeclaration = regexp.MustCompile(comment + `|` + instruction +
		`|<!ENTITY\s+([^\s%]+)\s+(` + quoted + `|SYSTEM|PUBLIC)|` + quoted)
	characterReference = regexp.MustCompile(`&#\w+;`)
	predefined         = []string{"lt", "gt", "amp", "apos", "quot"}
)

// An entity is a name that a DOCTYPE gives to some text.
type entity struct {
	text     []byte
	external bool
}

// readProlog finds the entities that a document declares, and returns a reader of the whole document.
// There the brackets inside the DOCTYPE are blanked, since gosax would count even those in quotes.
func readProlog(r io.Reader) (entities map[string]entity, whole io.Reader) {
	var head bytes.Buffer
	at := doctype.FindReaderSubmatchIndex(bufio.NewReader(io.TeeReader(io.LimitReader(r, maxProlog), &head)))
	if at != nil {
		inside := head.Bytes()[at[2]:at[3]]
		entities = declaredIn(string(inside))
		for i, c := range inside {
			if c == '<' || c == '>' {
				inside[i] = ' '
			}
		}
	}
	return entities, io.MultiReader(&head, r)
}

func declaredIn(doctype string) map[string]entity {
	entities := map[string]entity{}
	for _, match := range entityDeclaration.FindAllStringSubmatch(doctype, -1) {
		name, value := match[1], match[2]
		_, known := entities[name]
		switch {
		case name == "" || known || slices.Contains(predefined, name):
		case !strings.ContainsAny(value[:1], `"'`):
			entities[name] = entity{external: true}
		default:
			text := characterReference.ReplaceAllFunc([]byte(value[1:len(value)-1]), character)
			entities[name] = entity{text: text}
		}
	}
	return entities
}

// character resolves a reference. A bad one stays, to fail where the entity is used.
func character(reference []byte) []byte {
	c, err := gosax.Unescape(bytes.Clone(reference))
	if err != nil {
		return reference
	}
	return c
}

// withEntities replaces the document's own entities, and leaves XML's predefined ones.
func (x *Scanner) withEntities(text []byte) []byte {
	if len(x.entities) == 0 || bytes.IndexByte(text, '&') < 0 {
		return text
	}
	return x.expand(nil, text, 0)
}

func (x *Scanner) expand(out, text []byte, depth int) []byte {
	for x.Err == nil {
		before, rest, found := bytes.Cut(text, []byte("&"))
		out = append(out, before...)
		if !found {
			break
		}
		end := bytes.IndexAny(rest, ";&")
		name := rest[:max(end, 0)]
		e, declared := x.entities[string(name)]
		if !declared || rest[end] != ';' {
			out, text = append(out, '&'), rest
			continue
		}
		x.expanded += len(e.text)
		switch {
		case e.external:
			x.Fail(fmt.Sprintf("the entity &%s; is in another file, which is never read", name))
		case bytes.IndexByte(e.text, '<') >= 0:
			x.Fail(fmt.Sprintf("the entity &%s; holds markup; write it out in place", name))
		case depth == maxEntityDepth:
			x.Fail(fmt.Sprintf("the entity &%s; refers to itself, or is nested too deeply", name))
		case x.expanded > lines.MaxEntry+maxGrowth*x.To || len(out) > lines.MaxEntry:
			x.Fail(lines.OverLimit("the text that entities expand to", lines.MaxEntry))
		}
		out, text = x.expand(out, e.text, depth+1), rest[end+1:]
	}
	return out
}
