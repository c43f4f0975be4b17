package fill

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

var fragmentPart = regexp.MustCompile(`<br><img[^>]*><br>|<rt><img[^>]*></rt>|<[^>]*>|\s+|[^<\s]+`)

// backwards shouts each text with its words and codes in reverse order, between its breaks.
func backwards(texts []string, html bool) ([]string, error) {
	for i, fragment := range texts {
		isOurs := strings.Count(fragment, "<") == strings.Count(fragment, " data-code=")+
			strings.Count(fragment, "</span>")+strings.Count(fragment, "<br>")+strings.Count(fragment, "rt>")
		if html && isOurs && !strings.Contains(fragment, "\n") {
			texts[i], _ = reversedParts(fragmentPart.FindAllString(fragment, -1))
		}
	}
	return shout(texts, html)
}

// reversedParts reverses parts up to the end of the current element, and returns those after it.
func reversedParts(parts []string) (reversed string, rest []string) {
	var stretch []string
	flush := func(end string) {
		slices.Reverse(stretch)
		reversed, stretch = reversed+strings.Join(stretch, "")+end, nil
	}
	for len(parts) > 0 {
		part := parts[0]
		parts = parts[1:]
		switch {
		case part == "</span>":
			flush(part)
			return reversed, parts
		case strings.HasPrefix(part, "<br>"):
			flush(part)
		case strings.HasPrefix(part, "<span"):
			var inner string
			inner, parts = reversedParts(parts)
			stretch = append(stretch, part+inner)
		default:
			stretch = append(stretch, part)
		}
	}
	flush("")
	return reversed, nil
}

const markdownPage = `---
title: «Start→START»
description: >
  «A page→A PAGE»
layout: default
---
# «→<a id="look-up"></a>»«Look up→LÖÖK UP» ##

«Title→TITLE» {#title}
=====

> [!NOTE]
> 1. «A→A» **«long→LÖNG»** «line that→LINE THAT»
>    «wraps→WRAPS», ` + "`code`" + `  
>    [«see→SEE»](#look-up "«a tip→A TIP»") ![«an image→AN IMAGE»](a.png)«end→END»\
>    «[manual]→[MANUAL][manual]» «[manual][]→[MANUAL][manual]» [1] <https://a.b/c> https://a.b/c_d.

- [x] «done→DÖNE»[^note] {{< ref "x" >}} {% if a %} $a_b$ «costs $5 or $6→CÖSTS $5 ÖR $6»
- <kbd>Ctrl</kbd> <b>«bold→BÖLD»</b> <img alt="«cat→CAT»" src="c"> ~~«old→ÖLD»~~ &copy; \*«a→A»\*
- [«home→HÖME»]({{ site.url }}/home)

| «name→NAME» | ` + "`a\\|b`" + ` «c \| d→C \| D» |
|---|---|

<div align="center">
  «Hello→HELLÖ»
</div>

$$
a

- b
$$

{% highlight go %}
keep this
{% endhighlight %}

~~~sh
make install
~~~

    indented code

<!-- a comment -->

[manual]: docs/manual.md "stays"
[1]: one.md
[^note]: «A note→A NÖTE».
`

func TestMarkdownChangesOnlyText(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	for _, save := range []func(string) string{strings.Clone, utf16, crlf} {
		before := save(change.ReplaceAllString(markdownPage, "$1"))
		after := save(change.ReplaceAllString(markdownPage, "$2"))
		if got, err := filled("a.md", before, shout); got != after {
			t.Errorf("%v\n%s", err, got)
		}
		if got, err := filled("a.md", before, sameTexts); got != before {
			t.Errorf("%v\n%s", err, got)
		}
	}
}

func TestMarkdownTranslationMakesNoMarkup(t *testing.T) {
	const open, second, object = `<span data-code="0">`, `<span data-code="1">`, `<img data-code="0">`
	for _, c := range []struct{ page, translation, want string }{
		{"a", "1. Mai", `1\. Mai`},
		{"a", "- b *c* &lt;d&gt; e_f", `\- b \*c\* \<d> e\_f`},
		{"a", "2 * 3 [b] e_f", "2 * 3 [b] e_f"},
		{"a\n\n[b]: c", "[b]", "\\[b\\]\n\n[b]: c"},
		{"- a", "[x] b", `- \[x\] b`},
		{"# a", "b #", `# b \#`},
		{"| a |\n|-|", "b|c", "| b\\|c |\n|-|"},
		{"> a b\n> c d", "eins - zwei 3. drei", "> eins -\n> zwei 3. drei"},
		{"_a_ b", open + "Haus</span>tür", "*Haus*tür"},
		{"*a* b", "c" + open + " d </span>e", "c *d* e"},
		{"**a** b", open + "„c“</span>d", "**„c“**&#100;"},
		{"*a* *b*", open + "c</span>" + second + "d</span>", "<em>c</em><em>d</em>"},
		{"a [b](c)", "d!" + open + "e</span>", `d\![e](c)`},
		{"a https://b.c", object + "-Seite", "https://b.c -Seite"},
		{`[1](a "b")`, `c "d"`, `[1](a "c \"d\"")`},
		{"a", "", "a"},
		{"---\ntitle: a\n---\n", "b: c", "---\ntitle: \"b: c\"\n---\n"},
		{"+++\ntitle = 'a b'\nx = 'y'\n+++\n", `"b"`, "+++\ntitle = \"\\\"b\\\"\"\nx = 'y'\n+++\n"},
	} {
		translate := func([]string, bool) ([]string, error) { return []string{c.translation}, nil }
		got, err := filled("a.md", c.page, translate)
		if got != c.want {
			t.Errorf("%q as %q: want %q, got %q, %v", c.page, c.translation, c.want, got, err)
		}
	}
}

func TestNoteMarksAreNoWords(t *testing.T) {
	word := wordFile(wordXML(`[a]{<w:footnoteReference w:id="1"/>}`))
	for name, file := range map[string]string{"a.md": "a[^1]", "a.docx": word} {
		var sent []string
		_, err := filled(name, file, func(texts []string, _ bool) ([]string, error) {
			sent = slices.Clone(texts)
			return texts, nil
		})
		if !slices.Equal(sent, []string{`a<rt><img data-code="0"></rt>`}) {
			t.Errorf("%s: %q, %v", name, sent, err)
		}
	}
}

func TestMarkdownRefusesBadFiles(t *testing.T) {
	for want, page := range map[string]string{
		"a.md:3: malformed YAML":        "---\ntitle: a\nb: c: d\n---\n",
		"a.md:3: a paragraph is longer": "a\n\n" + strings.Repeat("b ", 1<<17),
		"a.md:1: a paragraph has more":  strings.Repeat("[a](", 10_001),
		"a.md:2: blocks are nested":     "\n" + strings.Repeat("> - ", 101) + "a",
	} {
		if got, err := filled("a.md", page, shout); got != "" || err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

// markdownBlocks lists the kinds of a page's blocks, as a whole parser sees them.
func markdownBlocks(page string) (kinds string) {
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader([]byte(page)))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if node.Type() == ast.TypeBlock {
			kinds += fmt.Sprintln(node.Kind(), entering)
		}
		return ast.WalkContinue, nil
	})
	return kinds
}

func FuzzMarkdown(f *testing.F) {
	for page := range strings.SplitSeq(change.ReplaceAllString(markdownPage, "$1"), "\n\n") {
		f.Add(page + "\n")
	}
	f.Fuzz(func(t *testing.T, page string) {
		same, err := filled("a.md", page, sameTexts)
		if err != nil {
			return
		}
		if same != page {
			t.Errorf("%q became %q", page, same)
		}
		got, err := filled("a.md", page, backwards)
		// The plain parser knows no front matter, footnotes or lone returns.
		comparable := !strings.ContainsAny(page, "^\r\x00") && !frontMatterPattern.MatchString(page)
		if err != nil || comparable && markdownBlocks(got) != markdownBlocks(page) {
			t.Errorf("%q became %q, %v", page, got, err)
		}
	})
}
