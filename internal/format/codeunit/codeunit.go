// Package codeunit reads and writes escapes such as \u00E9, which stand for the code units of UTF-16.
package codeunit

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Escape writes a character as escapes of UTF-16 code units, each after an introducer such as \u.
func Escape(introducer string, r rune) string {
	if high, low := utf16.EncodeRune(r); r > 0xFFFF {
		return Escape(introducer, high) + Escape(introducer, low)
	}
	return fmt.Sprintf("%s%04X", introducer, r)
}

// Unescape reads the \uXXXX that starts text, with the one after it if they are a surrogate pair.
// The length is 0 if it is malformed.
func Unescape(text string) (r rune, length int) {
	const size = len(`\uXXXX`)
	unit := func(text string) (rune, bool) {
		if len(text) < size || !strings.EqualFold(text[:2], `\u`) {
			return 0, false
		}
		n, err := strconv.ParseUint(text[2:size], 16, 16)
		return rune(n), err == nil
	}
	first, ok := unit(text)
	if !ok {
		return 0, 0
	}
	if second, ok := unit(text[size:]); ok && utf16.IsSurrogate(first) && utf16.IsSurrogate(second) {
		return utf16.DecodeRune(first, second), 2 * size
	}
	return first, size
}

// Malformed is the cause of an error about an escape.
const Malformed = `a \u must be followed by four hexadecimal digits; write a backslash as \\`
