package fill

import (
	"slices"
	"strings"
	"testing"
)

func TestWrappedSentencesAreTranslatedWhole(t *testing.T) {
	const catalogue = `msgid "\nI like the\nred car.\n"
msgstr ""

msgid "Pets:\n- a dog\n- a cat"
msgstr ""
`
	var sent []string
	got, err := filled("a.po", catalogue, func(texts []string, _ bool) ([]string, error) {
		sent = slices.Clone(texts)
		return texts, nil
	})
	if want := []string{"\nI like the red car.\n", "Pets:\n- a dog\n- a cat"}; !slices.Equal(sent, want) {
		t.Errorf("translated %q, not %q", sent, want)
	}
	if !strings.Contains(got, "\"\\n\"\n\"I like the red car.\\n\"\n") {
		t.Error(got, err)
	}
}
