package source

import (
	"strings"

	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/vocab"
)

// findNames marks the words of a sentence that are names,
// and so must not be read as the common words that they resemble.
func (r *Reader) findNames(sentence []text.Token) {
	for i := 1; i < len(sentence); i++ {
		t, before := &sentence[i], &sentence[i-1]
		if !isCapitalized(t) || t.Shouts || t.Initial {
			continue
		}
		switch {
		case text.IsHonorific(before.Text):
			t.Name = true
		case !r.model.KeepsNames || !before.IsWord():
		case before.Initial && (!t.Heading || len(sentence) == 2) && r.isFirstName(before):
			before.Name, t.Name = true, true
		default:
			t.Name = !t.Heading || before.Name
		}
	}
}

func isCapitalized(t *text.Token) bool {
	return t.Item == text.NoItem && t.Class == text.Word && len(t.Text) > 1 && text.ShapeOf(t.Text) == text.Title
}

// isFirstName judges the first word of a sentence, which a name follows. The more common
// it is with a small letter, as "the" or "ask" are, the more the training text must show it as a name.
func (r *Reader) isFirstName(t *text.Token) bool {
	const functionWords, commonWords = 300, 2000 // ids go by frequency
	if !isCapitalized(t) {
		return false
	}
	source, target := r.model.SourceWords, r.model.TargetWords
	own, other, small := source.ID(t.Text), target.ID(t.Text), source.ID(strings.ToLower(t.Text))
	switch {
	case source.Styles[own].IsUsualCase():
		return true
	case small != vocab.Unknown && small <= functionWords:
		return false
	}
	shared := other != vocab.Unknown && (own != vocab.Unknown || target.ID(strings.ToLower(t.Text)) == vocab.Unknown)
	return shared || target.Styles[other].IsUsualCase() || small > commonWords && !t.Heading
}

// lookUpToken returns the id of the next token. After an honorific or an unknown name, a word that is mostly common
// is copied even if it is known with its capital, because it is then known from another name: Mr. White is no house.
func (r *Reader) lookUpToken(token *text.Token) uint32 {
	words, last := r.model.SourceWords, len(r.text.Words)-1
	id := words.Lookup(token, r.model.Tokenized)
	if !token.Name || last < 0 || words.Styles[id].IsUsualCase() {
		return id
	}
	before := &r.text.Tokens[last]
	if text.IsHonorific(before.Text) || before.Name && r.text.Words[last].Source == vocab.Unknown {
		return vocab.Unknown
	}
	return id
}
