package fill

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/lines"
)

func eachText(translate func(string) string) Translate {
	return func(texts []string, _ bool) (translations []string, _ error) {
		for _, text := range texts {
			translations = append(translations, translate(text))
		}
		return translations, nil
	}
}

var wordOrCode = regexp.MustCompile(`<[^>]*>|&#?\w+;|\{[^{}]*\}|\$\w+\$|\pL+`)

// capitals stands in for a translator. It tells the number that a plural form came with.
var capitals = eachText(func(text string) string {
	text = wordOrCode.ReplaceAllStringFunc(text, func(s string) string {
		if strings.ContainsAny(s, "<&{$") {
			return s
		}
		return strings.ReplaceAll(strings.ToUpper(s), "O", "Ö")
	})
	return strings.NewReplacer("21 FILES", "21 FILE-A", "22 FILES", "22 FILE-B", "25 FILES", "25 FILE-C").Replace(text)
})

func writeResource(name, source, existing, target string, translate Translate) (string, error) {
	o := Options{Source: "en", Target: target}
	if existing != "" {
		o.Existing = new(appBlob("old"+lines.Extension(name), existing))
	}
	return appWritten(name, source, o, translate)
}

// A resourceCase has «before→after» in its file. With a source, that file is an existing translation.
type resourceCase struct{ name, target, source, file string }

func checkResources(t *testing.T, cases []resourceCase) {
	t.Helper()
	for _, c := range cases {
		for _, newline := range []string{"\n", "\r\n"} {
			file := strings.ReplaceAll(c.file, "\n", newline)
			source, existing, want := change.ReplaceAllString(file, "$1"), "", change.ReplaceAllString(file, "$2")
			if c.source != "" {
				source, existing = c.source, source
			}
			if got, err := writeResource(c.name, source, existing, c.target, capitals); got != want {
				t.Errorf("%s: got %v\n%s\nwant\n%s", c.name, err, got, want)
			}
			if got, err := writeResource(c.name, source, "", "en", sameTexts); got != source {
				t.Errorf("%s: changed to %v\n%s", c.name, err, got)
			}
			if got, err := writeResource(c.name, source, want, c.target, capitals); got != want {
				t.Errorf("%s: a second update gave %v\n%s", c.name, err, got)
			}
		}
	}
}

func TestResourceFaults(t *testing.T) {
	for _, c := range []struct{ name, source, existing, want string }{
		{"a.json", "{\n\"a\": \"b\",\n}", "", "a.json:2: malformed JSON: a comma before"},
		{"a.json", "{\n// a\n}", "", "a.json:2: malformed JSON: a comment"},
		{"a.json", "{\n\"a\": \"b\"\n\"c\": 1}", "", "a.json:3: malformed JSON"},
		{"a.json", "{\n\"a\": [\"b\"", "", "a.json:2: its JSON is cut short"},
		{"a.json", "{}\n{}", "", "a.json:2: text follows"},
		{"a.json", strings.Repeat("[", 1e5), "", "a.json:1: its values are nested over 100 deep"},
		{"a.json", "{}", "\n{,}", "old.json:2: malformed JSON"},
		{"a.arb", `{"@@locale": "fr"}`, "", "a.arb:1: its language is fr, not en"},
		{"a.yml", "a: b\nc: d: e\n", "", "a.yml:2: malformed YAML"},
		{"a.yml", "a: b\nc: \x01\n", "", "a.yml:2: malformed YAML"},
		{"a.yml", "a: b\nc: *d\n", "", "a.yml:2: malformed YAML"},
		{"a.yml", strings.Repeat("- ", 500) + "a", "", "a.yml:1: its values are nested over 100 deep"},
		{"a.yml", "en:\n  a: b\nfr:\n  a: c\n", "", "a.yml:3: it holds several languages"},
		{"a.yml", "en:\n  a: b\n", "en:\n  a: b\n", "old.yml:1: its language is en, not de"},
		{"a.yml", "a: &a b\nc: [*a, d]\n", "a: b\n", "old.yml: it lacks a list with an alias or a tag, on line 2"},
		{"a.yml", "a: &b:]c\n", "", "a.yml:1: malformed YAML"},
		{"a.po", "", "a", "a.po: it is not a resource file"},
	} {
		got, err := writeResource(c.name, c.source, c.existing, "de", capitals)
		if got != "" || err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%.40q: got %q and %v, want %s", c.source, got, err, c.want)
		}
	}
}

func TestResourcePairs(t *testing.T) {
	source := appBlob("en.json", `{"a": {"b": "Save", "c": "Quit", "d": "Help"}, "url": "https://example.org/en",
		"n_one": "{{count}} file", "n_other": "{{count}} files"}`)
	target := appBlob("ru.json", `{"n_one": "{{count}} файл", "n_few": "{{count}} файла",
		"n_many": "{{count}} файлов", "a": {"c": "", "b": "Сохранить"}, "url": "https://example.org/ru"}`)
	var got []Pair
	err := Pairs(source, target, Options{Source: "en", Target: "ru"}, func(p Pair) error {
		got = append(got, p)
		return nil
	})
	want := []Pair{
		{Source: "Save", Target: "Сохранить", Line: 2}, {Source: "21 files", Target: "21 файл", Line: 1},
		{Source: "22 files", Target: "22 файла", Line: 1}, {Source: "25 files", Target: "25 файлов", Line: 2},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if !Keyed("de.YML") || Keyed("de.po") {
		t.Error("Keyed does not go by the extension")
	}
}

// awkwardStart is what a translation gains in the fuzz tests.
const awkwardStart = "\"'\\: #ü\n\n - [x], "

var addAwkward = eachText(func(text string) string { return awkwardStart + text })

// checkShape fails unless only strings differ between two decoded files, and each of those has gained awkwardStart.
func checkShape(t *testing.T, before, after any) {
	t.Helper()
	b, a := reflect.ValueOf(before), reflect.ValueOf(after)
	switch {
	case b.Kind() != a.Kind():
	case b.Kind() == reflect.String:
		if after == before || strings.Contains(a.String(), "'\\: #ü") {
			return
		}
	case b.Kind() == reflect.Map && b.Len() == a.Len():
		for key, value := range b.Seq2() {
			if other := a.MapIndex(key); other.IsValid() {
				checkShape(t, value.Interface(), other.Interface())
			} else if b.MapIndex(key).IsValid() { // NaN cannot be looked up
				t.Errorf("the key %v is lost", key)
			}
		}
		return
	case b.Kind() == reflect.Slice && b.Len() == a.Len():
		for i := range b.Len() {
			checkShape(t, b.Index(i).Interface(), a.Index(i).Interface())
		}
		return
	case b.Kind() == reflect.Float64, reflect.DeepEqual(before, after):
		return
	}
	t.Errorf("%#v became %#v", before, after)
}

// fuzzResource holds a format to a library that decodes it.
func fuzzResource(f *testing.F, name string, cases []resourceCase, decode func([]byte, any) error) {
	for _, c := range cases {
		f.Add(change.ReplaceAllString(c.file, "$1"), c.source)
	}
	f.Fuzz(func(t *testing.T, file, source string) {
		same, err := writeResource(name, file, "", "en", sameTexts)
		if err != nil {
			return
		}
		if same != file {
			t.Fatalf("it changed to %q", same)
		}
		var before any
		if decode([]byte(file), &before) != nil {
			return
		}
		mustDecode := func(written string) (after any) {
			if err := decode([]byte(written), &after); err != nil {
				t.Fatalf("%v in %q", err, written)
			}
			return after
		}
		if changed, err := writeResource(name, file, "", "en", addAwkward); err == nil {
			checkShape(t, before, mustDecode(changed))
		}
		for _, target := range []string{"ru", "ja"} {
			if changed, err := writeResource(name, file, "", target, addAwkward); err == nil {
				mustDecode(changed)
			}
			if decode([]byte(source), new(any)) != nil {
				continue
			}
			if updated, err := writeResource(name, source, file, target, addAwkward); err == nil {
				mustDecode(updated)
			}
		}
	})
}
