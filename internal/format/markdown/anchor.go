package markdown

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/targum-mt/targum/internal/format/inline"
)

// anchors names a page's headings as GitHub does, and knows which names the page links to.
type anchors struct {
	linked map[string]bool
	uses   map[string]int
}

var ownLink = regexp.MustCompile(`(?:\]\(\s*<?|\]:\s*<?|href=["'])#([^\s()<>"']+)`)

func newAnchors(page string) anchors {
	a := anchors{linked: map[string]bool{}, uses: map[string]int{}}
	if !strings.Contains(page, "#") {
		return a
	}
	for _, link := range ownLink.FindAllStringSubmatch(page, -1) {
		if name, err := url.PathUnescape(link[1]); err == nil {
			a.linked[strings.ToLower(name)] = true
		}
	}
	return a
}

// next returns the name of the next heading if the page links to it, and else "".
func (a anchors) next(heading []token) string {
	name := slug(heading)
	earlier := a.uses[name]
	a.uses[name]++
	if earlier > 0 {
		name += "-" + strconv.Itoa(earlier)
	}
	if !a.linked[name] {
		return ""
	}
	for _, t := range heading {
		if t.Type != inline.Text && strings.Contains(t.Code.raw, "#"+name+"}") { // it keeps the name by itself
			return ""
		}
	}
	return name
}

func slug(heading []token) string {
	var text strings.Builder
	for _, t := range expanded(heading) {
		if t.Type == inline.Text {
			text.WriteString(t.Text)
		} else if strings.HasPrefix(t.Code.raw, "`") {
			text.WriteString(t.Code.raw)
		}
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.TrimSpace(text.String()))
}

// anchorTokens keep a heading's old name.
func anchorTokens(name string) []token {
	return []token{
		{Type: inline.Object, Code: &code{raw: `<a id="` + name + `">`}},
		{Type: inline.Object, Code: &code{raw: "</a>"}},
	}
}
