package bitext

import (
	"encoding/binary"
	"io"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/fill"
	"github.com/targum-mt/targum/internal/format/gettext"
	"github.com/targum-mt/targum/internal/format/lines"
)

// An endless reader repeats its text, and counts the bytes that it has given.
type endless struct {
	text  string
	given int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.given%len(e.text):])
	e.given += n
	return n, nil
}

func TestARunawayEntryIsRefusedAtTheLimit(t *testing.T) {
	const over = " is longer than the limit of 16 MiB"
	sentence := strings.Repeat("word ", 200)
	for _, c := range []struct{ name, start, repeated, want string }{
		{"a.csv", "en,de\na,b\n\"c,d\n", sentence + ",f\n",
			"a.csv:3: a row" + over + "; a quote in it may not be closed"},
		{"a.csv", "en,de\n\n\"c,d\n", sentence, "a.csv:3: a row" + over},
		{"a.csv", "en,de\nc,", sentence, "a.csv:2: a row" + over},
		{"a.csv", "en,de\n\"a\n\",b\n", ",", "a.csv:4: a row has over 20000 columns"},
		{"a.csv", "", ",", "a.csv:1: a row has over 20000 columns"},
		{"a.tsv", "a\tb\n" + strings.Repeat("\t", 20_000), "\n", "a.tsv:2: a row has over 20000 columns"},
		{"a.tsv", "en\tde\na\t", sentence, "a.tsv:2: line" + over},
		{"a.po", "msgid \"a\"\nmsgstr \"", sentence, "a.po:2: the message from line 1 on" + over},
		{"a.po", "\nmsgid \"\"\n", `"` + sentence + "\"\n", "the message from line 2 on" + over},
		{"a.tmx", "<tmx>\n<!-- ", sentence, "a.tmx:2: a tag, comment or text" + over},
		{"a.tmx", "<tmx><body>\n<tu><tuv><seg>", sentence + "<ph/>\n", "a.tmx:2: a unit" + over},
		{"a.tmx", "<tmx><body><tu><tuv><seg>", "<x/>", "a.tmx:1: a segment has over 100000 codes"},
		{"a.tmx", "<tmx>", "<a>", "a.tmx:1: elements are nested too deeply"},
		{"a.xlf", "<xliff><file>\n<trans-unit><source><![CDATA[", sentence, "a.xlf:2: a unit" + over},
		{"a.mo", mo(binary.LittleEndian), sentence, "a.mo: the MO file is longer than the limit of 64 MiB"},
	} {
		rest := &endless{text: c.repeated}
		b := lines.Blob{Name: c.name, OpenRaw: func() (io.ReadCloser, error) {
			rest.given = 0
			return io.NopCloser(io.MultiReader(strings.NewReader(c.start), rest)), nil
		}}
		check := func(err error) {
			limit := map[bool]int{false: lines.MaxEntry, true: gettext.MaxMO}[c.name == "a.mo"]
			if err == nil || !strings.Contains(err.Error(), c.want) || rest.given > limit+1<<20 {
				t.Errorf("%q gives %v after %d bytes", c.start, err, rest.given)
			}
		}
		var last error
		for _, err := range single(b, enDe, readerOf(b)).Pairs() {
			last = err
		}
		check(last)
		if fill.Takes(c.name) {
			_, err := fill.Write(io.Discard, b, fill.Options{Source: "en", Target: "de"}, nil)
			check(err)
		}
	}
}

func TestTheLimitIsOnAnEntryAndNotOnTheFile(t *testing.T) {
	long := strings.Repeat("a", lines.MaxEntry/3)
	embedded := `<xliff><file><header><internal-file>` + strings.Repeat(long, 4) + `</internal-file></header>
<trans-unit><source>a</source><target>b</target></trans-unit></file></xliff>`
	for name, c := range map[string]struct {
		content string
		pairs   int
	}{
		"a.csv": {"en,de\n" + strings.Repeat(long+",b\n", 4), 4},
		"b.csv": {"en,de\n\"" + strings.Repeat("a,", 30_000) + "\",b" + strings.Repeat(",", 16_382), 1},
		"a.po":  {strings.Repeat("msgid \""+long+"\"\nmsgstr \"b\"\n", 4), 4},
		"a.xlf": {embedded, 1},
	} {
		inFolder(t, name, c.content)
		if pairs, err := ReadAll(name, enDe); len(pairs) != c.pairs {
			t.Errorf("%s gives %d pairs, %v", name, len(pairs), err)
		}
	}
}

func TestAnMOFileCannotRepeatItsTextWithoutEnd(t *testing.T) {
	const n, length = 1000, 10_000
	words := []uint32{0x950412de, 0, n, 28, 28, 0, 0}
	for range n {
		words = append(words, length, 28+8*n)
	}
	inFolder(t, "a.mo", string(must(binary.Append(nil, binary.LittleEndian, words)))+strings.Repeat("a", length))
	if got := outcome("a.mo", enDe); got != "|a.mo: the MO file is cut short or damaged" {
		t.Errorf("%.100s", got)
	}
}
