package gettext

import (
	"fmt"
	"strings"
	"testing"
)

func TestExpressions(t *testing.T) {
	for text, want := range map[string]uint64{ // for n = 7
		"1+2*n": 15, "(1+2)*n": 21, "n-2-1": 4, "n/2%2": 1, "!n": 0, "n>1 == 1": 1, "1 || n && 0": 1,
		"n<5 ? 0 : n<=7 ? 1 : 2": 1, "n ? n!=7 ? 3 : 4 : 5": 4, "n%0": 0, "0-n>=0": 1,
	} {
		if e, err := parseExpression(text); err != nil || e(7) != want {
			t.Errorf("%s: want %d; %v", text, want, err)
		}
	}
	for _, text := range []string{"", "n n", "(n", "n ? 1", "n = 1", "EXPRESSION", strings.Repeat("!", 3000) + "n"} {
		if _, err := parseExpression(text); err == nil {
			t.Errorf("%.20q was accepted", text)
		}
	}
}

func TestUsualRules(t *testing.T) {
	for language, want := range map[string]string{
		"de": "[1 21]", "ja": "[21]", "fr": "[1 21]", "ru": "[21 22 25]", "pl": "[1 22 21]", "cs": "[1 2 21]",
		"ar": "[0 1 2 3 21 100]", "sl": "[101 2 3 21]", "lt": "[21 22 30]", "lv": "[21 22 30]", "ro": "[1 2 21]",
		"is": "[21 22]", "ga": "[1 2 3 7 21]",
	} {
		if got := fmt.Sprint(UsualRule(language).Samples); got != want {
			t.Errorf("%s: got %s, want %s", language, got, want)
		}
	}
}

func TestDirectivesAgree(t *testing.T) {
	for _, c := range []struct{ flag, original, good, bad string }{
		{"c-format", "%s has %d, 5%%", "%2$d in %1$s", "%d in %s"},
		{"possible-c-format", "%d", "%d", "%d %"},
		{"python-format", "%(a b)s %(c)d", "%(c)d %(a b)s", "%(c)d %(x y)s"},
		{"python-brace-format", "{0.a} {b:>{w}}", "{b:>{w}} {0.a}", "{0.a} {b:>{w}} }"},
		{"java-format", "{0}''s", "d''{0}", "d'{0}"},
		{"qt-format", "%L1 %2", "%2 %L1", "%2"},
		{"sh-format", "$a ${b}", "${b} $a", "$ax ${b}"},
		{"lisp-format", "~A ~D~%", "~A, ~D~%", "~D ~A~%"},
		{"gcc-internal-format", "%<a%> %qs", "%<b%> %qs", "b %<%> %qs"},
	} {
		all := (&Entry{Flags: []string{"fuzzy", c.flag}}).Syntaxes()
		if !all.Agree(c.original, c.good) || all.Agree(c.original, c.bad) {
			t.Errorf("%s: %q should pass and %q fail", c.flag, c.good, c.bad)
		}
	}
	if (&Entry{Flags: []string{"no-c-format"}}).Syntaxes() != nil {
		t.Error("no-c-format has a syntax")
	}
}

func TestRareFormsMayLeaveOutTheirLastArguments(t *testing.T) {
	for _, c := range []struct {
		flag, original, translation string
		want                        bool
	}{
		{"c-format", "%s has %d", "%s has one", true},
		{"c-format", "%d in %s", "one in %2$s", false},
		{"kde-format", "%1 in %2", "one in %2", true},
		{"python-format", "%(n)d books", "one book", true},
		{"python-format", "%d books", "one book", false},
	} {
		if got := (&Entry{Flags: []string{c.flag}}).Syntaxes().Within(c.original, c.translation); got != c.want {
			t.Errorf("%s: %q for %q: got %v", c.flag, c.translation, c.original, got)
		}
	}
}

func FuzzParseRule(f *testing.F) {
	for _, text := range usualRules {
		f.Add(text, 5)
	}
	f.Fuzz(func(t *testing.T, text string, n int) {
		if r, _ := ParseRule(text); r != nil && r.Form(n) >= len(r.Samples) {
			t.Errorf("%d takes form %d of %d", n, r.Form(n), len(r.Samples))
		}
	})
}
