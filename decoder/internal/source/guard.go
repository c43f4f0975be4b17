package source

import (
	"iter"
	"strings"
	"unicode"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/text"
)

// A Guard bars the rules that would damage a text: those that would give it a number
// that it lacks, or leave a quotation or a bracket unbalanced. The zero Guard bars none.
type Guard struct {
	words model.Lexicon   // of the target
	runs  map[string]bool // of digits, in the words of the source
}

// A Demand is what some words of the source ask of a rule that translates them.
type Demand struct {
	Term    []uint32 // the target words that it must hold, if any
	Balance text.Balance
}

// Allows says whether a rule's target meets a demand, and has only words that the text allows.
func (g *Guard) Allows(target []uint32, d Demand) bool {
	return d.Term == nil && d.Balance == text.Balance{} && !g.mayBar(target) || g.check(target, d)
}

// mayBar is a quick test, which search applies to every rule. Its loop has no branch to mispredict.
func (g *Guard) mayBar(target []uint32) bool {
	styles := g.words.Styles
	if len(styles) == 0 {
		return false
	}
	var all text.Style
	for _, id := range target {
		all |= styles[id*uint32(kernel.OneIf(int(id) < len(styles)))] // a gap is read as the unknown word
	}
	return all.IsGuarded()
}

func (g *Guard) check(target []uint32, d Demand) bool {
	if d.Term != nil && FindTerm(target, d.Term) < 0 {
		return false
	}
	var balance text.Balance
	for _, id := range target {
		if int(id) >= len(g.words.Styles) || !g.words.Styles[id].IsGuarded() {
			continue
		}
		word := string(g.words.Word(id))
		if !g.HasDigitsOf(word) {
			return false
		}
		balance = balance.Plus(text.BalanceOf(word))
	}
	return balance == d.Balance
}

// HasDigitsOf says whether each run of digits in a target word is one in a word of the source, as 1er has that of 1st.
// Items do not count, because they come out by themselves.
func (g *Guard) HasDigitsOf(word string) bool {
	for run := range digitRuns(word) {
		if !g.runs[run] {
			return g.words.Styles == nil
		}
	}
	return true
}

func digitRuns(word string) iter.Seq[string] {
	return strings.FieldsFuncSeq(word, func(r rune) bool { return !unicode.IsDigit(r) })
}

// guard prepares the text's Guard.
func (r *Reader) guard() {
	if r.model.Tokenized {
		return
	}
	clear(r.runs)
	r.text.Guard = Guard{words: r.model.TargetWords, runs: r.runs}
	for i := range r.text.Tokens {
		token, word, note := &r.text.Tokens[i], &r.text.Words[i], &r.text.Notes[i]
		switch {
		case word.Term != nil || token.Item != text.NoItem:
		case token.Class == text.Mark:
			word.Balance = text.BalanceOf(token.Text)
			note.Special = note.Special || word.Balance != text.Balance{}
		case strings.ContainsFunc(token.Text, unicode.IsDigit):
			for run := range digitRuns(token.Text) {
				r.runs[run] = true
			}
		}
	}
}
