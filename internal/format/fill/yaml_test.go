package fill

import (
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

var yamlCases = []resourceCase{
	{name: "rails.yml", target: "ru", file: `# A comment
---
«en→ru»:
  date:
    formats: {long: "%B %d of %Y"}
    order: [year, month]
    names: [~, «May→MAY», "«June→JUNE»"]
  stamp: "%d %b at %H:%M"
  symbol: :other
  flag: no
  é: &name «one→ÖNE» # kept
  same: *name
  tagged: !!str «two→TWÖ»
  pattern: !ruby/regexp /word/
  single: '«it''s→IT''S»'
  long: «goes
    on→GÖES ÖN»
  literal: |+ # kept
    «One.

      Two.→ÖNE.

      TWÖ.»

  folded: >-
    «One
    line.

    Two.→ÖNE LINE.

    TWÖ.»
  files: &files
    zero: «none→NÖNE»
    one: '%{count} «file'→FILE-A'
    few: '%{count} FILE-B'
    many: '%{count} FILE-C'»
    other: '%{count} «files→FILE-B»'
  merged:
    <<: *files
---
«en→ru»:
  a: «b→B»`},
	{name: "version.yml", target: "de", file: "%YAML 1.2\n---\na: «b→B»"},
	{name: "norwegian.yml", target: "no", file: `«en→"no"»: {a: «b→B»}`},
	{name: "one form.yml", target: "ja", file: `a:
  «one: |
    a file
  →»# kept
  other: «files→FILE-A»
b: {other: «c→C»«, one: d→»}
`},
	{name: "symfony.yaml", target: "de", file: `app:
    yes: «Yes please→YES PLEASE»
    hi: «Hi %name%→HI %name%»
    n: '{0} «None→NÖNE»|]0,Inf[ %count% «cats→CATS»'
`},
	{name: "hugo.yaml", target: "ru", file: `- id: home
  translation: «Home→HÖME»
- id: page
  translation:
    description: kept
    one: «page→PAGE
    few: PAGES
    many: PAGES»
    other: «pages→PAGES»
`},

	{name: "update.yml", target: "de", source: `en:
  first: a
  kept: b
  "404": c
  empty: d
  bare: {e: e}
  braces: {f: f}
  flow: {g: g, h: h}
  deep: {kept: i, new: {j: j, list: [k, 1, {l: l}]}}
  date: {formats: {short: "%b %d"}}
  last: |
    m
    n
`, file: `de:
    «→first: "A"
    »kept: |+
        x

«→    "404": "C"
»    empty:«→ "D"» # kept
    bare: # kept«→
        e: "E"»
    braces:« {}→
        f: "F"»
    flow: {g: "y"«→, h: "H"»}
    own:
    - "z"
    deep:
        kept: "w" # kept«→
        new:
            j: "J"
            list:
            - "K"
            - 1
            - l: "L"
    last: "M\nN\n"»`},
	{name: "explicit.yml", target: "de", source: "a: {b: c, d: e}", file: "a:\n  ? b«→\n  d: E»\nf: g\n"},
	{name: "bare.yml", target: "de", source: "en:\n  a: b\n", file: "de:«→\n  a: B»\n"},
	{name: "comment.yml", target: "de", source: "en:\n  a: b\n", file: "# None yet\n«→de:\n  a: B\n»"},
}

func TestYAML(t *testing.T) { checkResources(t, yamlCases) }

func TestYAMLQuotesWhereItMust(t *testing.T) {
	for translation, want := range map[string]string{
		"no": `"no"`, "N": `"N"`, "a: b": `"a: b"`, "a #b": `"a #b"`, "a:": `"a:"`, "12": `"12"`, "1:20": `"1:20"`,
		"%{n} a": `"%{n} a"`, "- a": `"- a"`, "a\u0085b": `"a\u0085b"`, "a, b": "a, b", "3 Äpfel": "3 Äpfel",
	} {
		got, err := writeResource("a.yml", "save: text", "", "de", alwaysSays(translation))
		if got != "save: "+want {
			t.Errorf("%q: got %s, %v", translation, got, err)
		}
	}
}

func TestYAMLFollowsNoAlias(t *testing.T) {
	file := "k0: &k0 [a, b]\n"
	for i := range 60 {
		file += fmt.Sprintf("k%d: &k%[1]d [*k%d, *k%[2]d]\n", i+1, i)
	}
	if got, err := writeResource("a.yml", file, "", "de", capitals); got != strings.Replace(file, "a, b", "A, B", 1) {
		t.Errorf("got %v\n%s", err, got)
	}
}

func FuzzYAML(f *testing.F) {
	fuzzResource(f, "a.yml", yamlCases, yaml.Unmarshal)
}
