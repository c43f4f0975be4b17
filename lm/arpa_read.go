package lm

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/trie"
	"github.com/targum-mt/targum/store/vocab"
)

// ReadARPA reads ARPA text. If that is a file, its name says how it is compressed.
// Where pruning left an n-gram without its context or suffix, it adds them with the values that backing off gives.
func ReadARPA(arpa io.Reader) (*Listing, error) {
	r, err := lines.Of(arpa)
	if err != nil {
		return nil, err
	}
	a := arpaReader{r: r, words: vocab.NewBuilder(), filled: map[[3]uint32]uint32{}}
	err = a.read()
	switch {
	case r.Err() != nil && a.grams == nil:
		const advice = "if it is a binary model, use the ARPA file that it was built from"
		return nil, fmt.Errorf("%s: not ARPA text; %s", r.Name, advice)
	case r.Err() != nil:
		return nil, r.Err()
	case err != nil:
		return nil, err
	}
	return &Listing{Grams: a.grams, Words: a.words.Words}, nil
}

type arpaReader struct {
	r       *lines.Reader
	words   *vocab.Builder
	grams   Grams
	markers [vocab.Reserved]string // as this file spells them
	missing []string               // the sentence markers that it lacks

	// These give an n-gram's index from its context's index and its last word.
	listed [MaxOrder]gramIndex
	filled map[[3]uint32]uint32 // those that the file lacks, by order too
}

type gramIndex struct {
	trie.Level
	contexts uint32 // it holds none from this one on
}

var (
	errCounts    = errors.New("the file is cut short or its counts are wrong")
	errDuplicate = errors.New("this n-gram is listed twice")
)

// next returns the next line that is not blank, or "" at the end.
func (a *arpaReader) next() string {
	for {
		if line, ok := a.r.Next(); !ok || strings.TrimSpace(line) != "" {
			return strings.Trim(line, " \t")
		}
	}
}

func (a *arpaReader) read() error {
	counts, line, err := a.readCounts()
	if err != nil {
		return err
	}
	a.grams = make(Grams, len(counts))
	for n, count := range counts {
		if heading := fmt.Sprintf(`\%d-grams:`, n+1); line != heading {
			return a.r.Errorf("expected %s; %w", heading, errCounts)
		}
		if n == 0 {
			err = a.readWords(count)
		} else {
			err = a.readOrder(n, count)
		}
		if err != nil {
			return err
		}
		line = a.next()
	}
	if line != `\end\` {
		return a.r.Errorf(`expected \end\; %w`, errCounts)
	}
	if a.missing != nil { // reported last, because a wrong count can be the cause
		missing := strings.Join(a.missing, " and ")
		return fmt.Errorf("%s: the 1-grams lack %s, so no sentence can be scored", a.r.Name, missing)
	}
	return nil
}

// readCounts also returns the line after them.
func (a *arpaReader) readCounts() (counts []int, line string, err error) {
	for line = a.next(); line != ARPAHeader; line = a.next() {
		if line == "" {
			return nil, "", fmt.Errorf("%s: not an ARPA file: it has no %s line", a.r.Name, ARPAHeader)
		}
	}
	for line = a.next(); strings.HasPrefix(line, "ngram"); line = a.next() {
		number, ok := strings.CutPrefix(strings.Join(strings.Fields(line), ""), fmt.Sprintf("ngram%d=", len(counts)+1))
		count, err := strconv.ParseUint(number, 10, 31)
		if !ok || err != nil {
			return nil, "", a.r.Errorf("expected ngram %d=COUNT", len(counts)+1)
		}
		counts = append(counts, int(count))
	}
	if err := CheckOrder(len(counts)); err != nil {
		return nil, "", a.r.Errorf("%w", err)
	}
	return counts, line, nil
}

func (a *arpaReader) readWords(count int) error {
	unigrams := a.readUnigramLines(count)
	a.markers = markers
	if !listsWord(unigrams, markers[vocab.Unknown]) {
		a.markers[vocab.Unknown] = upperUnknown
	}
	for word := range vocab.Reserved {
		a.grams[0] = append(a.grams[0], Gram{Word: word, Prob: impossible})
	}
	var listed [vocab.Reserved]bool
	for _, line := range unigrams {
		e, err := a.parse(line.fields, 0)
		switch {
		case err != nil:
			return a.r.At(line.number, err)
		case e.Word < vocab.Reserved && !listed[e.Word]:
			a.grams[0][e.Word], listed[e.Word] = e.Gram, true
		case int(e.Word) < len(a.grams[0]):
			return a.r.At(line.number, errDuplicate)
		default:
			a.grams[0] = append(a.grams[0], e.Gram)
		}
	}
	for _, marker := range []uint32{vocab.Begin, vocab.End} {
		if !listed[marker] {
			a.missing = append(a.missing, markers[marker])
		}
	}
	return nil
}

type unigramLine struct {
	fields []string
	number int
}

// readUnigramLines stops at the end of the file, which it gives as an empty line.
func (a *arpaReader) readUnigramLines(count int) (unigrams []unigramLine) {
	for range count {
		fields := text.AppendFields(nil, a.next())
		unigrams = append(unigrams, unigramLine{fields, a.r.Number})
		if len(fields) == 0 {
			break
		}
	}
	return unigrams
}

func listsWord(unigrams []unigramLine, word string) bool {
	return slices.ContainsFunc(unigrams, func(line unigramLine) bool {
		return len(line.fields) > 1 && line.fields[1] == word
	})
}

// An entry is one line of n-gram.
type entry struct {
	Gram
	words  [MaxOrder]uint32
	line   string
	number int
	linked bool // Context and Suffix are set
}

// readOrder reads the n-grams of n+1 words. All cores parse a chunk of lines;
// then the few that lack a context or a suffix get them.
func (a *arpaReader) readOrder(n, count int) error {
	const chunk, part = 1 << 16, 1 << 10
	room := min(count, 1<<24) // the count is only a claim so far
	edges, numbers := store.Make[trie.Edge](room)[:0], store.Make[int](room)[:0]
	a.grams[n] = store.Make[Gram](room)[:0]
	entries, errs := make([]entry, min(count, chunk)), make([]error, chunk/part)
	for ; count > 0; count -= len(entries) {
		entries = entries[:min(count, chunk)]
		for i := range entries {
			entries[i].line = a.next()
			entries[i].number = a.r.Number
		}
		parallel.Ranges(len(entries), part, func(from, to int) { errs[from/part] = a.parseAll(entries[from:to], n) })
		for i := range entries {
			e := &entries[i]
			if err := errs[i/part]; err != nil {
				return err
			}
			if !e.linked {
				e.Context, e.Suffix = a.ensure(e.words[:n]), a.ensure(e.words[1:n+1])
			}
			edges = append(edges, trie.Edge{Parent: e.Context, Word: e.Word, Value: uint32(len(edges))})
			a.grams[n], numbers = append(a.grams[n], e.Gram), append(numbers, e.number)
		}
	}
	level, _, err := trie.Build(edges, max(len(a.grams[n-1]), 1), len(a.grams[0]))
	if duplicate, ok := errors.AsType[trie.DuplicateError](err); ok {
		return a.r.At(numbers[duplicate], errDuplicate)
	}
	a.listed[n] = gramIndex{level, uint32(len(a.grams[n-1]))}
	return err
}

// parseAll parses entries, and then links them a word at a time, so that their cache misses overlap.
func (a *arpaReader) parseAll(entries []entry, n int) error {
	var fields []string
	for i := range entries {
		fields = text.AppendFields(fields[:0], entries[i].line)
		e, err := a.parse(fields, n)
		if err != nil {
			return a.r.At(entries[i].number, err)
		}
		e.number, e.Context, e.Suffix, e.linked = entries[i].number, e.words[0], e.words[1], true
		entries[i] = e
	}
	for depth := 1; depth < n; depth++ {
		for i := range entries {
			e := &entries[i]
			var hasContext, hasSuffix bool
			e.Context, hasContext = a.listed[depth].find(e.Context, e.words[depth])
			e.Suffix, hasSuffix = a.listed[depth].find(e.Suffix, e.words[depth+1])
			e.linked = e.linked && hasContext && hasSuffix
		}
	}
	return nil
}

func (x *gramIndex) find(context, word uint32) (index uint32, found bool) {
	if context < x.contexts {
		_, index, found = x.Find(x.Locate(context, word))
	}
	return index, found
}

// ensure returns the index of an n-gram of an order that has been read, and adds it if the file left it out.
func (a *arpaReader) ensure(words []uint32) uint32 {
	n := len(words) - 1
	if n == 0 {
		return words[0]
	}
	context := a.ensure(words[:n])
	index, found := a.listed[n].find(context, words[n])
	key := [3]uint32{uint32(n), context, words[n]}
	if !found {
		index, found = a.filled[key]
	}
	if !found {
		suffix := a.ensure(words[1:])
		index = uint32(len(a.grams[n]))
		prob := a.grams[n-1][context].Backoff + a.grams[n-1][suffix].Prob
		a.grams[n] = append(a.grams[n], Gram{Context: context, Suffix: suffix, Word: words[n], Prob: prob})
		a.filled[key] = index
	}
	return index
}

// parse reads the fields of an n-gram of n+1 words. A unigram's word joins the vocabulary.
func (a *arpaReader) parse(fields []string, n int) (e entry, err error) {
	if len(fields) != n+2 && len(fields) != n+3 {
		return e, fmt.Errorf("expected a probability, %d words and an optional backoff; %w", n+1, errCounts)
	}
	if e.Prob, err = parseLog(fields[0]); err == nil && len(fields) == n+3 {
		e.Backoff, err = parseLog(fields[n+2])
	}
	for i := 0; i <= n && err == nil; i++ {
		e.words[i], err = a.word(fields[i+1], n == 0)
	}
	e.Word = e.words[n]
	return e, err
}

func (a *arpaReader) word(name string, add bool) (uint32, error) {
	if looksLikeMarker(name) {
		if id := slices.Index(a.markers[:], name); id >= 0 {
			return uint32(id), nil
		}
		if name == markers[vocab.Unknown] {
			return vocab.Unknown, nil
		}
		name = strings.TrimPrefix(name, `\`)
	}
	if add {
		return a.words.Add(name), nil
	}
	if id := a.words.ID(name); id != vocab.Unknown {
		return id, nil
	}
	return 0, fmt.Errorf("the word %q is not among the 1-grams", name)
}

func parseLog(field string) (float32, error) {
	value, err := strconv.ParseFloat(field, 32)
	if math.IsInf(value, -1) {
		return impossible, nil
	}
	if err != nil || !(math.Abs(value) < 1e6) {
		return 0, fmt.Errorf("%q is not a log10 probability", field)
	}
	return float32(value), nil
}
