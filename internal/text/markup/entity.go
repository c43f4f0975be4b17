package markup

import (
	"bytes"
	"encoding/xml"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// No entity's name is longer than 31 bytes.
var entityPattern = regexp.MustCompile(`^&(?:#[xX]?[[:xdigit:]]+|[[:alnum:]]{0,32});?`)

func decodeHTMLEntity(text string) (decoded string, length int) {
	candidate := entityPattern.FindString(text)
	decoded = html.UnescapeString(candidate)
	// What was no part of the entity comes back unchanged, as in "&copy2027".
	_, size := utf8.DecodeRuneInString(decoded)
	if entity, ok := strings.CutSuffix(candidate, decoded[size:]); ok {
		return decoded[:size], len(entity)
	}
	return decoded, len(candidate)
}

var xmlEntityPattern = regexp.MustCompile(`^&(?:#x[[:xdigit:]]+|#\d+|` + xmlName + `);`)

// decodeXMLEntity gives Object for an entity that only a DTD explains,
// and for white space, which was escaped to be kept.
func decodeXMLEntity(text string) (decoded string, length int) {
	entity := xmlEntityPattern.FindString(text)
	if entity == "" {
		return "&", 1
	}
	token, err := xml.NewDecoder(strings.NewReader(entity)).RawToken()
	character, _ := token.(xml.CharData)
	if err != nil || len(bytes.TrimSpace(character)) == 0 {
		return Object, len(entity)
	}
	return string(character), len(entity)
}
