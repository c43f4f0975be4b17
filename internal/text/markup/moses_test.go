package markup

import (
	"strings"
	"testing"
)

func TestParseMoses(t *testing.T) {
	// Plain, then each term.
	for line, want := range map[string]string{
		`a < b &amp; <i id="c">d</i>`:                               `a < b &amp; <i id="c">d</i>`,
		`a <n translation="x &amp; y||z" prob="1||2"> b c </n> d`:   "a  b c  d|b c=x & y",
		`<np english='x>'>a</np><n id=1 translation = "y">b<c</n>.`: "ab<c.|a=x>|b<c=y",
	} {
		run, terms, err := ParseMoses(line)
		if err != nil {
			t.Fatal(err)
		}
		got := run.Plain
		for _, term := range terms {
			got += "|" + term.of(run.Plain) + "=" + term.Translation
			if source := run.Source(term.Span).of(line); source != term.of(run.Plain) {
				t.Errorf("%s: term maps to %q", line, source)
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestParseMosesErrors(t *testing.T) {
	for line, want := range map[string]string{
		`<n translation="x">a</m>`:                      "has no </n>",
		`<n translation="x"><m english="y">a</m></n>`:   "inside another",
		`<n translation="x">a <n english="y">b</n></n>`: "inside another",
		`<n translation="x"> </n>`:                      "no words",
		`<n translation="x"/>`:                          "no words",
	} {
		if _, _, err := ParseMoses(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}
