package plural

import (
	"slices"
	"strconv"
)

// A Counted is a message with a number in the place of its count.
type Counted struct {
	Text        string
	Number      int
	placeholder string
	argument    string
	unnumbered  []string // the message's placeholders whose order matters
}

// HasCount says whether a message has a placeholder for its count.
func HasCount(message string) bool { return findCount(message, partsOf(message)) >= 0 }

// SamePlaceholders says whether two forms of a message have as many placeholders.
func SamePlaceholders(a, b string) bool {
	count := func(text string) int {
		return len(slices.DeleteFunc(partsOf(text), func(p part) bool { return !p.isPlaceholder() && p.text != "#" }))
	}
	return count(a) == count(b)
}

// Insert puts n in the place of the count of a message, which may be HTML. If the message has that number already, it
// may take another of the same class. It fails if there is no count, or if the number could not be told from others.
func Insert(message string, n int) (c Counted, ok bool) {
	all := partsOf(message)
	return insert(message, all, findCount(message, all), n)
}

// InsertAt is Insert for a message whose count is known to start at an offset.
func InsertAt(message string, offset, n int) (c Counted, ok bool) {
	all := partsOf(message)
	return insert(message, all, slices.IndexFunc(all, func(p part) bool { return p.from == offset }), n)
}

func insert(message string, all []part, at, n int) (c Counted, ok bool) {
	const period, firstPeriodic = 100, 21 // from there on, the rules look at the last two digits
	if at < 0 || n < 0 {
		return Counted{}, false
	}
	if n >= firstPeriodic && slices.ContainsFunc(all, func(p part) bool { return p.text == strconv.Itoa(n) }) {
		n += period
	}
	c = Counted{
		Number: n, placeholder: all[at].text, argument: argumentsOf(all)[at], unnumbered: unnumbered(all),
	}
	c.Text = all[at].replacedIn(message, strconv.Itoa(n))
	if restored, _ := c.Restore(c.Text); restored != message {
		return Counted{}, false
	}
	return c, true
}

// Restore puts the placeholder back in a translation of Text. It fails unless the number is there exactly once, and
// the unnumbered placeholders are in their order. The message must then be translated with its placeholder.
func (c Counted) Restore(translation string) (restored string, ok bool) {
	number, ok := findNumber(translation, c.Number)
	if !ok {
		return "", false
	}
	restored = number.replacedIn(translation, c.placeholder)
	all := partsOf(restored)
	at := slices.IndexFunc(all, func(p part) bool { return p.from == number.from && p.text == c.placeholder })
	if at < 0 || argumentsOf(all)[at] != c.argument || !slices.Equal(unnumbered(all), c.unnumbered) {
		return "", false
	}
	return restored, true
}

// findNumber fails unless a text has n exactly once.
func findNumber(text string, n int) (number part, ok bool) {
	digits := strconv.Itoa(n)
	numbers := slices.DeleteFunc(partsOf(text), func(p part) bool { return p.text != digits })
	if len(numbers) != 1 {
		return part{}, false
	}
	return numbers[0], true
}

// InsertIn puts the number in a given translation of the message, if that shows the same argument.
func (c Counted) InsertIn(translation string) (counted string, ok bool) {
	all := partsOf(translation)
	at := slices.Index(argumentsOf(all), c.argument)
	if at < 0 {
		return "", false
	}
	return all[at].replacedIn(translation, strconv.Itoa(c.Number)), true
}

func unnumbered(all []part) (placeholders []string) {
	for _, p := range all {
		if p.isUnnumbered() {
			placeholders = append(placeholders, p.text)
		}
	}
	return placeholders
}
