package plural

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A textUsage reads phrases of a word, a number and a word, and takes any other line as known words.
type textUsage []string

func (u textUsage) After(n int) map[string]float32 {
	words := map[string]float32{}
	for _, line := range u {
		if fields := strings.Fields(line); fields[1] == strconv.Itoa(n) {
			words[fields[2]]++
		}
	}
	return words
}

func (u textUsage) Follows(before string, n int, word string) bool {
	return slices.Contains(u, before+" "+strconv.Itoa(n)+" "+word)
}

func (u textUsage) Knows(word string) bool {
	return slices.Contains(strings.Fields(strings.Join(u, " ")), strings.ToLower(word))
}

func TestAgreement(t *testing.T) {
	usage := textUsage{"проект проекта проекты проектов линия линии линий видео синий синих", "из 22 файлов"}
	for _, forms := range []string{
		"файл файла файлов", "файл файла файлов", "кадр кадра кадров", "станция станции станций",
		"лента ленты лент", "группа группы групп",
		"редакция редакции редакций", "общий общих общих", "новый новых новых",
	} {
		for i, form := range strings.Fields(forms) {
			usage = append(usage, "есть "+[]string{"21", "22", "25"}[i]+" "+form)
		}
	}
	a := NewAgreement("ru", usage)
	for _, c := range []struct {
		n          int
		text, want string
	}{
		{25, "есть 25 проекты.", "есть 25 проектов."},
		{22, "22 Линий", "22 Линии"},
		{21, "21 синих проектов линий", "21 синий проект линий"},
		{122, "122 проектов", "122 проекта"},
		{22, "из 22 проектов", ""},
		{22, "22 проекта", ""},
		{25, "25 видео проекта", ""},
		{25, "25 проект-менеджеров", ""},
		{25, "25, проекта", ""},
	} {
		got := ""
		if steps := a.Steps(c.text, c.n); steps != nil {
			got = steps[len(steps)-1]
		}
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
	if steps := NewAgreement("de", usage).Steps("21 проекта", 21); steps != nil {
		t.Errorf("a language of two classes got %q", steps)
	}
}
