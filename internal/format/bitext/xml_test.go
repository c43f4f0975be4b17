package bitext

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func withEntities(declarations, text string) string {
	return "<?xml version='1.0'?><!-- a -->\n<!DOCTYPE tmx SYSTEM 'tmx14.dtd' [" + declarations + "]>" +
		tmx(tuv("en", text)+tuv("de", "x"))
}

// multiplying declares entities of which e9 is a billion times e0.
func multiplying(first string) string {
	declarations := `<!ENTITY e0 "` + first + `">`
	for i := range 9 {
		declarations += fmt.Sprintf(`<!ENTITY e%d "%s">`, i+1, strings.Repeat(fmt.Sprintf("&e%d;", i), 10))
	}
	return declarations
}

func tig(term, status string) string {
	return `<tig><term>` + term + `</term><termNote type="administrativeStatus">` + status + `</termNote></tig>`
}

func termEntry(english, german string) string {
	return `<termEntry><langSet xml:lang="en-US">` + english + `</langSet><langSet xml:lang="de">` + german +
		"</langSet></termEntry>\n"
}

var termbase = "<martif><text><body>\n" +
	termEntry(tig("folder", "")+tig("directory", "deprecatedTerm-admn-sts"),
		tig("Mappe", "supersededTerm-admn-sts")+tig("Ablage", "admittedTerm-admn-sts")+
			tig("Ordner", "preferredTerm-admn-sts")) +
	termEntry(tig("phone", ""), tig("Handy", "forbidden")) +
	termEntry(tig("directory", ""), "<ntig><termGrp><term>\n Ver<hi>zeichnis</hi></term></termGrp></ntig>") +
	termEntry(tig("folder", ""), tig("Faltblatt", "")) +
	"</body></text></martif>"

func segmented(first, second, rest string) string {
	return `<xliff><file source-language="en" target-language="de"><trans-unit><source>a b</source><seg-source>` +
		`<mrk mtype="seg" mid="1">a</mrk> <mrk mtype="seg" mid="2">b</mrk></seg-source><target>` +
		`<mrk mtype="seg" mid="2">` + second + `</mrk> <mrk mtype="seg" mid="1">` + first + `</mrk></target>` + rest +
		`</trans-unit></file></xliff>`
}

const qtMessages = `<context><name>W</name>
<message><source>a<byte value="9"/>b</source><translation variants="yes">
  <lengthvariant>lang</lengthvariant><lengthvariant>l.</lengthvariant></translation></message>
<message numerus="yes"><source>%n file(s)</source><translation>
  <numerusform>%n Datei</numerusform><numerusform>%n Dateien</numerusform><numerusform>x</numerusform>
</translation></message>
<message><source>c</source><translation type="unfinished">C</translation></message>
<message><source>d</source><translation type="vanished">D</translation></message>
</context></TS>`

var xmlCases = []struct{ name, content, want string }{
	{"a.tmx", withEntities(`<!-- it's <!ENTITY p "no"> --><!ENTITY p '&q; > &#38;#60;'><!ENTITY q "]T&amp;">`, "&p;!"),
		"|]T& > <!=x|"},
	{"a.tmx", withEntities(`<!ENTITY p SYSTEM "other.txt">`, "&p;"), "a.tmx:3: the entity &p; is in another file"},
	{"a.tmx", withEntities(`<!ENTITY p "&p;">`, "&p;"), "a.tmx:3: the entity &p; refers to itself"},
	{"a.tmx", withEntities(`<!ENTITY p "<hi>a</hi>">`, "&p;"), "a.tmx:3: the entity &p; holds markup"},
	{"a.tmx", withEntities(`<!ENTITY p "a">`, "&q;"), "a.tmx:3: an & that starts no XML entity"},
	{"a.xlf", segmented("A", "B", ""), "|a=A|b=B|"},
	{"a.xlf", segmented("A", "", ""), "|a=A|a.xlf: 1 pairs used; left out 1 untranslated"},
	{"a.sdlxliff", segmented(`A<mrk mtype="x-sdl-deleted">no</mrk>`, "B", `<sdl:seg-defs>`+
		`<sdl:seg id="1" conf="Translated" locked="true"/><sdl:seg id="2" conf="Draft" origin="mt"/></sdl:seg-defs>`),
		"|a=A|a.sdlxliff: 1 pairs used; left out 1 awaiting review"},
	{"a.mqxliff", `<xliff><file><trans-unit mq:status="MachineTranslated"><source>a</source><target>A</target>` +
		`</trans-unit><trans-unit mq:status="Proofread"><source>b</source><target>B</target>` +
		`</trans-unit></file></xliff>`,
		"|b=B|a.mqxliff: 1 pairs used; left out 1 awaiting review"},
	{"a.ts", `<TS language="de_DE">` + qtMessages, "|a\tb=lang|%n file=%n Datei|%n files=%n Dateien|" +
		"a.ts: 3 pairs used; left out 1 awaiting review (line 7), 1 obsolete (line 8)"},
	{"a_fr.ts", `<TS>` + qtMessages, "it has en and fr, but no de"},
	{"a.ts", "export const a = 1 < 2", "no usable sentence pair: it is not XML"},
	{"a.tbx", termbase, "|folder=Ordner|directory=Ordner|directory=Verzeichnis|folder=Faltblatt|" +
		"a.tbx: 4 pairs used; left out 1 with only deprecated translations (line 3)"},
	{"a.tbx", `<tbx><text><body><conceptEntry><langSec xml:lang="de"><termSec><term>Pforte</term>` +
		`<min:usageStatus>deprecated</min:usageStatus></termSec><termSec><term>Tür</term></termSec></langSec>` +
		`<langSec xml:lang="en"><termSec><term>door</term></termSec></langSec></conceptEntry></body></text></tbx>`,
		"|door=Tür|"},
	{"a.tbx", "<martif>\n<termEntry></martif>", "a.tbx:2: </martif> does not match"},
}

func TestReadXML(t *testing.T) {
	for _, c := range xmlCases {
		inFolder(t, c.name, c.content)
		if got := outcome(c.name, enDe); !strings.Contains(got, c.want) {
			t.Errorf("want %q, got %q", c.want, got)
		}
	}
}

func TestEntitiesCannotMultiplyWithoutBound(t *testing.T) {
	for _, first := range []string{"", "laugh"} {
		inFolder(t, "a.tmx", withEntities(multiplying(first), "&e9;"))
		if got := outcome("a.tmx", enDe); !strings.Contains(got, "a.tmx:3: the text that entities expand to") {
			t.Error(got)
		}
	}
}

func TestNoGlossaryIsIgnored(t *testing.T) {
	const terms, refused = "[{folder Ordner} {directory Verzeichnis}]", "a glossary must be"
	for _, c := range []struct{ name, content, want string }{
		{"a.tbx", termbase, terms},
		{"a.xml", termbase, terms},
		{"a.tmx", door, "[{door Tür}]"},
		{"a.txt", termbase, refused},
		{"terms", "{\n\"a\": \"b\"\n}", refused},
		{"a.yaml", "a: b", "resources must come as"},
		{"a.xml", "<mtf/>", "the root element is <mtf>"},
		{"a.tbx", strings.ReplaceAll(termbase, `"de"`, `"fr"`), "it has en-US and fr, but no de"},
	} {
		inFolder(t, c.name, c.content)
		if got := fmt.Sprint(ReadGlossary(c.name, enDe)); !strings.Contains(got, c.want) {
			t.Errorf("%s: want %s, got %s", c.name, c.want, got)
		}
	}
	inFolder(t, "a.tbx", termbase)
	if got := fmt.Sprint(must(ReadSharedGlossary("a.tbx", enDe))); got != terms {
		t.Error(got)
	}
	if _, err := ReadSharedGlossary("a.tbx", Options{Source: "en", Target: "fr"}); !errors.Is(err, ErrOtherPair) {
		t.Error(err)
	}
}

// FuzzReadXML checks that entities, segments, Qt files and termbases give text or an error.
func FuzzReadXML(f *testing.F) {
	for _, c := range xmlCases {
		f.Add(filepath.Ext(c.name), []byte(c.content))
	}
	f.Fuzz(checkGivesText)
}
