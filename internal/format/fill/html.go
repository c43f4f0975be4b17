package fill

import (
	"html"
	"regexp"
	"slices"
	"strings"

	nethtml "golang.org/x/net/html"
	"golang.org/x/text/language"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/text/langtag"
	"github.com/targum-mt/targum/internal/text/markup"
)

func init() {
	register(format{
		name:        "html",
		extensions:  []string{".html", ".htm", ".xhtml"},
		declaration: pageCharset,
		segments:    htmlSegments,
	})
}

var pageCharset = regexp.MustCompile(`(?i)(?:^<\?xml[^>]*\sencoding|<meta\s[^<>]*\bcharset)\s*=\s*["']?([\w.:-]+)`)

// htmlSegments gives the translator the whole page, since it reads HTML itself.
func htmlSegments(d *document) ([]segment, error) {
	d.keepsLines = true
	splice := func(translations []string) error {
		page := withPageLanguage(translations[0], d.options.Target)
		if !d.charset.IsUTF8() {
			page = withUTF8Declaration(markup.DeclareUTF8(page))
			d.convertToUTF8()
		}
		return d.replace(1, lines.Span{To: len(d.content)}, page, d.encoder())
	}
	return []segment{{texts: []string{d.content}, html: true, splice: splice}}, nil
}

// withPageLanguage states a language and its direction in the <html> tag, if the page has one.
func withPageLanguage(page, code string) string {
	tokens := nethtml.NewTokenizer(strings.NewReader(page))
	for from := 0; ; {
		kind := tokens.Next()
		to := from + len(tokens.Raw())
		if kind == nethtml.ErrorToken {
			return page
		}
		if kind == nethtml.StartTagToken {
			if name, _ := tokens.TagName(); string(name) != "html" {
				return page
			}
			return page[:from] + withLanguage(page[from:to], code) + page[to:]
		}
		from = to
	}
}

func withLanguage(tag, code string) string {
	tag = withHTMLAttribute(tag, "lang", languageAttribute(code))
	if _, stated := findHTMLAttribute(tag, "xml:lang"); stated {
		tag = withHTMLAttribute(tag, "xml:lang", languageAttribute(code))
	}
	if isRightToLeft(code) {
		return withHTMLAttribute(tag, "dir", "rtl")
	}
	if at, stated := findHTMLAttribute(tag, "dir"); stated && strings.Contains(strings.ToLower(at.Of(tag)), "rtl") {
		return withHTMLAttribute(tag, "dir", "ltr")
	}
	return tag
}

// htmlAttribute admits what XML does not: no value, or one without quotes.
var htmlAttribute = regexp.MustCompile(`\s([^\s=/>]+)(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]*))?`)

// findHTMLAttribute returns where an attribute lies in a start tag, with its name.
func findHTMLAttribute(tag, name string) (lines.Span, bool) {
	for _, at := range htmlAttribute.FindAllStringSubmatchIndex(tag, -1) {
		if strings.EqualFold(tag[at[2]:at[3]], name) {
			return lines.Span{From: at[2], To: at[1]}, true
		}
	}
	return lines.Span{}, false
}

func withHTMLAttribute(tag, name, value string) string {
	attribute := name + `="` + value + `"`
	if at, ok := findHTMLAttribute(tag, name); ok {
		return tag[:at.From] + attribute + tag[at.To:]
	}
	return strings.TrimSuffix(tag, ">") + " " + attribute + ">"
}

// languageAttribute spells a language code as the value of an attribute.
func languageAttribute(code string) string {
	return html.EscapeString(strings.ReplaceAll(code, "_", "-"))
}

var rightToLeftScripts = []string{"Adlm", "Arab", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"}

func isRightToLeft(code string) bool {
	tag, ok := langtag.Parse(code)
	script, confidence := tag.Script()
	return ok && confidence != language.No && slices.Contains(rightToLeftScripts, script.String())
}
