package bitext

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
	"golang.org/x/text/encoding/unicode"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var enDe = Options{Source: "en", Target: "de"}

// inFolder moves the test to a new folder that holds the files given as name, content, name, content.
func inFolder(t *testing.T, files ...string) {
	t.Chdir(t.TempDir())
	for file := range slices.Chunk(files, 2) {
		must(0, os.MkdirAll(filepath.Dir(file[0]), 0o700))
		must(0, os.WriteFile(file[0], []byte(file[1]), 0o600))
	}
}

// outcome is "source=target|" for each pair, and then the report or the error.
func outcome(path string, o Options) string {
	var report, out strings.Builder
	pairs, err := Collect(path, o, func(line string) { report.WriteString(filepath.ToSlash(line) + "\n") })
	for _, p := range pairs {
		fmt.Fprintf(&out, "%s=%s|", p.Source, p.Target)
	}
	return fmt.Sprint("|", out.String(), report.String(), err)
}

func tmx(units ...string) string {
	return "<tmx><header/><body>\n<tu>" + strings.Join(units, "</tu>\n<tu>") + "</tu></body></tmx>"
}

func tuv(tag, segment string) string {
	return `<tuv xml:lang="` + tag + `"><note>no</note><seg>` + segment + "</seg></tuv>"
}

func po(language, charset, entries string) string {
	return "msgid \"\"\nmsgstr \"\"\n\"Language: " + language + "\\n\"\n" +
		"\"Content-Type: text/plain; charset=" + charset + "\\n\"\n\n" + entries
}

// mo compiles originals and translations, given in turn.
func mo(order binary.ByteOrder, texts ...string) string {
	n := uint32(len(texts) / 2)
	words, pool := []uint32{0x950412de, 0, n, 28, 28 + 8*n, 0, 0}, ""
	for side := range 2 {
		for i := side; i < len(texts); i += 2 {
			words = append(words, uint32(len(texts[i])), 28+16*n+uint32(len(pool)))
			pool = pool + texts[i] + "\x00"
		}
	}
	return string(must(binary.Append(nil, order, words))) + pool
}

// dependentMO holds one system-dependent message, "%<PRIu64> a", translated as "%<PRIu64> b".
func dependentMO() string {
	words := []uint32{0x950412de, 1, 0, 48, 48, 0, 0, 1, 48, 1, 56, 60, 7, 104, 64, 84, 111, 1, 0, 3, 1<<32 - 1, 115,
		1, 0, 3, 1<<32 - 1}
	return string(must(binary.Append(nil, binary.LittleEndian, words))) + "PRIu64\x00% a\x00% b\x00"
}

func utf16(text string) string {
	return must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text))
}

func compressed(text string, open func(io.Writer) io.WriteCloser) string {
	var b bytes.Buffer
	w := open(&b)
	must(io.WriteString(w, text))
	must(0, w.Close())
	return b.String()
}

func gzipped(text string) string {
	return compressed(text, func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) })
}

var door = tmx(tuv("en", "door") + tuv("de", "Tür"))

var readCases = []struct{ name, content, want string }{
	{"a.tmx", tmx(tuv("DE-de", "Tür") + tuv("en_US", "door")), "|door=Tür|a.tmx: 1 pairs used\n"},
	{"a.tmx", tmx(tuv("en-GB", "lift")+tuv("en-AU", "lift")+tuv("en", "elevator")+tuv("deu", "Aufzug"), tuv("en", "x")),
		"|elevator=Aufzug|a.tmx: 1 pairs used; " +
			"left out 2 alternative wordings (line 2), 1 not in both languages (line 3)"},
	{"a.tmx", tmx(tuv("en", `a <bpt i="1">&lt;b></bpt>b<ept i="1">&lt;/b></ept>c<ph>&lt;br/></ph><hi>d</hi>`) +
		tuv("de", "<![CDATA[<&>]]>&#xFC;&amp;")), "|a bc d=<&>ü&|"},
	{"a.tmx", tmx(tuv("en-US", "a") + tuv("fr", "b")), "it has en-US and fr, but no de"},
	{"a.tmx", utf16(tmx(tuv("en", "\ufffd") + tuv("de", "Tür"))), "|\ufffd=Tür|"},
	{"a.tmx", utf16(door)[2:], "a.tmx:1: invalid UTF-8 text: a NUL"},
	{"a.tmx", `<?xml version="1.0" encoding="ISO-8859-1"?>` + strings.ReplaceAll(door, "ü", "\xfc"), "|door=Tür|"},
	{"a.tmx", `<?xml version="1.0" encoding="ISO-8859-1"?>` + door + "\n", "it is written in UTF-8, not ISO-8859-1"},
	{"a.tmx", strings.ReplaceAll(door, "ü", "\xfc"), "|a.tmx:2: invalid UTF-8"},
	{"a.tmx", strings.ReplaceAll(door, "ü", "&uuml;"), "a.tmx:2: an & that starts no"},
	{"a.tmx", strings.ReplaceAll(door, "ü", "&#xD800;"), "a.tmx:2: an & that starts no"},
	{"a.tmx", strings.ReplaceAll(door, "ü", "<b>"), "a.tmx:2: </seg> does not match the open tag <b>"},
	{"a.tmx", strings.TrimSuffix(door, "</tmx>"), "a.tmx:2: the file ends inside <tmx>"},
	{"a.tmx", "<html/>", "the root element is <html>"},
	{"a.TMX.gz", gzipped(door), "|door=Tür|"},
	{"a.tmx.gz", gzipped(door)[:40], "a.tmx.gz: cannot be read to its end"},
	{"a.tmx.xz", compressed(door, func(w io.Writer) io.WriteCloser { return must(xz.NewWriter(w)) }), "|door=Tür|"},
	{"a.tmx.zst", compressed(door, func(w io.Writer) io.WriteCloser { return must(zstd.NewWriter(w)) }), "|door=Tür|"},

	{"a.xlf", `<xliff version="1.2"><file source-language="de" target-language="en-GB"><body>
<trans-unit><source><g id="1">Tür</g></source><target>door<x id="2"/></target>` +
		`<alt-trans><target>gate</target></alt-trans></trans-unit>
<trans-unit><source>a</source><target state="needs-review-translation">b</target></trans-unit>
<trans-unit><source>c</source><target state="new">c</target></trans-unit>
<group translate="no"><trans-unit><source>d</source><target>d</target></trans-unit></group></body></file></xliff>`,
		`|door=Tür|a.xlf: 1 pairs used; left out 1 awaiting review (line 3), ` +
			`1 marked translate="no" (line 5), 1 untranslated (line 4)`},
	{"a.xliff", `<xliff version="2.0" srcLang="en" trgLang="de"><file><unit>` +
		`<segment><source>a<ph id="1" subType="xlf:lb"/>b</source>
<target><pc id="2">c</pc></target></segment>` +
		`<ignorable><source>.</source><target>.</target></ignorable></unit></file></xliff>`,
		"|a b=c|a.xliff: 1 pairs used\n"},

	{"a.po", po("de_DE", "ISO-8859-1", `msgctxt "house"
msgid "do" "or"
msgstr ""
"T`+"\xfc"+`r\n"

#, c-format, fuzzy
msgid "a"
msgstr "b"

#, fuzzy
#~ msgid "c"
#~ msgstr "d"

msgid "file"
msgid_plural "files"
msgstr[0] "Datei"
msgstr[1] "Dateien"

msgid "e"
msgstr ""`), "|door=Tür\n|file=Datei|files=Dateien|a.po: 3 pairs used; " +
		"left out 1 fuzzy (line 12), 1 obsolete (line 16), 1 untranslated (line 24)\n"},
	{"a.po", po("fr", "UTF-8", ""), "it has en and fr, but no de"},
	{"fr.po", "msgid \"a\"\nmsgstr \"b\"", "it has en and fr, but no de"},
	{"a.po", "msgid \"a\"\nmsgstr \"b\"", "|a=b|a.po: 1 pairs used; it states no language"},
	{"a.po", "msgid \"a\"\nmsgstr \"b", "a.po:2: a string has no closing quote"},
	{"a.po", "msgid \"a\"\nmsgid \"b\"", `a.po:2: expected msgstr or msgid_plural, not "msgid"`},
	{"a.mo", mo(binary.BigEndian, "", "Language: de\nContent-Type: text/plain; charset=latin1\n",
		"house\x04door\x00doors", "T\xfcr\x00T\xfcren"), "|door=Tür|doors=Türen|"},
	{"a.mo", mo(binary.LittleEndian, "door", "T\xfcr"), "a.mo: message 1: invalid UTF-8"},
	{"a.mo", mo(binary.LittleEndian, "door", "Tür")[:46], "cut short"},
	{"a.mo", dependentMO(), "|%<PRIu64> a=%<PRIu64> b|"},

	{"a.csv", "\ufeffMy words;;\r\n;;\r\nid;Deutsch;English (US)\r\n1;\"Tür; Tor\";door, gate\r\n\r\n",
		"|door, gate=Tür; Tor|a.csv: 1 pairs used; left out 1 above the header (line 1)\n"},
	{"a.csv", "Target text,Source text\nTür,door\na,b,c\nd\n",
		"|door=Tür|a.csv: 1 pairs used; left out 1 with too few columns (line 4), 1 with too many columns (line 3)"},
	{"a.csv", "en,de\nc,\na,b\n" + strings.Repeat(",d\n", 5),
		"left out 6 empty (line 2, line 4, line 5, line 6, line 7, ...)\n"},
	{"a.csv", "Englisch,text_de\ndoor,Tür", "|door=Tür|a.csv: 1 pairs used\n"},
	{"a.csv", "en,fr\na,b\n", "by the header on line 1, it has en and fr, but no de"},
	{"a.csv", "a,b;c\n", "by commas or by semicolons"},
	{"a.csv", "a,b,c\n", "it has 3 columns of text"},
	{"a.csv", "en,de\n\"a,b\nc,d\n", "a.csv:2: a quote is not closed"},
	{"a.tsv", "\"Go,\t\"Geh,\nnow.\"\tjetzt.\"\n", "|\"Go,=\"Geh,|now.\"=jetzt.\"|"},
	{"a.tsv", "\"Say \"\"a\"\"\"\t\"b\nc\"\n", "|Say \"a\"=b\nc|"},
	{"a.tsv", "1\tGo.\t2\tGeh.\n", "|Go.=Geh.|"},
	{"a.tsv", "a,b\nc,d\n", "its rows have no tabs"},
	{"deu.txt", utf16("Go.\tGeh.\tCC-BY 2.0 (France) Attribution\n"), "|Go.=Geh.|"},
	{"a.docx", "", "a.docx: not a corpus file by its name"},
}

func TestFilesAreReadOrRefusedWithTheirCause(t *testing.T) {
	for _, c := range readCases {
		inFolder(t, c.name, c.content)
		if got := outcome(c.name, enDe); !strings.Contains(got, c.want) {
			t.Errorf("%q gives\n%s\nnot\n%s", c.content, got, c.want)
		}
	}
}

func zipped(files ...string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for file := range slices.Chunk(files, 2) {
		must(io.WriteString(must(w.Create(file[0])), file[1]))
	}
	must(0, w.Close())
	return b.String()
}

func TestStemsFoldersAndZips(t *testing.T) {
	inFolder(t, "all/b/train.EN", "one\n", "all/b/train.de_DE.gz", gzipped("eins\n"), "all/b/lone.de", "x",
		"all/.git/x.po", "junk",
		"all/a.zip", zipped("README", "", "X.de-en.de", "zwei\n", "X.de-en.en", "two\n", "X.de-en.ids", ""),
		"all/c/fr.po", po("fr", "UTF-8", ""), "all/d.tmx", door, "old.en", "door\n", "old.de", "T\xfcr\n",
		"kin.tmx", tmx(tuv("en-GB", "lift")+tuv("en-AU", "no")+tuv("en-US", "elevator"),
			tuv("zh-TW", "門")+tuv("zh_CN", "门")+tuv("en", "door")))
	for _, c := range []struct {
		path string
		o    Options
		want string
	}{
		{"all", enDe, "|two=zwei|one=eins|door=Tür|"},
		{"all", enDe, "passed over all/b/lone.de: no usable sentence pair: no file in the other language"},
		{"all/a.zip", Options{Source: "de", Target: "en"}, "|zwei=two|"},
		{"all/b/train", enDe, "|one=eins|"},
		{"all/b/train.EN", enDe, "|one=eins|"},
		{"all/b/lone", enDe, "all/b/lone.en: no such file"},
		{"all/c", enDe, "none of its files gives a pair"},
		{"all/c", Options{Source: "de", Target: "fr"}, "X-Source-Language"},
		{"old", enDe, "|old.de:1: invalid UTF-8; give the file's encoding"},
		{"old", Options{Source: "en", Target: "de", Encoding: "latin1"}, "|door=Tür|"},
		{"old", Options{Source: "en", Target: "de", Encoding: "runes"}, `unknown encoding "runes"`},
		{"kin.tmx", Options{Source: "en-US", Target: "en-GB"}, "|elevator=lift|kin"},
		{"kin.tmx", Options{Source: "zh", Target: "en"}, "|门=door|"},
		{"kin.tmx", Options{Source: "zh-Hant", Target: "en"}, "|門=door|"},
	} {
		if got := outcome(c.path, c.o); !strings.Contains(got, c.want) {
			t.Errorf("%s as %v gives\n%s\nnot\n%s", c.path, c.o, got, c.want)
		}
	}
}

func TestLongFilesCrossEveryBuffer(t *testing.T) {
	const n = 20000
	unit, row := tuv("en", "a &amp; b")+tuv("de", "größer"), "a & b\t\"\n\ngrößer\"\n"
	inFolder(t, "a.tmx", utf16(tmx(slices.Repeat([]string{unit}, n)...)), "a.tsv", strings.Repeat(row, n), "bad.tsv",
		strings.Repeat(row, n)+"\xff")
	for _, name := range []string{"a.tmx", "a.tsv"} {
		if !slices.Equal(must(ReadAll(name, enDe)), slices.Repeat([]Pair{{"a & b", "größer"}}, n)) {
			t.Error(name)
		}
	}
	if got := outcome("bad.tsv", enDe); !strings.HasPrefix(got, "|bad.tsv:60001: invalid UTF-8") {
		t.Error(got)
	}
}

func TestGlossaries(t *testing.T) {
	for content, want := range map[string]string{
		"door\tTür\nTargum\nGo\t\ndoor\tTür\n": "[{door Tür} {Targum } {Go }] <nil>",
		"de,en,note\nTür,door,x\n,Targum,\n":   "[{door Tür} {Targum }] <nil>",
		"Term\nTargum\n":                       "[{Targum }] <nil>",
		"door\tTür\n\ndoor\tTor\n":             `[] a.tsv:3: "door" is given as "Tor" here, but as "Tür" on line 1`,
		"door\tTür\n\tTor\n":                   `[] a.tsv:2: "Tor" has no source term`,
		"":                                     "[] a.tsv: it holds no terms",
	} {
		inFolder(t, "a.tsv", content)
		if got := fmt.Sprint(ReadGlossary("a.tsv", enDe)); got != want {
			t.Errorf("%q gives %s", content, got)
		}
	}
}
