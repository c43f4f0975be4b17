package decoder

// An Alignment says which parts of a translation came from which parts of its
// source. Positions index the two token lists, from 0.
type Alignment struct {
	Source  []string     `json:"source"`
	Target  []string     `json:"target"`
	Phrases []PhrasePair `json:"phrases"` // in target order
	Words   [][2]int     `json:"words"`   // a source position, then a target position
}

// A PhrasePair is a half-open span of each side.
type PhrasePair struct {
	Source [2]int `json:"source"`
	Target [2]int `json:"target"`
}

// align describes the current derivation.
func (t *Translator) align() *Alignment {
	a := &Alignment{Source: make([]string, len(t.tokens)), Target: []string{}, Phrases: []PhrasePair{}, Words: [][2]int{}}
	for i, token := range t.tokens {
		a.Source[i] = token.Text
	}
	for _, i := range t.order {
		step := &t.search.Steps[i]
		source, target := int(step.Start), len(a.Target)
		if step.Copied {
			a.Target, a.Words = append(a.Target, a.Source[source]), append(a.Words, [2]int{source, target})
		} else {
			for _, word := range step.Record.Target() {
				a.Target = append(a.Target, string(t.model.TargetWords.Word(word)))
			}
			for links := t.model.Rules.Links(step.Rule); len(links) > 0; links = links[2:] {
				a.Words = append(a.Words, [2]int{source + int(links[0]), target + int(links[1])})
			}
		}
		a.Phrases = append(a.Phrases, PhrasePair{[2]int{source, int(step.End)}, [2]int{target, len(a.Target)}})
	}
	return a
}
