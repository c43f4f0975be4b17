package bitext

import (
	"fmt"
	"testing"
)

const russianBooks = `msgid "one book"
msgid_plural "%d books"
msgstr[0] "%d книга"
msgstr[1] "%d книги"
msgstr[2] "%d книг"

msgctxt "verb"
msgid "Open"
msgstr "Открыть"

msgctxt "ROLES_OF_TRANSLATORS"
msgid "x"
msgstr "y"
`

func TestPluralFormsArePairedByTheirRule(t *testing.T) {
	inFolder(t, "a.po", po("ru", "UTF-8", russianBooks))
	for teaching, want := range map[bool]string{
		false: "[{one book 1 книга} {%d books %d книга} {%d books %d книги} {%d books %d книг} {Open Открыть}]",
		true: "[{one book 1 книга} {21 books 21 книга} {22 books 22 книги} {25 books 25 книг} {%d books %d книг} " +
			"{Open Открыть}]",
	} {
		got := fmt.Sprint(must(ReadAll("a.po", Options{Source: "en", Target: "ru", Teaching: teaching})))
		if got != want {
			t.Errorf("teaching %v: %s", teaching, got)
		}
	}
}

func TestMessagesTellTheirContextsAndCounts(t *testing.T) {
	inFolder(t, "a.po", po("ru", "UTF-8", russianBooks))
	var got []string
	must(ReadAll("a.po", Options{Source: "en", Target: "ru", Messages: func(m Message) {
		if m.Counts == nil || m.Counts(3) {
			got = append(got, m.Context+":"+m.Source+"="+m.Target)
		}
	}}))
	if fmt.Sprint(got) != "[:one book=%d книги :%d books=%d книги verb:Open=Открыть]" {
		t.Error(got)
	}
}

func TestICUPairsTeachEachBranch(t *testing.T) {
	inFolder(t, "a.en", "I have {n, plural, =0 {no dogs} one {# dog} other {# dogs}}.\n",
		"a.ru", "У меня {n, plural, =0 {нет собак} one {# собака} few {# собаки} many {# собак} other {# собаки}}.\n")
	got := fmt.Sprint(must(ReadAll("a", Options{Source: "en", Target: "ru", Teaching: true})))
	const want = "[{no dogs нет собак} {21 dog 21 собака} {22 dogs 22 собаки} {25 dogs 25 собак} " +
		"{I have \uFFFC. У меня \uFFFC.}]"
	if got != want {
		t.Error(got)
	}
}
