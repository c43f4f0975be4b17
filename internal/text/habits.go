package text

import (
	"slices"
	"strings"
)

// Habits are how a target language sets its text, beyond the Style of each word. Tokenised text has none.
type Habits struct {
	// Quotes are the marks that open and close a quotation, with any space that they have inside.
	Quotes [2]string `json:"quotes"`
	// QuotesFor has them by the family of the source's marks, where the corpus shows enough.
	QuotesFor map[string][2]string `json:"quotesFor"`

	TitleCase    bool `json:"titleCase"`    // the words of a title have capitals
	InvertsMarks bool `json:"invertsMarks"` // ¿ and ¡ open questions and exclamations
	BracketsKeys bool `json:"bracketsKeys"` // an access key follows its label, as in "開く(_O)"
}

// QuoteFor returns the mark to write for a quotation mark of the source, which has that role.
// The source's own stays where another could mislead.
func (h *Habits) QuoteFor(mark string, role Quote) string {
	marks, known := h.QuotesFor[familyOf(mark)]
	if !known && role&Single == 0 {
		marks = h.Quotes
	}
	switch {
	case role&(Lone|Inner) != 0 || marks[0] == "":
		return mark
	case role&Closing != 0:
		return marks[1]
	}
	return marks[0]
}

// UsualHabits are those of a language whose text has not been surveyed.
func UsualHabits(code string) Habits {
	is := func(language string) bool { return SameLanguage(code, language) }
	return Habits{
		Quotes: [2]string{QuoteForm, QuoteForm}, TitleCase: is("en"), BracketsKeys: is("ja") || is("zh") || is("ko"),
	}
}

// HabitsOfVocabulary reads what it can from a vocabulary in order of frequency that keeps its quotation marks apart.
func HabitsOfVocabulary(code string, lexicon Lexicon, styles []Style) Habits {
	h := UsualHabits(code)
	// A mark's partner is about as frequent as it is, so their ids lie within a few times each other.
	const near = 4
	together := func(a, b uint32) bool { return a != 0 && b != 0 && max(a, b) < near*(min(a, b)+10) }
	h.InvertsMarks = together(lexicon.ID("¿"), lexicon.ID("?"))
	best := lexicon.ID(QuoteForm)
	for _, marks := range [][2]string{{"„", "“"}, {"„", "”"}, {"“", "”"}, {"«", "»"}, {"「", "」"}} {
		opener, closer := lexicon.ID(marks[0]), lexicon.ID(marks[1])
		if !together(opener, closer) || best != 0 && max(opener, closer) >= best {
			continue
		}
		best, h.Quotes = max(opener, closer), marks
		switch {
		case styles[opener]&gluesRight != 0:
		case styles[closer]&gluesRight != 0:
			slices.Reverse(h.Quotes[:]) // »so«
		default:
			h.Quotes = [2]string{marks[0] + spaces[NoBreak], spaces[NoBreak] + marks[1]}
		}
	}
	return h
}

// CapitalsMarkNames says whether a capital within a sentence mostly shows a name, in a text with that vocabulary.
// In software it shows a label, such as Save, and in German any noun. word spells the ids, which go by frequency.
func CapitalsMarkNames(code string, lexicon Lexicon, styles []Style, word func(id uint32) []byte) bool {
	const sample, mostLabels = 20_000, 0.3 // prose has about 0.1, and software 0.6
	var labels, all float64
	for id := uint32(1); id < uint32(min(len(styles), sample)); id++ {
		spelling := string(word(id))
		if ShapeOf(spelling) != Title || len(spelling) < 3 {
			continue
		}
		frequency := 1 / float64(id) // by Zipf's law
		if styles[id].IsUsualCase() {
			all += frequency
		} else if styles[lexicon.ID(strings.ToLower(spelling))].IsUsualCase() {
			all += frequency
			labels += frequency
		}
	}
	return !CapitalizesNouns(code) && labels <= mostLabels*all
}

// CapitalizesNouns holds for German and Luxembourgish.
func CapitalizesNouns(code string) bool { return SameLanguage(code, "de") || SameLanguage(code, "lb") }
