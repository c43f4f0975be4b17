package lm

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/targum-mt/targum/internal/lines"
	"github.com/targum-mt/targum/internal/parallel"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/vocab"
)

// ARPAHeader is the line that starts the data of an ARPA file.
const ARPAHeader = `\data\`

// markers are ARPA's names for the reserved ids. An ordinary word that is a
// marker after any number of backslashes is written with one more.
var markers = [vocab.Reserved]string{vocab.Unknown: "<unk>", vocab.Begin: "<s>", vocab.End: "</s>"}

func looksLikeMarker(word string) bool {
	word = strings.TrimLeft(word, `\`)
	return word == markers[vocab.Unknown] || word == markers[vocab.Begin] || word == markers[vocab.End]
}

// impossible stands for log10 0, and is what a model gives a marker that its file lacks.
const impossible = -100

// WriteARPA writes grams as ARPA text. spell names the ordinary words.
func WriteARPA(w io.Writer, grams Grams, spell func(word uint32) string) error {
	names := append(make([]string, 0, len(grams[0])), markers[:]...)
	for word := vocab.Reserved; int(word) < len(grams[0]); word++ {
		name := spell(word)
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
		for part := range parallel.Map(parallel.Count(parallel.Parts(len(order), size)), func(_ *struct{}, i int) (out []byte) {
			from, to := parallel.Part(i, len(order), size)
			for _, g := range order[from:to] {
				out = strconv.AppendFloat(out, float64(min(g.Prob, 0)), 'g', -1, 32) // rounding can pass 0
				out = grams.appendWords(append(out, '\t'), n, g, names)
				if n+1 < len(grams) {
					out = strconv.AppendFloat(append(out, '\t'), float64(g.Backoff), 'g', -1, 32)
				}
				out = append(out, '\n')
			}
			return out
		}) {
			if _, err := w.Write(part); err != nil {
				return err
			}
		}
	}
	_, err := io.WriteString(w, "\n\\end\\\n")
	return err
}

func (grams Grams) appendWords(out []byte, n int, g Gram, names []string) []byte {
	if n > 0 {
		out = append(grams.appendWords(out, n-1, grams[n-1][g.Context], names), ' ')
	}
	return append(out, names[g.Word]...)
}

// ReadARPA reads an ARPA file, adding its words to a new vocabulary under the
// spelling that respell gives them. Where pruning left an n-gram without its
// context or suffix, it adds them with the values that backing off gives.
func ReadARPA(r *lines.Reader, respell func(string) string) (Grams, *vocab.Builder, error) {
	a := arpaReader{r: r, words: vocab.NewBuilder(), respell: respell}
	err := a.read()
	if r.Err() != nil && a.grams == nil {
		err = fmt.Errorf("%s: not ARPA text; if it is a binary model, use the ARPA file that it was built from", r.Name)
	} else if r.Err() != nil {
		err = r.Err()
	}
	return a.grams, a.words, err
}

type arpaReader struct {
	r       *lines.Reader
	respell func(string) string
	words   *vocab.Builder
	grams   Grams
	indexes [MaxOrder]map[[2]uint32]uint32 // by context and word
	fields  []string
}

// next reads the fields of the next line that has any; none at the end.
func (a *arpaReader) next() {
	a.fields = a.fields[:0]
	for line := range a.r.All() {
		if a.fields = text.AppendFields(a.fields, line); len(a.fields) > 0 {
			return
		}
	}
}

func (a *arpaReader) at(heading string) bool { return len(a.fields) == 1 && a.fields[0] == heading }

func (a *arpaReader) read() error {
	counts, err := a.readCounts()
	if err != nil {
		return err
	}
	a.grams = make(Grams, len(counts))
	for word := range vocab.Reserved {
		a.grams[0] = append(a.grams[0], Gram{Word: word, Prob: impossible})
	}
	for n, count := range counts {
		if heading := fmt.Sprintf(`\%d-grams:`, n+1); !a.at(heading) {
			return a.r.Errorf("expected %s; the file is cut short or its counts are wrong", heading)
		}
		a.indexes[n] = make(map[[2]uint32]uint32, min(count, 1<<20))
		for range count {
			a.next()
			if err := a.readGram(n); err != nil {
				return err
			}
		}
		a.next()
	}
	if !a.at(`\end\`) {
		return a.r.Errorf(`expected \end\; the file is cut short or its counts are wrong`)
	}
	return nil
}

func (a *arpaReader) readCounts() (counts []int, err error) {
	for a.next(); !a.at(ARPAHeader); a.next() {
		if len(a.fields) == 0 {
			return nil, fmt.Errorf("%s: not an ARPA file: it has no %s line", a.r.Name, ARPAHeader)
		}
	}
	for a.next(); len(a.fields) > 0 && a.fields[0] == "ngram"; a.next() {
		number, ok := strings.CutPrefix(strings.Join(a.fields[1:], ""), strconv.Itoa(len(counts)+1)+"=")
		count, err := strconv.ParseUint(number, 10, 31)
		if !ok || err != nil {
			return nil, a.r.Errorf("expected ngram %d=COUNT", len(counts)+1)
		}
		counts = append(counts, int(count))
	}
	if len(counts) < 1 || len(counts) > MaxOrder {
		return nil, a.r.Errorf("the order is %d, but must be from 1 to %d", len(counts), MaxOrder)
	}
	return counts, nil
}

// readGram adds the current line as an n-gram of n+1 words.
func (a *arpaReader) readGram(n int) error {
	if len(a.fields) != n+2 && len(a.fields) != n+3 {
		return a.r.Errorf("expected a probability, %d words and an optional backoff; the file is cut short or its counts are wrong", n+1)
	}
	var g Gram
	var err error
	if g.Prob, err = a.number(a.fields[0]); err == nil && len(a.fields) == n+3 {
		g.Backoff, err = a.number(a.fields[n+2])
	}
	if err != nil {
		return err
	}
	for i, name := range a.fields[1 : n+2] {
		if i > 0 {
			g.Context = a.ensure(i-1, g.Context, g.Word)
		}
		if g.Word, err = a.word(name, n == 0); err != nil {
			return err
		}
	}
	key := [2]uint32{g.Context, g.Word}
	if _, seen := a.indexes[n][key]; seen {
		return a.r.Errorf("this n-gram is listed twice")
	}
	if n == 0 && g.Word < vocab.Reserved {
		a.grams[0][g.Word], a.indexes[0][key] = g, g.Word
		return nil
	}
	a.add(n, g)
	return nil
}

func (a *arpaReader) add(n int, g Gram) uint32 {
	if n > 0 {
		g.Suffix = a.ensure(n-1, a.grams[n-1][g.Context].Suffix, g.Word)
	}
	index := uint32(len(a.grams[n]))
	a.grams[n], a.indexes[n][[2]uint32{g.Context, g.Word}] = append(a.grams[n], g), index
	return index
}

// ensure returns the index of an n-gram of n+1 words, which it adds if the file has left it out.
func (a *arpaReader) ensure(n int, context, word uint32) uint32 {
	if n == 0 {
		return word
	}
	index, ok := a.indexes[n][[2]uint32{context, word}]
	if !ok {
		index = a.add(n, Gram{Context: context, Word: word})
		g := &a.grams[n][index]
		g.Prob = a.grams[n-1][context].Backoff + a.grams[n-1][g.Suffix].Prob
	}
	return index
}

func (a *arpaReader) word(name string, add bool) (uint32, error) {
	if looksLikeMarker(name) {
		for id, marker := range markers {
			if name == marker {
				return uint32(id), nil
			}
		}
		name = name[1:]
	}
	if add {
		return a.words.Add(a.respell(name)), nil
	}
	if id := a.words.ID(a.respell(name)); id != vocab.Unknown {
		return id, nil
	}
	return 0, a.r.Errorf("the word %q is not among the 1-grams", name)
}

func (a *arpaReader) number(field string) (float32, error) {
	value, err := strconv.ParseFloat(field, 32)
	if math.IsInf(value, -1) {
		return impossible, nil
	}
	if err != nil || !(math.Abs(value) < 1e6) {
		return 0, a.r.Errorf("%q is not a log10 probability", field)
	}
	return float32(value), nil
}
