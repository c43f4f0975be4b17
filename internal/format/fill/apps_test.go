package fill

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/lines"
)

// keptOrWord matches what a translator leaves alone, or else a word.
var keptOrWord = regexp.MustCompile(`<[^<>]*>|&#?\w+;|%[\d$]*\w|\{\d,select,|(?:from|over)\d\{|\{\d[^{}]*\}|\pL+`)

// louder is shout for texts with placeholders.
func louder(texts []string, _ bool) ([]string, error) {
	for i := range texts {
		texts[i] = keptOrWord.ReplaceAllStringFunc(texts[i], func(s string) string {
			if strings.ContainsAny(s, "<&%{") {
				return s
			}
			return strings.ReplaceAll(strings.ToUpper(s), "O", "Ö")
		})
	}
	return texts, nil
}

func sameTexts(texts []string, _ bool) ([]string, error) { return texts, nil }

// alwaysSays translates every text as one.
func alwaysSays(translation string) Translate {
	return func(texts []string, _ bool) ([]string, error) {
		for i := range texts {
			texts[i] = translation
		}
		return texts, nil
	}
}

func appBlob(name, content string) lines.Blob {
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }
	return lines.Blob{Name: name, OpenRaw: open}
}

func appWritten(name, content string, o Options, translate Translate) (string, error) {
	var out strings.Builder
	_, err := Write(&out, appBlob(name, content), o, translate)
	return out.String(), err
}

// checkChanges translates a case with each kind of line end, and with a translator that changes nothing.
func checkChanges(t *testing.T, name, c string) {
	t.Helper()
	for _, newline := range []string{"\n", "\r\n"} {
		saved := strings.ReplaceAll(c, "\n", newline)
		before, after := change.ReplaceAllString(saved, "$1"), change.ReplaceAllString(saved, "$2")
		if got, err := filled(name, before, louder); got != after {
			t.Errorf("%s: %v\n%s\nwant\n%s", name, err, got, after)
		}
		if got, err := appWritten(name, before, Options{}, sameTexts); got != before {
			t.Errorf("%s is changed: %v\n%s", name, err, got)
		}
	}
}

// checkUpdate takes the existing translation, and what it should become, from a case.
func checkUpdate(t *testing.T, name, source, c string) {
	t.Helper()
	existing := appBlob(name, change.ReplaceAllString(c, "$1"))
	got, err := appWritten(name, source, Options{Source: "en", Target: "de", Existing: &existing}, louder)
	if want := change.ReplaceAllString(c, "$2"); got != want {
		t.Errorf("%s: %v\n%s\nwant\n%s", name, err, got, want)
	}
}

const propertiesCase = `# one \
a=«one→\u00D6NE»
! two
  b\ c\:d  :  «the \
     end→THE END»
e «caf\u00e9 \ud83d\ude00\tx\\→CAF\u00C9 \uD83D\uDE00\tX\\»
f = «\ it's→\ IT'S»
g = «it''s {0}→IT''S {0}»
h = «it's {0}→IT''S {0}»
i = «it''s→IT''S»
j = «use '{' in {0}→USE '{' IN {0}»
k = «{0,choice,0#it''s|1<{0,number} files} left→{0,choice,0#IT\u2019S|1<{0,number} FILES} LEFT»
l = «{0,choice,0#a '#'|1#b} left→{0,choice,0#a '#'|1#b} LEFT»
url = https://example.org/a
class = org.example.Main
on = true
size = 12px
stroke = control shift S
mnemonic = f
exit = «E_xit→E_XIT»
date = MMM d, yyyy
empty
last = «end→END»\`

func TestProperties(t *testing.T) { checkChanges(t, "a.properties", propertiesCase) }

func TestPropertiesEncodings(t *testing.T) {
	for before, after := range map[string]string{
		"# caf\xe9\na=caf\xe9": "# caf\xe9\na=CAF\\u00C9",
		"a=café":               "a=CAFÉ",
		"a=be\rb=see\r":        "a=BE\rb=SEE\r",
	} {
		if got, err := filled("a.properties", before, louder); got != after {
			t.Errorf("%q gives %q, %v", before, got, err)
		}
	}
}

func TestPropertiesUpdate(t *testing.T) {
	checkUpdate(t, "a.properties", "a=red\nb : it''s {0}\nc=true\nd=blue\ne=grey\n",
		"a=rot«→\nb : IT''S {0}»\n# d\nd«→=BLUE\ne=GREY»\\\n")
}

const androidCase = `<?xml version="1.0" encoding="utf-8"?>
<resources xmlns:xliff="x" xmlns:tools="t" tools:locale="«en→de»">
  <!-- a note -->
  <string name="a" translatable="false">name</string>
  <string name="b">«can\'t \"say\" &amp;\u00a0\nit→CAN\'T \"SAY\" &amp;\u00A0\nIT»</string>
  <string name="c">«"it's  a "→IT\'S \u0020A\u0020»</string>
  <string name="d">
    «a wrapped
    line→A WRAPPED LINE»
  </string>
  <string name="e">«a <b>big</b> →A <b>BIG</b> »<xliff:g id="n">app</xliff:g></string>
  <string name="f">«"<xliff:g>it's</xliff:g> me"→<xliff:g>it\'s</xliff:g> ME»</string>
  <string name="g"><![CDATA[«<a href="x">it\'s</a>→<a href=\"x\">IT\'S</a>»]]></string>
  <string name="h">«\@ me &lt;b>up&lt;/b>→\@ ME &lt;b&gt;UP&lt;/b&gt;»</string>
  <string name="i">@string/a</string>
  <string name="j">?attr/name</string>
  <string name="theme_key">theme</string>
  <string name="k"/>
  <color name="l">red</color>
  <style name="m"><item name="n">big</item></style>
  <string-array name="o"><item>«red→RED»</item><item>@string/a</item></string-array>
  <string-array name="theme_values"><item>dark</item></string-array>
  <plurals name="p">
    <item quantity="one"><xliff:g id="n">%d</xliff:g> «file→FILE»</item>
    <item quantity="other">%d «files→FILES»</item>
  </plurals>
</resources>`

func TestAndroid(t *testing.T) { checkChanges(t, "a.xml", androidCase) }

func TestAndroidPluralsAreTheTargets(t *testing.T) {
	const one, other = "\n  <item quantity=\"one\">%d FILE</item>", "\n  <item quantity=\"other\">%d FILES</item>"
	wrap := func(items string) string {
		return "<resources><plurals name=\"p\">" + items + "\n</plurals></resources>"
	}
	few, many := strings.Replace(other, "other", "few", 1), strings.Replace(other, "other", "many", 1)
	for target, items := range map[string]string{"ja": other, "pl": one + few + many + other} {
		source := wrap(strings.ToLower(one + other))
		if got, err := appWritten("a.xml", source, Options{Source: "en", Target: target}, louder); got != wrap(items) {
			t.Errorf("%s: %v\n%s", target, err, got)
		}
	}
}

func TestAndroidUpdate(t *testing.T) {
	const source = `<resources xmlns:x="urn:x">
<string name="a">red</string><string name="b" translatable="false">name</string>
<string name="c">up <x:g>%s</x:g></string><string name="d">blue</string>
<string-array name="e"><item>@string/a</item><item>grey</item></string-array></resources>`
	checkUpdate(t, "a.xml", source, `<resources«→ xmlns:x="urn:x"»>
  <string name="a">rot</string> <!-- a -->«→
  <string name="c">UP <x:g>%s</x:g></string>»
  <string name="d"«/>→>BLUE</string>
  <string-array name="e">
    <item>@string/a</item>
    <item>GREY</item>
  </string-array>»
</resources>`)
	checkUpdate(t, "a.xml", `<resources><string name="a">red</string></resources>`,
		"<resources«/>→>\n    <string name=\"a\">RED</string>\n</resources>»")
}

const appleCase = `/* a "note" = "b"; */
"a" = "«say \"it\"\n\\ \U00e9\101→SAY \"IT\"\n\\ ÉA»"; // more
b.c /* */ = «red→"RED"»;
'd'=«'%1$@ and %@'→"%1$@ AND %@"» ;
"e" = "«see→SEE» %#@files@";
"blue"«→ = "BLUE"»;
"f" = "";
`

func TestAppleStrings(t *testing.T) {
	checkChanges(t, "a.strings", appleCase)
	if got, err := filled("a.strings", utf16(`a = "old";`), louder); got != utf16(`a = "ÖLD";`) {
		t.Errorf("UTF-16 gives %q, %v", got, err)
	}
}

func TestAppleStringsUpdate(t *testing.T) {
	checkUpdate(t, "a.strings", "a = red;\n\n/* b */\n\"b\" = \"blue\";\nc = grey;",
		"a = rot; // a«→\n\n/* b */\n\"b\" = \"BLUE\";»\nc = \"«→GREY»\";\n")
}

func TestAppFaultsHaveTheirLine(t *testing.T) {
	for _, c := range [][2]string{
		{"a.properties", "a=b\\\n  c\\u12"},
		{"a.strings", "a = b;\n\"c\" = \"d\"\ne = f;"},
		{"a.strings", "\n\"c\" = \"d;\n"},
		{"a.strings", "\n/* c\n"},
		{"a.xml", "<resources>\n<string name='a'>\\u1</string></resources>"},
		{"a.xml", "<resources>\n<string name='a'><b></string></resources>"},
		{"a.xml", "<resources><plurals>\n<item quantity='3'/></plurals></resources>"},
		{"a.srt", "1\n00:00:01,000 -> 00:00:02,000\na"},
		{"a.srt", "\n1\nhello"},
		{"a.vtt", "WEBVTT\n00:01.000 --> soon\na"},
	} {
		got, err := filled(c[0], c[1], louder)
		if got != "" || err == nil || !strings.HasPrefix(err.Error(), c[0]+":2:") {
			t.Errorf("%q gives %q, %v", c[1], got, err)
		}
	}
}

// awkward has all that needs an escape in some format.
const awkward = "@ \"it's\" \\u \\ <x & ]]> --> é😀\n\n?  #=: z"

// awkwardly adds awkward to every text.
func awkwardly(texts []string, isHTML bool) ([]string, error) {
	added := awkward
	if isHTML {
		added = strings.NewReplacer("&", "&amp;", "<", "&lt;").Replace(awkward)
	}
	for i := range texts {
		texts[i] = added + " " + texts[i]
	}
	return texts, nil
}

func TestAppEscapesAreReadBack(t *testing.T) {
	for _, c := range [][2]string{
		{"a.properties", "a red"},
		{"a.strings", "a = red;"},
		{"a.xml", "<resources><string name='a'>red</string></resources>"},
		{"a.xml", "<resources><string name='a'><![CDATA[red]]></string></resources>"},
	} {
		written, err := filled(c[0], c[1], alwaysSays(awkward))
		if err != nil {
			t.Fatal(err)
		}
		r, err := openResource(appBlob(c[0], written), Options{}, "")
		if err != nil || r.root.children[0].text != awkward {
			t.Errorf("%s is misread: %v", written, err)
		}
	}
}

func keysOf(e *entry) string {
	keys := e.key + "("
	for _, child := range e.children {
		keys += keysOf(child)
	}
	return keys + ")"
}

// fuzzKeyed checks that a file that can be read is unchanged by an idle translator, and keeps its keys under any.
func fuzzKeyed(f *testing.F, name, seed string) {
	o := Options{Format: name}
	f.Add(change.ReplaceAllString(seed, "$1"))
	f.Fuzz(func(t *testing.T, content string) {
		source, err := openResource(appBlob(name, content), o, "")
		if err != nil {
			return
		}
		if got, err := appWritten(name, content, o, sameTexts); got != content {
			t.Fatalf("changed to %q, %v", got, err)
		}
		written, err := appWritten(name, content, o, awkwardly)
		if err != nil {
			return
		}
		target, err := openResource(appBlob(name, written), o, "")
		if err != nil || keysOf(target.root) != keysOf(source.root) {
			t.Fatalf("%q has other keys: %v", written, err)
		}
	})
}

func FuzzProperties(f *testing.F)   { fuzzKeyed(f, "properties", propertiesCase) }
func FuzzAndroid(f *testing.F)      { fuzzKeyed(f, "android", androidCase) }
func FuzzAppleStrings(f *testing.F) { fuzzKeyed(f, "strings", appleCase) }
