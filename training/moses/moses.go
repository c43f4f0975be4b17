// Package moses reads and writes a phrase-based or hierarchical model in Moses's text formats:
// moses.ini, a table of rules, one of reordering or glue, and an ARPA file.
package moses

import "strings"

// Moses's tokeniser writes as XML entities the characters that its formats reserve.
var (
	escaper   = strings.NewReplacer("&", "&amp;", "|", "&#124;", "<", "&lt;", ">", "&gt;", "'", "&apos;", `"`, "&quot;", "[", "&#91;", "]", "&#93;")
	unescaper = strings.NewReplacer("&amp;", "&", "&#124;", "|", "&lt;", "<", "&gt;", ">", "&apos;", "'", "&quot;", `"`, "&#91;", "[", "&#93;", "]")
)

// Escape spells a token as Moses expects it, in tables and in input.
func Escape(token string) string { return escaper.Replace(token) }

func unescape(token string) string {
	if !strings.Contains(token, "&") {
		return token
	}
	return unescaper.Replace(token)
}

func unescapeAll(tokens []string) []string {
	plain := make([]string, len(tokens))
	for i, token := range tokens {
		plain[i] = unescape(token)
	}
	return plain
}

func asWritten(token string) string { return token }

// Separator parts the fields of a table's line.
const Separator = " ||| "
