package align

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// A word's stem is the word in lower case. With backoff it is the longest prefix of that, down
// to shortestStem letters, that starts stemSupport words of the text. So a small corpus, or a
// language with many inflections, gets short stems, and nobody has to say which this is.
const shortestStem, stemSupport = 4, 30

const longestStem = 40 // bytes, unless it is a whole word

// chooseStems returns the stems of a side, the most frequent first.
func chooseStems(side *corpus.Side, backoff bool) *vocab.Vocab {
	frequencies, support := make([]int, len(side.Words)), map[string]int{}
	for _, word := range side.Text {
		frequencies[word]++
	}
	for id := int(vocab.Reserved); backoff && id < len(side.Words); id++ {
		for prefix, more := strings.ToLower(side.Words[id]), true; more; prefix, more = shorten(prefix) {
			support[prefix] += frequencies[id]
		}
	}
	stems := map[string]int{}
	supported := func(prefix string) bool { return !backoff || support[prefix] >= stemSupport }
	for id := int(vocab.Reserved); id < len(side.Words); id++ {
		stems[stemOf(side.Words[id], supported)] += frequencies[id]
	}
	list := make([]string, vocab.Reserved)
	for stem := range stems {
		list = append(list, stem)
	}
	slices.SortFunc(list[vocab.Reserved:], func(a, b string) int {
		return cmp.Or(stems[b]-stems[a], strings.Compare(a, b))
	})
	return vocab.New(list)
}

// stemOf shortens a word until it will do, or is as short as a stem can be.
func stemOf(word string, willDo func(prefix string) bool) string {
	stem := strings.ToLower(word)
	for more := true; more && !willDo(stem); {
		stem, more = shorten(stem)
	}
	return stem
}

func shorten(prefix string) (string, bool) {
	if utf8.RuneCountInString(prefix) <= shortestStem {
		return prefix, false
	}
	end := min(len(prefix)-1, longestStem)
	for !utf8.RuneStart(prefix[end]) {
		end--
	}
	return prefix[:end], true
}

// stemmed returns the pairs of c in the model's stems.
func (a *Aligner) stemmed(c *corpus.Corpus) (text sides) {
	backoff := a.Method.recipe().joint
	parallel.Each(2, func(side int) {
		stems := a.stems[side]
		known := func(prefix string) bool { return !backoff || stems.ID(prefix) != vocab.Unknown }
		stemID := func(word string) uint32 { return stems.ID(stemOf(word, known)) }
		text[side] = sides{c.Source, c.Target}[side].Recoded(c.Pairs(), stems.Len(), stemID)
	})
	return text
}

// A signature is the set of letter pairs in a stem without its accents, hashed to a bit each.
type signature uint64

func signatures(stems *vocab.Vocab, wanted bool) []signature {
	if !wanted {
		return nil
	}
	all := make([]signature, stems.Len())
	for id := int(vocab.Reserved); id < len(all); id++ {
		var before rune
		for _, letter := range string(norm.NFD.Bytes(stems.Word(uint32(id)))) {
			if !unicode.Is(unicode.Mn, letter) {
				all[id] |= 1 << ((uint64(before)<<21 | uint64(letter)) * 0x9E3779B97F4A7C15 >> 58)
				before = letter
			}
		}
	}
	return all
}

// likeness is 1 for stems that are spelt alike, and falls to 0 for those that share half or less.
func likeness(a, b signature) float32 {
	shared := bits.OnesCount64(uint64(a & b))
	if shared < 2 && a != b || shared == 0 {
		return 0
	}
	dice := 2 * float32(shared) / float32(bits.OnesCount64(uint64(a))+bits.OnesCount64(uint64(b)))
	return max(0, dice+dice-1)
}
