package fill

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/targum-mt/targum/internal/format/lines"
)

var tagOrWord = regexp.MustCompile(`<[^>]*>|&#?\w+;|\pL+`)

// shout stands in for a translator: it writes in capitals, with an Ö for each O.
func shout(texts []string, _ bool) ([]string, error) {
	for i := range texts {
		texts[i] = tagOrWord.ReplaceAllStringFunc(texts[i], func(s string) string {
			if s[0] == '<' || s[0] == '&' {
				return s
			}
			return strings.ReplaceAll(strings.ToUpper(s), "O", "Ö")
		})
	}
	return texts, nil
}

// change matches «before→after» in a case.
var change = regexp.MustCompile(`«([^→]*)→([^»]*)»`)

const marks = `state="needs-review-translation" state-qualifier="mt-suggestion"`

var fillCases = map[string]string{
	"a.po": `msgid ""
msgstr "Language: de\n"
"Plural-Forms: nplurals=3; plural=n%3;\n"

# A comment.
#: a.c:1
«→#, fuzzy
»#| msgid "old"
msgctxt "x"
msgid "\"one\"\n"
"two\n"
msgstr ""«→
"\"ÖNE\"\n"
"TWÖ\n"»

#,«→ fuzzy,» c-format
msgid "cat"
msgid_plural "cats"
«msgstr[0] ""
msgstr[1] ""→msgstr[0] "CATS"
msgstr[1] "CAT"
msgstr[2] "CATS"»

#, fuzzy
msgid " a "
msgstr "«→ A »" # kept

msgid   "done"
msgstr  "fer"
  "tig"

#~ msgid "gone"
#~ msgstr ""`,
	"one.pot": `msgid ""
msgstr "Plural-Forms: nplurals=1; plural=0;\n"

«→#, fuzzy
»msgid "cat"
msgid_plural "cats"
msgstr[0] "«→CATS»"
`,
	"a.xlf": `<xliff version='1.2'><file source-language="en-US" target-language="de"><body>
<trans-unit id="1">
  <source>a &lt; b</source>«→
  <target ` + marks + `>A &lt; B</target>»
  <note>n</note>
</trans-unit>
<trans-unit approved="«yes→no»"><source>it's <g id="1">b<x id="2"/></g> ` +
		`<bpt id="3">&lt;i></bpt>c<ept id="3">&lt;/i></ept> ` +
		`<mrk mtype="protected">keep</mrk></source>
«<target xml:lang="de"/>→<target xml:lang="de" ` + marks + `>IT'S <g id="1">B<x id="2"/></g> ` +
		`<bpt id="3">&lt;i></bpt>C<ept id="3">&lt;/i></ept> ` +
		`<mrk mtype="protected">keep</mrk></target>»</trans-unit>
<trans-unit><source>a</source><target «state="new">a→` + marks + `>A»</target></trans-unit>
<trans-unit translate="no"><source>a</source></trans-unit>
<trans-unit><source>a</source><target>b</target></trans-unit>
</body></file></xliff>`,
	"two.xliff": `<x:xliff version="2.0" srcLang="en"«→ trgLang="de"»><x:file><x:unit>
<x:segment state="«initial"→translated" subState="targum:mt-needs-review"»>` +
		`<x:source><x:sc id="1"/>a<x:pc id="2">b<x:ec startRef="1"/></x:pc></x:source>` +
		`«→<x:target><x:sc id="1"/>A<x:pc id="2">B<x:ec startRef="1"/></x:pc></x:target>»</x:segment>
</x:unit></x:file></x:xliff>`,
}

func filled(name, content string, translate Translate) (string, error) {
	var out strings.Builder
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }
	_, err := Write(&out, lines.Blob{Name: name, OpenRaw: open}, Options{Source: "en", Target: "de"}, translate)
	return out.String(), err
}

func TestFillChangesOnlyWhatIsUntranslated(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	for name, c := range fillCases {
		for _, save := range []func(string) string{strings.Clone, utf16, crlf} {
			before, after := save(change.ReplaceAllString(c, "$1")), save(change.ReplaceAllString(c, "$2"))
			for _, input := range []string{before, after} {
				if got, err := filled(name, input, shout); got != after {
					t.Errorf("%s: %v\n%s", name, err, got)
				}
			}
		}
	}
}

func TestFillKeepsTheEncoding(t *testing.T) {
	const entry = "# \xe9\nmsgid \"o\"\nmsgstr \"\"\n"
	got, err := filled("a.po", header("de", "ISO-8859-1")+entry, shout)
	if !strings.HasSuffix(got, "# \xe9\n#, fuzzy\nmsgid \"o\"\nmsgstr \"\xd6\"\n") {
		t.Errorf("%q, %v", got, err)
	}
	got, err = filled("a.xlf", `<?xml version="1.0" encoding="US-ASCII"?>`+
		`<xliff><file><trans-unit><source>o</source></trans-unit></file></xliff>`, shout)
	if !strings.Contains(got, ">&#214;</target>") {
		t.Error(got, err)
	}
}

func TestFillWritesNothingOnError(t *testing.T) {
	const entry = "msgid \"o\"\nmsgstr \"\"\n"
	const coded = `<xliff><file><trans-unit><source>a<x id="1"/></source></trans-unit></file></xliff>`
	for _, c := range []struct {
		name, content string
		translate     Translate
		want          string
	}{
		{"a.po", header("fr", "UTF-8") + entry, shout, "a.po:1: it is to be translated into fr"},
		{"a.po", header("de", "KOI8-R") + entry, shout, "a.po:6: its translation cannot be written in KOI8-R"},
		{"a.po", entry, func([]string, bool) ([]string, error) { return nil, errors.New("broken") }, "a.po: broken"},
		{"a.xlf", strings.Replace(coded, "<file", `<file source-language="de"`, 1), shout, "translated from de"},
		{"a.xlf", coded, func([]string, bool) ([]string, error) { return []string{"a"}, nil },
			"lost, repeated or crossed"},
	} {
		got, err := filled(c.name, c.content, c.translate)
		if got != "" || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %s, got %q and %v", c.want, got, err)
		}
	}
}

// FuzzFill checks that a filled file can be parsed, and has nothing left to fill.
func FuzzFill(f *testing.F) {
	for name, c := range fillCases {
		f.Add(strings.Contains(name, ".po"), change.ReplaceAllString(c, "$1"))
	}
	f.Fuzz(func(t *testing.T, isPO bool, content string) {
		name := map[bool]string{true: "a.po", false: "a.xlf"}[isPO]
		if once, err := filled(name, content, shout); err == nil {
			if twice, err := filled(name, once, shout); twice != once {
				t.Errorf("%v\n%q\n%q", err, once, twice)
			}
		}
	})
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text) // it can encode any text
	return encoded
}

func header(language, charset string) string {
	return fmt.Sprintf("msgid \"\"\nmsgstr \"\"\n\"Language: %s\\n\"\n\"Content-Type: charset=%s\\n\"\n\n", language,
		charset)
}

func TestAnICUMessageWithCodesIsTranslatedAsText(t *testing.T) {
	const source = `{n, plural, other {<x id="A"/> files}}`
	twice := func(texts []string, html bool) ([]string, error) {
		if html {
			t.Errorf("%q went as HTML", texts)
		}
		return []string{texts[0] + " & " + texts[0]}, nil
	}
	got, err := filled("a.xlf", `<xliff version="1.2"><file><body><trans-unit id="1"><source>`+source+
		`</source></trans-unit></body></file></xliff>`, twice)
	if err != nil || !strings.Contains(got, ">"+source+" &amp; "+source+"</target>") {
		t.Errorf("%s, %v", got, err)
	}
}
