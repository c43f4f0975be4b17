package align

// model3 places each word by itself, near the position opposite its cept. It is
// deficient: words may land on each other.
type model3 struct{}

func (model3) place(choices []choice, a *alignment, cept int) ([]choice, float64) {
	words, orders := len(a.words), 1.0
	centre := opposite(cept-1, len(a.given), words)
	for tablet, k := a.tablets[cept], 1.0; !tablet.empty(); tablet, k = tablet.rest(), k+1 {
		row := min(words, lengthRows) - 1
		choices = append(choices, choice{distortions, row, tablet.first() - centre, -centre, words - 1 - centre})
		orders *= k
	}
	return choices, orders
}

func (model3) disturbed(*alignment, int, int) set { return set{} }

// previous returns the centre of the last cept with words before this one, or -1,
// and the row for its class and that of the word at head.
func (a *alignment) previous(cept, head int) (centre, row int) {
	row = int(a.classes[a.words[head]])
	before := a.fertile.within(upTo(cept)).last()
	if before == 0 {
		return -1, row
	}
	sum, n := 0, 0
	for tablet := a.tablets[before]; !tablet.empty(); tablet = tablet.rest() {
		sum, n = sum+tablet.first(), n+1
	}
	if n > 1 {
		sum = (sum + n - 1) / n
	}
	return sum, int(a.givenClasses[a.given[before-1]])*classCount + row
}

// next is the set of the first cept with words after this one, if any.
func (a *alignment) next(cept int) set {
	if cept == 0 {
		return set{}
	}
	after := a.fertile.without(upTo(cept + 1))
	return after.without(after.rest())
}

// model4 places a cept's first word relative to the previous cept's centre, and each
// further word to the right of the last. Words may also land outside the sentence.
type model4 struct{}

func (model4) place(choices []choice, a *alignment, cept int) ([]choice, float64) {
	words, tablet := len(a.words), a.tablets[cept]
	last := tablet.first()
	centre, row := a.previous(cept, last)
	choices = append(choices, choice{heads, row, last - centre, -words, words})
	for tablet = tablet.rest(); !tablet.empty(); tablet = tablet.rest() {
		j := tablet.first()
		choices, last = append(choices, choice{followers, int(a.classes[a.words[j]]), j - last, 1, words}), j
	}
	return choices, 1
}

func (model4) disturbed(a *alignment, from, to int) set { return a.next(from).with(a.next(to)) }

// model5 is model4 counted in vacant positions, among those that leave room for the
// cept's other words. So no probability goes to what cannot be a sentence.
type model5 struct{}

func (model5) place(choices []choice, a *alignment, cept int) ([]choice, float64) {
	vacant, tablet := upTo(len(a.words)), a.tablets[cept]
	for _, earlier := range a.tablets[1:cept] {
		vacant = vacant.without(earlier)
	}
	rank := func(j int) int { return vacant.within(upTo(j + 1)).len() }
	room := vacant.len() - tablet.len() + 1 // the rank up to which the next word may go
	last := tablet.first()
	centre, row := a.previous(cept, last)
	choices = append(choices, choice{
		vacantHeads, row, rank(last) - rank(centre), 1 - rank(centre), room - rank(centre),
	})
	for tablet = tablet.rest(); !tablet.empty(); tablet = tablet.rest() {
		j := tablet.first()
		room++
		class := int(a.classes[a.words[j]])
		choices = append(choices, choice{vacantOthers, class, rank(j) - rank(last), 1, room - rank(last)})
		last = j
	}
	return choices, 1
}

// disturbed follows from the vacancies: they differ between the two cepts, or to the end if one is no word.
func (model5) disturbed(a *alignment, from, to int) set {
	low, high := min(from, to), max(from, to)
	if low == 0 {
		return a.fertile.without(upTo(high))
	}
	return a.fertile.within(upTo(high)).without(upTo(low)).with(a.next(high))
}
