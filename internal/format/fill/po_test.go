package fill

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/gettext"
	"github.com/targum-mt/targum/internal/format/lines"
)

const booksEntry = "#, c-format\nmsgid \"one book\"\nmsgid_plural \"%d books\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n"

var countedBooks = regexp.MustCompile(`(\d+) books`)

// showNumbers stands in for a translator, and spells out the number that it saw.
func showNumbers(texts []string, _ bool) ([]string, error) {
	for i := range texts {
		texts[i] = countedBooks.ReplaceAllString(texts[i], "$1 books#$1")
	}
	return texts, nil
}

// filledPO returns the translations of a catalogue once it is filled, with its header's first.
func filledPO(t *testing.T, content string, o Options, translate Translate) (translations []string, count int) {
	t.Helper()
	var out strings.Builder
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }
	count, err := Write(&out, lines.Blob{Name: "a.po", OpenRaw: open}, o, translate)
	if err != nil {
		t.Fatal(err)
	}
	written := document{content: out.String()}
	if err := gettext.ParsePO(written.text(), func(e *gettext.Entry) error {
		translations = append(translations, strings.Join(e.Translations, "|"))
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return translations, count
}

func TestPOTemplatesGetTheTargetsForms(t *testing.T) {
	const template = "msgid \"\"\nmsgstr \"Language: \\nContent-Type: text/plain; charset=CHARSET\\n" +
		"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n\"\n\n"
	for target, want := range map[string]string{
		"ru": "%d books#21|%d books#22|%d books#25",
		"ar": "%d books#0|one book|%d books#2|%d books#3|%d books#21|%d books#100",
		"fr": "%d books#1|%d books#21",
		"de": "one book|%d books#21",
		"ja": "%d books#21",
	} {
		for _, head := range []string{template, ""} {
			got, _ := filledPO(t, head+booksEntry, Options{Source: "en", Target: target}, showNumbers)
			h := gettext.Header(got[0])
			if got[1] != want || h.Field("Language") != target ||
				h.Field("Content-Type") != "text/plain; charset=UTF-8" ||
				h.Field("Plural-Forms") != gettext.UsualRule(target).Text {
				t.Errorf("%s: %q", target, got)
			}
		}
	}
}

func TestPOFaultyRuleIsAnError(t *testing.T) {
	_, err := filled("a.po", "msgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural=(n;\"\n"+booksEntry, shout)
	if err == nil || err.Error() != "a.po:1: the header's plural= cannot be read: it ends too soon" {
		t.Error(err)
	}
}

func TestPOCountsThatAreLostAreTranslatedAsPlaceholders(t *testing.T) {
	loseNumbers := func(texts []string, _ bool) ([]string, error) {
		for i := range texts {
			texts[i] = countedBooks.ReplaceAllString(texts[i], "many books") + "!"
		}
		return texts, nil
	}
	if got, _ := filledPO(t, booksEntry, Options{Source: "en", Target: "ja"}, loseNumbers); got[1] != "%d books!" {
		t.Errorf("%q", got)
	}
}

func TestPOFormatStringsStayValidOrEmpty(t *testing.T) {
	const entries = `#, python-format
msgid "for %(user name)s"
msgstr ""

#, c-format
msgid "percent"
msgstr ""

#, no-c-format
msgid "ten percent"
msgstr ""

#, java-format
msgid "can''t {0}"
msgstr ""

msgid "translator-credits"
msgstr ""

msgctxt "EMAIL OF TRANSLATORS"
msgid "Your emails"
msgstr ""
`
	words := strings.NewReplacer("name", "nom", "for", "pour", "percent", "%", "can't", "l'a")
	translate := func(texts []string, _ bool) ([]string, error) {
		for i := range texts {
			texts[i] = words.Replace(texts[i])
		}
		return texts, nil
	}
	var refused []int
	o := Options{Source: "en", Target: "fr", Refused: func(lines []int) { refused = lines }}
	got, count := filledPO(t, entries, o, translate)
	if fmt.Sprintf("%q %d %d", got, count, refused) != `["pour %(user name)s" "" "ten %" "l''a {0}" "" ""] 3 [6]` {
		t.Errorf("%q, %d filled, refused %d", got, count, refused)
	}
}

func TestPOAsksTheMemoryByContextAndCount(t *testing.T) {
	recall := func(text, context string, count int) string { return fmt.Sprint(text, "/", context, "/", count) }
	content := booksEntry + "msgctxt \"verb\"\nmsgid \"Open\"\nmsgstr \"\"\n"
	got, _ := filledPO(t, content, Options{Source: "en", Target: "de", Recall: recall}, shout)
	if got[1] != "one book//1|%d books//21" || got[2] != "Open/verb/-1" {
		t.Errorf("%q", got)
	}
}
