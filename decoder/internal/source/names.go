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
		case before.Initial && r.isKnownName(before.Text) && (!t.Heading || len(sentence) == 2):
			before.Name, t.Name = true, true
		case before.Initial && !t.Heading && r.isRare(before.Text):
			before.Name, t.Name = true, true
		default:
			t.Name = !t.Heading || before.Name
		}
	}
}

func isCapitalized(t *text.Token) bool {
	return t.Item == text.NoItem && t.Class == text.Word && len(t.Text) > 1 && text.ShapeOf(t.Text) == text.Title
}

// isKnownName says whether either side of the training text has a word with its capital as a rule,
// or both have at times.
func (r *Reader) isKnownName(word string) bool {
	source, target := r.model.SourceWords, r.model.TargetWords
	s, t := source.ID(word), target.ID(word)
	usual := source.Styles[s].IsUsualCase() || target.Styles[t].IsUsualCase()
	shared := s != vocab.Unknown && t != vocab.Unknown
	return (usual || shared) && len(word) > 1 && text.ShapeOf(word) == text.Title
}

// isRare says whether the first word of a sentence is more likely a first name than a verb, when a name follows it.
func (r *Reader) isRare(word string) bool {
	const common = 2000 // ids go by frequency
	return text.ShapeOf(word) == text.Title && r.model.SourceWords.ID(strings.ToLower(word)) > common
}

// lookUpToken returns the id of a token. After an honorific, a word that is mostly common is copied even
// if it is known with its capital, because it is then known from another name: Mr. White is no house.
func (r *Reader) lookUpToken(token, before *text.Token) uint32 {
	words := r.model.SourceWords
	id := words.Lookup(token, r.model.Tokenized)
	if token.Name && before != nil && text.IsHonorific(before.Text) && !words.Styles[id].IsUsualCase() {
		return vocab.Unknown
	}
	return id
}
