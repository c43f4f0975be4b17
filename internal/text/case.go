package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Shape is a word's use of capitals.
type Shape uint8

// The shapes. A single capital is a Title.
const (
	Lower Shape = iota // or without case
	Title
	Upper
)

// ShapeOf judges a word by its first two letters.
func ShapeOf(word string) Shape {
	shape := Lower
	for _, r := range word {
		if unicode.IsUpper(r) {
			if shape++; shape == Upper {
				break
			}
		} else if unicode.IsLetter(r) {
			break
		}
	}
	return shape
}

// StartsLower says whether the first word of the sentence that tokens start with begins with a small letter.
func StartsLower(tokens []Token) bool {
	for i := range tokens {
		if t := &tokens[i]; t.Opens && i > 0 {
			break
		} else if t.Class != Mark && t.Item != Emoji {
			first, _ := utf8.DecodeRuneInString(t.Text)
			return t.Item == NoItem && unicode.IsLower(first)
		}
	}
	return false
}

// longestMinor is the most letters of a word that stays small in a title, such as "from".
const longestMinor = 4

// markCase marks the words whose capitals may owe to their place: the first,
// and all in a sentence of capitals or a heading in title case.
func markCase(sentence []Token) {
	var shapes [Upper + 1]int
	heading, first := !endsInStop(sentence), true
	for i := range sentence {
		t := &sentence[i]
		if t.Class == Mark {
			heading = heading && t.Text != ","
			continue
		}
		if t.Item == NoItem && t.Class != Ideograph {
			shape, letters := ShapeOf(t.Text), utf8.RuneCountInString(strings.Trim(t.Text, "'."))
			t.Initial, t.Recase = first, first && shape == Title
			if shape != Title || letters > 1 { // a single capital fits every style
				shapes[shape]++
			}
			heading = heading && (shape != Lower || letters <= longestMinor)
			if !heading && shapes[Lower] > 0 {
				return
			}
		}
		first = first && t.Item == Emoji
	}
	shouts := shapes[Upper] > 0 && shapes[Lower]+shapes[Title] == 0
	heading = heading && shapes[Title] > 1 && shapes[Title] >= shapes[Lower]
	for i := range sentence {
		t := &sentence[i]
		t.Shouts, t.Heading = shouts, heading
		t.Recase = t.Recase || t.Item == NoItem && (shouts || heading && ShapeOf(t.Text) == Title)
	}
}

// endsInStop says whether a sentence has a mark that ends it. The dots of a menu's "Save As..." are none.
func endsInStop(sentence []Token) bool {
	dots := 0
	for i := range sentence {
		if t := &sentence[i]; t.Text == "." {
			dots++
		} else if t.Class == Mark && IsStop(t.Text) {
			return true
		}
	}
	return dots != 0 && dots != 3
}
