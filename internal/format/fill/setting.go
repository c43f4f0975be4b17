package fill

import (
	"regexp"
	"strings"
)

const keyModifier = `(?i:ctrl|control|alt|altGraph|shift|meta|cmd|shortcut|pressed|released|typed|M[1-4])`

var (
	settingPattern = regexp.MustCompile(`^(?:` + strings.Join([]string{
		`true|false|null|[A-Za-z]|[-+]?\d[\d.,]*[a-z]{0,3}|#[0-9A-Fa-f]{3,8}`,
		`[a-z][a-z0-9+.-]*:[^\s:]\S*`,                          // an address
		`[\w$-]{2,}(?:\.[\w$-]+)+|[a-zA-Z0-9]+(?:_\w+)+`,       // a class, a file or a constant
		`\.{0,2}/\S+|[a-z][\w.-]*(?:/[\w.-]+)*/[\w-]+\.\w+`,    // a path
		`(?:` + keyModifier + `[ +-])+(?:[A-Z0-9_]+|[^\sA-Z])`, // a key stroke
	}, "|") + `)$`)
	datePattern      = regexp.MustCompile(`^(?:(?:y+|M+|d+|E+|H+|h+|m+|s+|S+|a|z+|Z|'T')[ ,./:-]*)+$`)
	dateFieldPattern = regexp.MustCompile(`yy|MM|[Hh]:mm|mm:ss`)
	// settingKeyPattern matches the name of a value that a program looks up or compares.
	settingKeyPattern = regexp.MustCompile(`(?:[._-]|^)(?:key|values)$|(?:Key|Values)$`)
	lowerWordPattern  = regexp.MustCompile(`^[a-z][\w.-]*$`)
)

// isSetting reports whether an application's value is meant for the program, and not for people.
func isSetting(key, value string) bool {
	value = strings.TrimSpace(value)
	return settingPattern.MatchString(value) ||
		datePattern.MatchString(value) && dateFieldPattern.MatchString(value) ||
		lowerWordPattern.MatchString(value) && settingKeyPattern.MatchString(key)
}
