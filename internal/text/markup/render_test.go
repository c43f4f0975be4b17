package markup

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var tokenPattern = regexp.MustCompile(`[\pL\pN]+|\S`)

func tokenSpans(text string) []Span {
	var spans []Span
	for _, match := range tokenPattern.FindAllStringIndex(text, -1) {
		spans = append(spans, Span{match[0], match[1]})
	}
	return spans
}

func TestRender(t *testing.T) {
	// Links are i-j in tokens, @ is Object, and the sentence is one phrase pair.
	for _, c := range []struct{ name, source, translation, links, want string }{
		{"reordered", "a <b>red</b> car.", "un coche rojo.", "0-0 1-2 2-1 3-3", "un coche <b>rojo</b>."},
		{"space in tags", "a<b> red </b>car", "un coche rojo", "0-0 1-2 2-1", "un coche <b>rojo</b>"},
		{"nested", "the <a>big <i>blue</i> door</a>", "la gran puerta azul", "0-0 1-1 2-3 3-2",
			"la <a>gran puerta <i>azul</i></a>"},
		{"whole", "<a> <b>Why?</b>\n</a>", "¿Por qué?", "0-2 1-3", "<a> <b>¿Por qué?</b>\n</a>"},
		{"unlinked", "a <b>b c</b>", "A x B y C z", "0-0 1-2 2-4", "A x <b>B y C</b> z"},
		{"outlier", "<b>a b c</b> d e", "A B D E C", "0-0 1-1 2-4 3-2 4-3", "<b>A B</b> D E C"},
		{"by phrase", "a <b>b</b> c", "A C x", "0-0 2-1", "A C <b>x</b>"},
		{"within a word", "<b>H</b>ello you", "Hola tú", "0-0 1-1", "<b>Hola</b> tú"},
		{"contested", "<a>a</a> <b>b</b> c", "X C", "0-0 1-0 2-1", "<a>X</a> <b>C</b>"},
		{"spared", "<a>a b</a> <b>c</b>", "A B", "0-0 1-1", "<b>A</b> <a>B</a>"},
		{"widened", "<u><a>a</a> <b>b</b></u> c", "X C", "0-0 1-0 2-1", "<u><a>X</a> <b>C</b></u>"},
		{"no room", "<a>ice</a> <b>cream</b>", "helado", "0-0 1-0", "<a>helado</a><b></b>"},
		{"no translation", "<a>a <i>b</i></a> c", "", "", "<a><i></i></a>"},
		{"object stays in", "<a>a b <img></a> c", "A B C @", "0-0 1-1 2-3 3-2", "<a>A B C <img></a>"},
		{"object stays out", "<a>a b c</a> <img>", "A @ B C", "0-0 1-2 2-3 3-1", "A <img> <a>B C</a>"},
		{"object lost", "a <img>", "A", "0-0", "A<img>"},
		{"escapes", "&quot;&eacute;&#39 &copy;", `"é' © <&>`, "", "&quot;é&#39; &copy; &lt;&amp;&gt;"},
	} {
		t.Run(c.name, func(t *testing.T) {
			run := ParseHTML(c.source, Rules{})[0].Run
			translation := strings.ReplaceAll(c.translation, "@", Object)
			source, target := tokenSpans(run.Plain), tokenSpans(translation)
			var words []Link
			for link := range strings.FieldsSeq(c.links) {
				words = append(words, Link{source[link[0]-'0'], target[link[2]-'0']})
			}
			phrases := []Link{{Span{0, len(run.Plain)}, Span{0, len(translation)}}}
			if got := run.Render(translation, words, phrases, nil).Text; got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestRenderWithoutSpaces(t *testing.T) {
	run, translation := ParseHTML("<b>red</b> car", Rules{})[0].Run, "红色汽车"
	links := []Link{{Span{0, 3}, find(translation, "红色")}, {Span{4, 7}, find(translation, "汽车")}}
	if got := run.Render(translation, links, links, nil).Text; got != "<b>红色</b>汽车" {
		t.Errorf("got %q", got)
	}
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// scramble is a translator that permutes, drops and inserts words, and links them carelessly.
func scramble(random *rand.Rand, plain string) (translation string, words, phrases []Link) {
	var out strings.Builder
	write := func(word string) Span {
		out.WriteString(word + " ")
		return Span{out.Len() - len(word) - 1, out.Len() - 1}
	}
	for sentence := range slices.Chunk(tokenSpans(plain), 12) {
		random.Shuffle(len(sentence), func(i, j int) { sentence[i], sentence[j] = sentence[j], sentence[i] })
		for _, source := range sentence {
			start := out.Len()
			if random.IntN(6) == 0 {
				write("new")
			}
			if word := source.of(plain); word == Object || random.IntN(6) > 0 {
				target := write(word)
				if random.IntN(6) > 0 {
					words = append(words, Link{source, target})
				}
				if random.IntN(6) == 0 {
					words = append(words, Link{sentence[random.IntN(len(sentence))], target})
				}
			}
			phrases = append(phrases, Link{source, Span{start, out.Len()}})
		}
	}
	return out.String(), words, phrases
}

// randomContent writes well-formed content in which every element has its own id.
func randomContent(random *rand.Rand, out *strings.Builder, depth int) {
	for range random.IntN(6) {
		switch choice := random.IntN(10); {
		case choice < 3 && depth < 5:
			name := []string{"a", "b", "em", "span", "x-y", "code", "div"}[random.IntN(7)]
			fmt.Fprintf(out, `<%s id="%d">`, name, out.Len())
			randomContent(random, out, depth+1)
			fmt.Fprintf(out, "</%s>", name)
		case choice == 3:
			fmt.Fprintf(out, `<img id="%d"/>`, out.Len())
		default:
			out.WriteString([]string{"one ", "two", " three ", "é ", ". ", "&lt;", "&#160;", "\n"}[random.IntN(8)])
		}
	}
}

// parents maps each element's id to its parent's, by a parser that insists on nesting.
func parents(t *testing.T, document string) map[string]string {
	t.Helper()
	parents, open := map[string]string{}, []string{""}
	decoder := xml.NewDecoder(strings.NewReader(document))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return parents
		} else if err != nil {
			t.Fatalf("%q: %v", document, err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			id := token.Attr[0].Value
			if _, seen := parents[id]; seen {
				t.Fatalf("%q has element %s twice", document, id)
			}
			parents[id] = open[len(open)-1]
			open = append(open, id)
		case xml.EndElement:
			open = open[:len(open)-1]
		}
	}
}

func TestEveryTagComesOutOnceAndNests(t *testing.T) {
	for seed := range uint64(5000) {
		random := seeded(seed)
		var in, out strings.Builder
		randomContent(random, &in, 0)
		for _, piece := range ParseHTML(in.String(), Rules{}) {
			if piece.Run == nil {
				out.WriteString(piece.Raw)
				continue
			}
			translation, words, phrases := scramble(random, piece.Run.Plain)
			got := piece.Run.Render(translation, words, phrases, nil)
			out.WriteString(got.Text)
			for _, link := range words {
				word, written := link.Target.of(translation), got.Target(link.Target).of(got.Text)
				if hasWord(word) && tagsPattern.ReplaceAllString(written, "") != word {
					t.Fatalf("seed %d: %q maps to %q", seed, word, written)
				}
			}
		}
		if !maps.Equal(parents(t, in.String()), parents(t, out.String())) {
			t.Fatalf("seed %d: %q became %q", seed, in.String(), out.String())
		}
	}
}

// BenchmarkHTML shows linear time as the same throughput at both sizes.
func BenchmarkHTML(b *testing.B) {
	const sentence = `Open the <a href="/door">big <em>blue</em> door</a> &amp; type <code>go</code>. `
	for _, shape := range []struct{ name, opening, closing string }{
		{"page", "<p>" + sentence + "</p>\n", ""},
		{"paragraph", sentence, ""},
		{"nested", "<b>word ", "</b>"},
		{"unclosed", "<div><i>word</u><li>", ""},
	} {
		for _, megabytes := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/%dMB", shape.name, megabytes), func(b *testing.B) {
				count := megabytes << 20 / len(shape.opening+shape.closing)
				document := strings.Repeat(shape.opening, count) + strings.Repeat(shape.closing, count)
				var renders []func()
				for _, piece := range ParseHTML(document, Rules{}) {
					if piece.Run != nil {
						translation, words, phrases := scramble(seeded(1), piece.Run.Plain)
						renders = append(renders, func() { piece.Run.Render(translation, words, phrases, nil) })
					}
				}
				b.SetBytes(int64(len(document)))
				b.ReportAllocs()
				for b.Loop() {
					ParseHTML(document, Rules{})
					for _, render := range renders {
						render()
					}
				}
			})
		}
	}
}
