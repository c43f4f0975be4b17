package fill

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/lines"
)

func writtenWith(o Options, name, content string, translate Translate) (string, error) {
	var out strings.Builder
	file := lines.Blob{Name: name, OpenRaw: func() (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(content)), nil
	}}
	_, err := Write(&out, file, o, translate)
	return out.String(), err
}

var markupCases = []struct{ name, target, content string }{
	{"a.html", "de", "\ufeff<!-- <html> -->\r\n<HTML «LANG=en→lang=\"de\"» title='lang=x'>\r\n<p>«a→A»</p>"},
	{"a.html", "ar", `<html «xml:lang="en"→xml:lang="ar" lang="ar" dir="rtl"»><p>«a→A»`},
	{"a.html", "pt_BR", `<html «dir=RTL lang→dir="ltr" lang="pt-BR"»><p>«a→A»`},
	{"a.html", "de", "<meta charset=«latin1→utf-8»><p>«\xe9→É»"},
	{"a.txt", "de", "«a→A»\r\n\r\n «b→B»"},
	{"a.xml", "de", "<?xml version='1.0' encoding='«latin1→UTF-8»'?><a b='«\xe9→é»'>«o→Ö»</a>"},
	{"a.xml", "de", `<a xml:lang="«en-US→de»"><e/><b>«a→A» <i xml:lang="la">sic</i> «b→B»</b>
<b its:translate="no"><c>a</c><c its:translate="yes">«a→A»</c></b><b xml:lang="fr">a</b>
<b translate="no">a</b><b class="x notranslate">a</b></a>`},
}

func TestPagesAndXMLStateTheirNewLanguage(t *testing.T) {
	same := func(texts []string, _ bool) ([]string, error) { return texts, nil }
	for _, c := range markupCases {
		before, want := c.content, c.content
		for _, m := range change.FindAllStringSubmatch(c.content, -1) {
			before, want = strings.Replace(before, m[0], m[1], 1), strings.Replace(want, m[0], m[2], 1)
		}
		o := Options{Source: "en", Target: c.target}
		if got, err := writtenWith(o, c.name, before, shout); got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
		if got, err := writtenWith(o, c.name, before, same); got != before || err != nil {
			t.Errorf("unchanged text gave %q, %v; want %q", got, err, before)
		}
	}
}

func TestXMLKeepsTheLinesThatItPreserves(t *testing.T) {
	var seen []string
	o := Options{TranslateXML: func(texts []string, _ bool) ([]string, error) {
		seen = append(seen, texts...)
		return texts, nil
	}}
	_, err := writtenWith(o, "a.xml", "<a><b>one\ntwo</b><b xml:space='preserve'>three\nfour  five</b></a>", nil)
	if got := strings.Join(seen, "|"); got != "one\ntwo|three|four|five" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFilesAreToldFromText(t *testing.T) {
	for head, want := range map[string]string{
		"# A title.\n#\n\nmsgid \"\"\n": "po", "<?xml version='1.0'?>\n<xliff>": "xliff",
		"<?xml version='1.0'?>": "xml", "<!doctype html>": "html", "{\n  \"a\": 1": "json",
		"/* a */\n\"a\" = \"b\";":          "strings",
		"1\n00:00:01,000 --> 00:00:02,000": "srt", "<b>Save</b> it": "", "<resources> holds strings": "",
		"{name} left": "", "# A title": "", "msgid is a keyword": "", "1\n2": "",
	} {
		if got := Recognize(head); got != want {
			t.Errorf("%q is %q, want %q", head, got, want)
		}
	}
	for name, content := range map[string]string{"a.ts": "let a = <T>b", "a.xml": "<tmx><seg>a</seg></tmx>"} {
		if _, err := writtenWith(Options{}, name, content, shout); !errors.Is(err, ErrNoFormat) {
			t.Errorf("%s gave %v", content, err)
		}
	}
	if f, err := formatOf("", "a.xml", []byte("<xliff>")); f.name != "xliff" {
		t.Errorf("XLIFF was taken for %q, %v", f.name, err)
	}
}

func TestTheRootIsFoundInAnyEncoding(t *testing.T) {
	const file = "<?xml version='1.0' encoding='x'?><!-- é… -->\n<a:resources b='é'>"
	for _, head := range []string{file, "\ufeff" + file, utf16(file), strings.ReplaceAll(file, "é…", "\xe9")} {
		if got := rootOf([]byte(head)); got != "resources" {
			t.Errorf("%q has the root %q", head, got)
		}
	}
}

func FuzzMarkup(f *testing.F) {
	for _, c := range markupCases {
		f.Add(c.content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		same := func(texts []string, _ bool) ([]string, error) { return texts, nil }
		for _, name := range []string{"a.html", "a.xml"} {
			o := Options{Source: "en", Target: "he"}
			if got, err := writtenWith(o, name, content, same); err == nil && got != content {
				t.Errorf("%s: %q became %q", name, content, got)
			}
			_, _ = writtenWith(o, name, content, shout) // it must only not panic
		}
	})
}
