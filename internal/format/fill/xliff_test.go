package fill

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/lines"
)

func xliff1(units string) string {
	return `<xliff version="1.2"><file source-language="en"><body>` + units + `</body></file></xliff>`
}

func xliff2(units string) string {
	return `<xliff version="2.0" srcLang="en" trgLang="de"><file>` + units + `</file></xliff>`
}

func seg(id, text string) string { return `<mrk mtype="seg" mid="` + id + `">` + text + `</mrk>` }

var (
	twoSegments = `<source>a b</source><seg-source><g id="1">` + seg("1", "a") + ` ` + seg("2", "b") +
		`</g></seg-source>`
	reviewed = `<segment«→ state="translated" subState="targum:mt-needs-review"»>`
)

var bilingualXMLCases = map[string]string{
	"no-target.xlf": xliff1(`<trans-unit>` + twoSegments + `«→<target ` + marks + `><g id="1">` + seg("1", "A") + ` ` +
		seg("2", "B") + `</g></target>»</trans-unit>`),
	"partly.xlf": xliff1(`<trans-unit>` + twoSegments + `<target«→ ` + marks + `»>` +
		`<mrk mtype="seg" mid="2"«/>→>B</mrk>»` +
		seg("1", "x") + `</target></trans-unit>`),
	"merged.xlf": xliff1(`<trans-unit>` + twoSegments + `<target>x</target></trans-unit>
<trans-unit>` + twoSegments + `<target>` + seg("1", "x") + `</target></trans-unit>`),
	"meant-to-be-empty.xlf": xliff1(`<trans-unit><source>a</source><target state="signed-off"/></trans-unit>
<trans-unit><source>a</source><target state="translated"><x id="1"/></target></trans-unit>`),
	"entity.xlf": `<!DOCTYPE xliff [<!ENTITY p "a">]>` +
		xliff1(`<trans-unit><source>&p;</source>«→<target `+marks+`>A</target>»</trans-unit>`),
	"across.xlf": xliff2(`<unit>` + reviewed + `<source>a <sm id="m" translate="no"/>b</source>` +
		`«→<target>A <sm id="m" translate="no"/>b</target>»</segment>` +
		reviewed + `<source>c</source>«→<target>c</target>»</segment>` +
		reviewed + `<source>d<em startRef="m"/> e</source>«→<target>d<em startRef="m"/> E</target>»</segment></unit>`),
	"released.xlf": xliff2(`<unit translate="no">` + reviewed + `<source>a <mrk translate="yes">b</mrk></source>` +
		`«→<target>a <mrk translate="yes">B</mrk></target>»</segment><segment><source>c</source></segment></unit>`),
	"a.sdlxliff": xliff1(`<internal-file>UEsD
BBQ=</internal-file><trans-unit><source>a b c d</source><seg-source>` +
		seg("1_x0020_a", "a") + seg("2", "b") + seg("3", "c") + seg("4", "d") + `</seg-source><target>` +
		seg("1_x0020_a", "«→A»") + seg("2", "") + seg("3", "") + seg("4", "«d→D»") + `</target><sdl:seg-defs>
<sdl:seg id="1 a"« percent="0"→ conf="Draft" origin="mt" origin-system="Targum"» />
<sdl:seg id="2" locked="true"/><sdl:seg id="3" conf="Translated"/>
<sdl:seg id="4" origin="«source"→mt" conf="Draft" origin-system="Targum"»></sdl:seg></sdl:seg-defs></trans-unit>`),
	"a.mqxliff": xliff1(`<trans-unit mq:status="«NotStarted→MachineTranslated»"><source>a</source><target>«→A»</target>
<mq:historical-unit><source>b</source><target/></mq:historical-unit></trans-unit>
<trans-unit mq:status="NotStarted" mq:locked="locked"><source>a</source><target/></trans-unit>`),
	"a.ts": `<!DOCTYPE TS>
<TS version="2.1"«→ language="de"»><context><name>W</name>
<message><source>a &lt; b</source><translation type="unfinished"«/>→>A &lt; B</translation>»</message>
<message><source>a<byte value="x1b"/>b</source>` +
		`<translation type="unfinished">«→A<byte value="x1b"/>B»</translation></message>
<message><source>&lt;b>a&lt;/b></source><translation type="unfinished">«→&lt;b&gt;A&lt;/b&gt;»</translation></message>
<message><source>ab&#x9c;a</source><translation type="unfinished"«>→ variants="yes">` +
		`<lengthvariant>AB</lengthvariant><lengthvariant>A</lengthvariant>»</translation></message>
<message><source>a</source><translation type="unfinished">draft</translation></message>
<message><source>a</source><translation type="vanished"></translation></message>
<message><source>a</source><translation></translation></message>
<message numerus="yes"><source>%n entry(ies)</source>
  <translation type="unfinished">
    <numerusform>«→%n ENTRY</numerusform>
    <numerusform>%n ENTRIES»</numerusform>
  </translation></message>
<message numerus="yes"><source>%n file(s)</source><translation type="unfinished"><numerusform>x</numerusform>` +
		`<numerusform>«→%n FILES»</numerusform></translation></message>
</context></TS>`,
}

func TestBilingualXMLChangesOnlyWhatIsUntranslated(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	for name, c := range bilingualXMLCases {
		for _, save := range []func(string) string{strings.Clone, utf16, crlf} {
			before, after := save(change.ReplaceAllString(c, "$1")), save(change.ReplaceAllString(c, "$2"))
			for _, input := range []string{before, after} {
				if got, err := filled(name, input, shout); got != after {
					t.Fatalf("%s: %v\n%s", name, err, got)
				}
			}
		}
	}
}

func TestCodesThatMustKeepTheirOrderDo(t *testing.T) {
	item := regexp.MustCompile(`<span[^>]*>\w</span>|<img[^>]*>|.`)
	reverse := func(texts []string, html bool) ([]string, error) {
		for i, text := range texts {
			items := item.FindAllString(text, -1)
			slices.Reverse(items)
			texts[i] = strings.Join(items, "")
		}
		return shout(texts, html)
	}
	const first, second = `<pc id="1" canReorder="firstNo">`, `<pc id="2" canReorder="no">`
	for source, want := range map[string]string{
		`<pc id="1">a</pc> <pc id="2">b</pc>`:   `<pc id="2">B</pc> <pc id="1">A</pc>`,
		first + `a</pc> ` + second + `b</pc>cd`: first + `A</pc> ` + second + `B</pc>DC`,
		`ab` + first + `c</pc>`:                 first + `C</pc>BA`,
		`a<ec startRef="1"/>b<sc id="2"/>`:      `A<ec startRef="1"/>B<sc id="2"/>`,
	} {
		got, err := filled("a.xlf", xliff2(`<unit><segment><source>`+source+`</source></segment></unit>`), reverse)
		if !strings.Contains(got, "<target>"+want+"</target>") {
			t.Errorf("want %s, got %s and %v", want, got, err)
		}
	}
}

func TestQtFormsAreTranslatedWithTheirNumbers(t *testing.T) {
	const file = `<TS><message numerus="yes"><source>%n file(s)</source><translation type="unfinished">` +
		`<numerusform/><numerusform/></translation></message></TS>`
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(file)), nil }
	for language, want := range map[string][]string{
		"ru": {"21 file", "22 files", "25 files"},
		"pt": {"1 file", "21 files"},
		"tr": {"21 files"},
		"lv": {"21 file", "22 files", "0 files"},
	} {
		var sent []string
		var out strings.Builder
		_, err := Write(&out, lines.Blob{Name: "a.ts", OpenRaw: open}, Options{Source: "en", Target: language},
			func(texts []string, _ bool) ([]string, error) {
				sent = append(sent, texts...)
				return texts, nil
			})
		if !slices.Equal(sent, want) || strings.Count(out.String(), "<numerusform") != len(want) {
			t.Errorf("%s: sent %q and got %s, %v", language, sent, out.String(), err)
		}
	}
}

func TestQtRichTextIsHTMLUnlessItHasAKey(t *testing.T) {
	for source, want := range map[string]bool{"<b>a</b>&nbsp;b": true, "&Open <b>a</b>": false, "<none>": false} {
		if isQtHTML(source) != want {
			t.Errorf("%q: want %v", source, want)
		}
	}
}

func TestQtFaultsHaveTheirLine(t *testing.T) {
	for content, want := range map[string]string{
		"\n<TS language='fr'></TS>":                    "a.ts:2: it is to be translated into fr",
		"<TS><message>\n<source>a<b>c</b>":             "a.ts:2: <b> cannot be inside <source>",
		"<TS><message>\n\n<source><byte value='zz'/>":  "a.ts:3: the value of a <byte>",
		"<TS><message>\n<source>a</source></context>a": "a.ts:2: </context> does not match",
	} {
		if got, err := filled("a.ts", content, shout); got != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %q and %v", want, got, err)
		}
	}
}

// FuzzBilingualXML checks that a filled file can be parsed, and has nothing left to fill.
func FuzzBilingualXML(f *testing.F) {
	for name, c := range bilingualXMLCases {
		f.Add(strings.HasSuffix(name, ".ts"), change.ReplaceAllString(c, "$1"))
	}
	f.Fuzz(func(t *testing.T, isQt bool, content string) {
		name := map[bool]string{true: "a.ts", false: "a.xlf"}[isQt]
		if once, err := filled(name, content, shout); err == nil {
			if twice, err := filled(name, once, shout); twice != once {
				t.Errorf("%v\n%q\n%q", err, once, twice)
			}
		}
	})
}
