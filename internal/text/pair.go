package text

import (
	"slices"

	"github.com/targum-mt/targum/internal/text/markup"
)

// A Pair is a sentence and its translation, as training reads them. Its sides are the source and the target.
type Pair struct {
	Lines  [2]string
	Tokens [2][]Token
	Keys   [2]Key // that Clean has taken off
}

// Clean takes off what translating takes off before it looks words up.
func (p *Pair) Clean() {
	lines := [2]string{markup.WithoutMarks(p.Lines[0]), markup.WithoutMarks(p.Lines[1])}
	for side, line := range lines {
		p.Keys[side] = FindKey(line, func(w KeyedWord) bool { return keyByTranslation(w, lines[1-side]) })
		p.Lines[side] = p.Keys[side].Remove(line)
	}
}

// Split finds the tokens, in the memory of the last ones. A unit is
// part of its number only if the other side has it too, and else a word to translate.
func (p *Pair) Split(splitters [2]Splitter) {
	for side, splitter := range splitters {
		p.Tokens[side] = splitter.Split(p.Tokens[side], p.Lines[side])
	}
	if slices.Equal(unitsOf(p.Tokens[0]), unitsOf(p.Tokens[1])) {
		return
	}
	for side, splitter := range splitters {
		splitter.looseUnits = true
		p.Tokens[side] = splitter.Split(p.Tokens[side], p.Lines[side])
	}
}

func unitsOf(tokens []Token) (units []string) {
	for i := range tokens {
		if tokens[i].Item != Number {
			continue
		}
		if unit := unitOf(tokens[i].Text); unit != "" {
			units = append(units, unit)
		}
	}
	slices.Sort(units)
	return units
}

// MatchIdentifiers makes plain words of the identifiers that a sentence and its translation do not share.
func MatchIdentifiers(source, target []Token) {
	for _, sides := range [...][2][]Token{{source, target}, {target, source}} {
		for i := range sides[0] {
			t := &sides[0][i]
			same := func(other Token) bool { return other.Text == t.Text }
			if t.Item == Identifier && !slices.ContainsFunc(sides[1], same) {
				t.Item = NoItem
			}
		}
	}
}
