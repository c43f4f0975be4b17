package text

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

const (
	thinSpace = `[ \x{A0}\x{202F}\x{2009}]`
	currency  = `(?:[A-Z]{1,3}\$|\p{Sc})`
	// units are the symbols that all languages share. Those that are also common words, such as in and a, are left out.
	units = `[°º] ?[CF]|[°℃℉]|\p{Sc}|(?:[kKMGTP]i?B|[kKMG]?bps|[kMG]?Hz|[kMG]?Wh?|[km]?V|mAh?|[hkM]?Pa|k?J|kcal|dB|` +
		`[kcmµμn]?m[²³]?|[kmµμ]?g|[cdm]?[lL]|min|[mµμn]?s|px|pt|dpi|ppi|fps|rpm|mph|lbs?|oz|ft|[BKht])(?:/(?:s|h|min))?`
)

// digits matches a number, with what may stand before each end of a range.
func digits(prefix string) string {
	const grouped = `\d{1,3}(?:` + thinSpace + `\d{3})+(?:[.,]\d+)?\b`
	one := `(?:` + grouped + `|\.?\d+(?:[.,:/'-]\d+)*)`
	return `[-+−±]?` + prefix + one + `(?:[–×]` + prefix + one + `)*`
}

var (
	amount     = anchored(digits(currency + `?`))
	bareNumber = anchored(digits(`\$?`))
	unit       = func() *regexp.Regexp {
		pattern := anchored(thinSpace + `?(?:` + units + `)`)
		pattern.Longest()
		return pattern
	}()
)

// mayStartNumber is a quick test, for text whose first word segment has the given length.
func mayStartNumber(s string, segment int, afterWord bool) bool {
	if isDigit(s[0]) {
		return true
	}
	if afterWord || segment == len(s) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(s)
	if unicode.IsUpper(first) {
		return s[segment] == '$'
	}
	return strings.ContainsRune("-+−±.", first) && s[segment] != ' ' || unicode.Is(unicode.Sc, first)
}

func isDigit(b byte) bool { return b-'0' < 10 }

// numberLength is the length of the number that starts s, or 0. With units, that includes its currency or its unit.
func numberLength(s string, withUnits bool) int {
	const longest = 64
	pattern := bareNumber
	if withUnits {
		pattern = amount
	}
	s = s[:min(len(s), longest)]
	n := len(pattern.FindString(s))
	if n > 0 && withUnits {
		if end := n + len(unit.FindString(s[n:])); end > n && !continuesWord(s[end:]) && !joinsWord(s[end:]) {
			return end
		}
	}
	if n == 0 || continuesWord(s[n:]) {
		return 0
	}
	return n
}

func continuesWord(s string) bool { return startsWord(s) || strings.HasPrefix(s, "_") }

// joinsWord says whether s ties what came before it to another word, as in s'est, t-shirt and m.a.
func joinsWord(s string) bool {
	first, size := utf8.DecodeRuneInString(s)
	next, _ := utf8.DecodeRuneInString(s[size:])
	return strings.ContainsRune("'’-.", first) && unicode.IsLetter(next) || first == '{' || first == '('
}

func numberKind(s string) Item {
	switch {
	case len(s) == 1 || s == "10" || s == "11" || s == "12":
		return Small
	case len(s) == 4 && "1500" <= s && s < "2200" && strings.Trim(s, "0123456789") == "":
		return Year
	}
	return Number
}

// unitOf is what an amount has besides its digits and their separators.
func unitOf(number string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsSymbol(r) && !unicode.Is(unicode.Sm, r) && r != '$' {
			return r
		}
		return -1
	}, number)
}

// A Plural is the class of a number in the target language, which decides the form of the noun that it counts.
// The zero Plural is that of most numbers.
type Plural uint8

// pluralForms follow the order of plural.Form, after the usual one.
var pluralForms = [...]string{
	"@number@", "@number-other@", "@number-zero@", "@number-one@", "@number-two@", "@number-few@", "@number-many@",
}

// pluralOf classes a whole number by CLDR's rules for a language. Other numbers get the usual class.
func pluralOf(number, code string) Plural {
	const usual = 15 // it is in the largest class of each language
	n, err := strconv.Atoi(number)
	if err != nil || n < 0 {
		return 0
	}
	tag := language.Make(code)
	class := func(n int) plural.Form { return plural.Cardinal.MatchPlural(tag, n, 0, 0, 0, 0) }
	if class(n) == class(usual) {
		return 0
	}
	return Plural(class(n) + 1)
}
