package align

import (
	"math"

	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// Classes puts each word of a text in one of n classes, up to 256, by exchange clustering (Kneser and
// Ney 1993): word after word moves to the class in which a class bigram model likes the text best,
//
//	Σ_c,d N(c,d) log N(c,d) - 2 Σ_c N(c) log N(c)
//
// Class 0 holds the sentence markers and unknown words. Words must be numbered by frequency.
func Classes(text *corpus.Side, n int) []uint8 {
	const maxRounds = 6
	x := newExchange(text, n)
	for range maxRounds {
		moved := 0
		for word := vocab.Reserved; int(word) < len(x.classes); word++ {
			if x.reassign(word) {
				moved++
			}
		}
		if moved <= len(x.classes)/100 {
			break
		}
	}
	return x.classes
}

type exchange struct {
	n          int
	classes    []uint8
	neighbours [2][][]uint32 // for each word: the word before each of its occurrences, and the word after
	// bigrams[0][c×n+d] counts class c before class d; bigrams[1] is its transpose.
	bigrams [2][]int
	sizes   []int

	around [2][]int // the classes before and after the word in hand, but for itself
	self   int      // how often it follows itself
	gains  []float64
	terms  []float64 // n log n for small n, which spares nearly all logarithms
}

func newExchange(text *corpus.Side, n int) *exchange {
	x := &exchange{n: n, classes: make([]uint8, len(text.Words)), sizes: make([]int, n), gains: make([]float64, n)}
	for word := int(vocab.Reserved); word < len(x.classes); word++ {
		x.classes[word] = uint8(1 + word%(n-1))
	}
	for i := range min(len(text.Text), 1<<15) {
		x.terms = append(x.terms, float64(i)*math.Log(float64(max(i, 1))))
	}
	for side := range 2 {
		x.neighbours[side] = make([][]uint32, len(x.classes))
		x.bigrams[side], x.around[side] = make([]int, n*n), make([]int, n)
	}
	for i := 1; i < len(text.Text); i++ {
		before, word := text.Text[i-1], text.Text[i]
		if word == vocab.Begin || before == vocab.Begin && word == vocab.End {
			continue
		}
		x.neighbours[0][word] = append(x.neighbours[0][word], before)
		x.neighbours[1][before] = append(x.neighbours[1][before], word)
		x.addBigrams(int(x.classes[before]), int(x.classes[word]), 1)
		x.sizes[x.classes[word]]++
	}
	return x
}

func (x *exchange) addBigrams(before, after, n int) {
	x.bigrams[0][before*x.n+after] += n
	x.bigrams[1][after*x.n+before] += n
}

// shift adds the word in hand to a class, or with a sign of -1 takes it out.
func (x *exchange) shift(class, size, sign int) {
	for other := range x.n {
		x.addBigrams(other, class, sign*x.around[0][other])
		x.addBigrams(class, other, sign*x.around[1][other])
	}
	x.addBigrams(class, class, sign*x.self)
	x.sizes[class] += sign * size
}

// reassign moves a word to its best class, and says whether that is another.
func (x *exchange) reassign(word uint32) bool {
	old, size := int(x.classes[word]), len(x.neighbours[0][word])
	for side, around := range x.around {
		clear(around)
		x.self = 0
		for _, other := range x.neighbours[side][word] {
			if other == word {
				x.self++
			} else {
				around[x.classes[other]]++
			}
		}
	}
	x.shift(old, size, -1)
	for class := range x.gains {
		inner, before, after := x.bigrams[0][class*x.n+class], x.around[0][class], x.around[1][class]
		// The loop below adds before and after to the class's bigram with itself one at a time.
		// This corrects for that.
		x.gains[class] = x.rise(inner, before+after+x.self) - x.rise(inner, before) - x.rise(inner, after) -
			2*x.rise(x.sizes[class], size)
	}
	for side, around := range x.around {
		for other, n := range around {
			for class := 0; n > 0 && class < x.n; class++ {
				x.gains[class] += x.rise(x.bigrams[side][other*x.n+class], n)
			}
		}
	}
	best := old
	for class := 1; class < x.n; class++ {
		if x.gains[class] > x.gains[best]+1e-6 {
			best = class
		}
	}
	x.shift(best, size, 1)
	x.classes[word] = uint8(best)
	return best != old
}

// rise is how much n log n grows when n does by more.
func (x *exchange) rise(n, more int) float64 {
	if more == 0 {
		return 0
	}
	return x.term(n+more) - x.term(n)
}

func (x *exchange) term(n int) float64 {
	if n < len(x.terms) {
		return x.terms[n]
	}
	return float64(float64(n) * math.Log(float64(n)))
}
