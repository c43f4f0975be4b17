package neural

import (
	"slices"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/vocab"
)

// placeItems makes sure that the output has once each item, quotation mark and round bracket
// of the source, and each word that the network cannot read. It drops words with digits of their own.
func (g *generator) placeItems(words []feature.Generated) []feature.Generated {
	s := g.sentence
	var unplaced []int
	for i := s.From; i < s.To; i++ {
		if s.Tokens[i].Item != text.NoItem || g.isPaired(i) || g.isForeign(i-s.From) {
			unplaced = append(unplaced, i)
		}
	}
	words, unplaced = g.matchItems(words, unplaced)
	for _, token := range unplaced {
		words = slices.Insert(words, placeFor(words, token), feature.Generated{Source: token, Copied: true})
	}
	g.orderItems(words)
	return words
}

func (g *generator) isPaired(token int) bool {
	return g.sentence.Words[token].Balance != text.Balance{}
}

// standsFor says whether a word of the network's is the form of a token.
func (g *generator) standsFor(word string, token int) bool {
	if g.isPaired(token) {
		return text.BalanceOf(word) == g.sentence.Words[token].Balance
	}
	return g.sentence.Tokens[token].Form() == word
}

// needsSource says whether a word would damage the text unless it stood for a token.
func (g *generator) needsSource(word string) bool {
	if g.model.TargetWords.StyleOf(word).IsItem() {
		return true
	}
	paired := text.BalanceOf(word) != text.Balance{}
	return !g.model.Tokenized && (paired || text.HoldsForm(word) || !g.sentence.Guard.HasDigitsOf(word))
}

// isForeign says whether a token starts with a letter that the network never saw, or lies beyond what it reads.
func (g *generator) isForeign(token int) bool {
	at, found := slices.BinarySearch(g.source.tokens, token)
	return !found || at >= network.MaxSource || g.source.pieces[at] == vocab.Unknown
}

// matchItems pairs each word that has the form of an item with the nearest unplaced token of that form.
// It drops such a word if no token is left for it.
func (g *generator) matchItems(words []feature.Generated, unplaced []int) ([]feature.Generated, []int) {
	kept := words[:0]
	for _, w := range words {
		distance := func(token int) int { return max(token-w.Source, w.Source-token) }
		nearest := -1
		for k, token := range unplaced {
			nearer := nearest < 0 || distance(token) < distance(unplaced[nearest])
			if nearer && g.standsFor(w.Text, token) {
				nearest = k
			}
		}
		if nearest >= 0 {
			w.Source, w.Copied = unplaced[nearest], true
			unplaced = slices.Delete(unplaced, nearest, nearest+1)
		} else if g.needsSource(w.Text) {
			continue
		}
		kept = append(kept, w)
	}
	return kept, unplaced
}

// placeFor returns the place after the word that comes last before a token in the source.
func placeFor(words []feature.Generated, token int) (place int) {
	before := -1
	for k, w := range words {
		if before <= w.Source && w.Source < token {
			place, before = k+1, w.Source
		}
	}
	return place
}

// orderItems puts the items that are known only by their place back in the source's order.
func (g *generator) orderItems(words []feature.Generated) {
	next := g.sentence.From
	ordered := func(token int) bool { return g.sentence.Tokens[token].Ordered() || g.isPaired(token) }
	for k, w := range words {
		if !w.Copied || !ordered(w.Source) {
			continue
		}
		for !ordered(next) {
			next++
		}
		words[k].Source = next
		next++
	}
}
