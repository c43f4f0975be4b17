package bitext

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func resourceIn(extension, text string) string {
	return strings.ReplaceAll(map[string]string{
		".json": `{"k": "TEXT"}`, ".arb": `{"k": "TEXT"}`, ".yml": "k: TEXT", ".properties": "k=TEXT",
		".strings": `"k" = "TEXT";`, ".xml": `<resources><string name="k">TEXT</string></resources>`,
	}[extension], "TEXT", text)
}

// writeVersions writes an English, a German and a French resource into a new working folder.
func writeVersions(t *testing.T, paths ...string) {
	t.Chdir(t.TempDir())
	for i, path := range paths {
		content := resourceIn(filepath.Ext(path), []string{"house", "Haus", "maison"}[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestResourcesPairByTheirPaths(t *testing.T) {
	for _, paths := range [][]string{
		{"en.json", "de.json", "fr.json"},
		{"de/app_en.arb", "de/app_de.arb", "de/app_fr.arb"},
		{"a/devise.en.yml", "a/devise.de-DE.yml", "a/devise.fr.yml"},
		{"messages_en_US.properties", "messages_de.properties", "messages.properties"},
		{"messages.properties", "messages_de.properties", "messages_fr_DE.properties"},
		{"res/values/strings.xml", "res/values-de-rAT/strings.xml", "res/values-fr/strings.xml"},
		{"res/values/strings.xml", "res/values-b+de+Latn/strings.xml"},
		{"en.lproj/a.strings", "de.lproj/a.strings", "Base.lproj/a.strings"},
		{"Base.lproj/a.strings", "de.lproj/a.strings", "fr.lproj/a.strings"},
		{"locales/en/x/y.json", "locales/de/x/y.json", "locales/fr/x/y.json"},
	} {
		writeVersions(t, paths...)
		for _, path := range []string{".", paths[0], paths[1], filepath.Dir(paths[1])} {
			got, err := ReadAll(path, Options{Source: "en", Target: "de"})
			back, _ := ReadAll(path, Options{Source: "de", Target: "en"})
			if !slices.Equal(got, []Pair{{"house", "Haus"}}) || !slices.Equal(back, []Pair{{"Haus", "house"}}) {
				t.Errorf("%v from %s: got %v and %v, %v", paths, path, got, back, err)
			}
		}
	}
}

func TestADefaultResourceIsNotTakenForAnyLanguage(t *testing.T) {
	writeVersions(t, "values/strings.xml", "values-de/strings.xml")
	for _, path := range []string{".", "values-de/strings.xml"} {
		if got, err := ReadAll(path, Options{Source: "fr", Target: "de"}); err == nil {
			t.Errorf("%s: English was read as French: %v", path, got)
		}
	}
}

func TestResourcesServeAsAGlossaryAndAsASharedMemory(t *testing.T) {
	writeVersions(t, "en.json", "de.json")
	readers := []func(string, Options) ([]Pair, error){ReadGlossary, ReadSharedGlossary, ReadSharedMemory}
	for i, read := range readers {
		got, err := read("de.json", Options{Source: "en", Target: "de"})
		if !slices.Equal(got, []Pair{{"house", "Haus"}}) {
			t.Errorf("reader %d: got %v, %v", i, got, err)
		}
	}
}

func TestANamedVersionIsTheOneThatIsRead(t *testing.T) {
	writeVersions(t, "en.json", "de-AT.json", "de.json")
	o := Options{Source: "en", Target: "de"}
	if got, err := ReadAll("de-AT.json", o); !slices.Equal(got, []Pair{{"house", "Haus"}}) {
		t.Errorf("got %v, %v", got, err)
	}
	got := Distinct([]string{"en.json", "de.json", "de-AT.json"}, o)
	if !slices.Equal(got, []string{"en.json", "de-AT.json"}) {
		t.Errorf("got %v", got)
	}
}
