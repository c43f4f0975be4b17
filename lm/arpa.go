package lm

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/store/vocab"
)

// ARPAHeader is the line that starts the data of an ARPA file.
const ARPAHeader = `\data\`

// markers are ARPA's names for the reserved ids. An ordinary word that is a
// marker after any number of backslashes is written with one more.
var markers = [vocab.Reserved]string{vocab.Unknown: "<unk>", vocab.Begin: "<s>", vocab.End: "</s>"}

// upperUnknown is what some toolkits call the unknown word. In a file that also has <unk> it is an ordinary word.
const upperUnknown = "<UNK>"

func looksLikeMarker(word string) bool {
	if !strings.HasSuffix(word, ">") {
		return false
	}
	word = strings.TrimLeft(word, `\`)
	return slices.Contains(markers[:], word) || word == upperUnknown
}

// impossible stands for log10 0, and is what a model gives the unknown word if its file lacks it.
const impossible = -100

// WriteARPA writes l as ARPA text.
func (l *Listing) WriteARPA(w io.Writer) error {
	grams := l.Grams
	names := append(make([]string, 0, len(grams[0])), markers[:]...)
	for word := vocab.Reserved; int(word) < len(grams[0]); word++ {
		name := l.Words[word]
		if looksLikeMarker(name) {
			name = `\` + name
		}
		names = append(names, name)
	}
	head := ARPAHeader + "\n"
	for n, order := range grams {
		head += fmt.Sprintf("ngram %d=%d\n", n+1, len(order))
	}
	for n, order := range grams {
		if _, err := fmt.Fprintf(w, "%s\n\\%d-grams:\n", head, n+1); err != nil {
			return err
		}
		head = ""
		const size = 1 << 14
		format := func(_ *struct{}, i int) []byte {
			from, to := parallel.Part(i, len(order), size)
			return grams.format(n, order[from:to], names)
		}
		for part := range parallel.Map(parallel.Count(parallel.Parts(len(order), size)), format) {
			if _, err := w.Write(part); err != nil {
				return err
			}
		}
	}
	_, err := io.WriteString(w, "\n\\end\\\n")
	return err
}

// format makes the lines of some n-grams of n+1 words.
func (grams Grams) format(n int, some []Gram, names []string) (out []byte) {
	for _, g := range some {
		out = strconv.AppendFloat(out, float64(min(g.Prob, 0)), 'g', -1, 32) // rounding can pass 0
		out = grams.appendWords(append(out, '\t'), n, g, names)
		if n+1 < len(grams) {
			out = strconv.AppendFloat(append(out, '\t'), float64(g.Backoff), 'g', -1, 32)
		}
		out = append(out, '\n')
	}
	return out
}

func (grams Grams) appendWords(out []byte, n int, g Gram, names []string) []byte {
	if n > 0 {
		out = append(grams.appendWords(out, n-1, grams[n-1][g.Context], names), ' ')
	}
	return append(out, names[g.Word]...)
}
