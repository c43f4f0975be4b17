package markup

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// No entity's name is longer than 31 bytes.
var entityPattern = regexp.MustCompile(`^&(?:#[xX]?[[:xdigit:]]+|[[:alnum:]]{0,32});?`)

// decodeEntity decodes the entity, or else the bare ampersand, that text starts with.
func decodeEntity(text string) (decoded string, length int) {
	candidate := entityPattern.FindString(text)
	decoded = html.UnescapeString(candidate)
	// What was no part of the entity comes back unchanged, as in "&copy2027".
	_, size := utf8.DecodeRuneInString(decoded)
	if entity, ok := strings.CutSuffix(candidate, decoded[size:]); ok {
		return decoded[:size], len(entity)
	}
	return decoded, len(candidate)
}

// escape returns the entity to write for c, or "" if c can stand as it is.
func (r *Run) escape(c rune) string {
	if entity, ok := r.entities[c]; ok {
		return entity
	}
	switch c {
	case '&':
		return "&amp;"
	case '<':
		return "&lt;"
	case '>':
		return "&gt;"
	}
	return ""
}
