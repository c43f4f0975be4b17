package plural

import (
	"fmt"
	"testing"
)

func TestClasses(t *testing.T) {
	for lang, want := range map[string]string{
		"en":    "[{one 1} {other 21}]",
		"pt_BR": "[{one 1} {other 21}]",
		"ru":    "[{one 21} {few 22} {many 25} {other 22}]",
		"cs":    "[{one 1} {few 2} {many 2} {other 21}]",
		"sl":    "[{one 101} {two 2} {few 3} {other 21}]",
		"ar":    "[{zero 0} {one 1} {two 2} {few 3} {many 21} {other 100}]",
		"ja":    "[{other 21}]",
		"":      "[{other 21}]",
	} {
		if got := fmt.Sprint(Classes(lang)); got != want {
			t.Errorf("%q: got %s, want %s", lang, got, want)
		}
	}
	if got := fmt.Sprint(OrdinalClasses("en"), OrdinalClasses("de")); got !=
		"[{one 21} {two 22} {few 23} {other 24}] [{other 21}]" {
		t.Errorf("ordinals: %s", got)
	}
}

func TestInsert(t *testing.T) {
	for message, want := range map[string]string{
		"%d files":                        "22 files",
		"%2$s has %1$d files":             "%2$s has 22 files",
		"%'lu files, 100%%":               "22 files, 100%%",
		"%Ln file(s) in %1":               "22 file(s) in %1",
		"%2 has %1 files":                 "%2 has 22 files",
		"%s files":                        "22 files",
		"{{name}} has {{count}} files":    "{{name}} has 22 files",
		"%{count} files":                  "22 files",
		"%(name)s has %(count)s files":    "%(name)s has 22 files",
		"{0} files":                       "22 files",
		"&#39;# files":                    "&#39;22 files",
		"%d of %d files":                  "%d of 22 files",
		"%d files on port 22":             "122 files on port 22",
		`<b id="22" title="%d">%d</b> of`: `<b id="22" title="%d">22</b> of`,
		"%s and %s files":                 "",
		"Delete the files %s":             "",
		"1%d files":                       "",
	} {
		if c, _ := Insert(message, 22); c.Text != want {
			t.Errorf("%q: got %q, want %q", message, c.Text, want)
		}
	}
}

func TestRestore(t *testing.T) {
	for _, c := range []struct{ message, translation, want string }{
		{"%s has %d files", "у %s 22 файла", "у %s %d файла"},
		{"%s has %d files", "22 файла у %s", ""},
		{"%d of %d files", "22 файла, из них %d", ""},
		{"%1$s has %2$d files", "22 файла у %1$s", "%2$d файла у %1$s"},
		{"%d files", "22 файла, 22", ""},
		{"%d files", "122 файла", ""},
		{"%d files", "22個のファイル", "%d個のファイル"},
	} {
		counted, _ := Insert(c.message, 22)
		if got, ok := counted.Restore(c.translation); got != c.want || ok != (c.want != "") {
			t.Errorf("%q as %q: got %q, want %q", c.message, c.translation, got, c.want)
		}
	}
}

func TestInsertIn(t *testing.T) {
	counted, _ := Insert("%s has %d files", 22)
	if got, _ := counted.InsertIn("%2$d файла у %1$s"); got != "22 файла у %1$s" {
		t.Errorf("got %q", got)
	}
}

func FuzzInsert(f *testing.F) {
	f.Add("%s has %d files on port 22", 22)
	f.Add(`<b id="1">{{count}}</b> # %1`, 1)
	f.Fuzz(func(t *testing.T, message string, n int) {
		c, ok := Insert(message, n)
		if restored, _ := c.Restore(c.Text); ok && restored != message {
			t.Errorf("%q came back as %q", message, restored)
		}
	})
}
