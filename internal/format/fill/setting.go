package fill

import (
	"regexp"
	"strings"
)

const keyModifier = `(?i:ctrl|control|alt|altGraph|shift|meta|cmd|shortcut|pressed|released|typed|M[1-4])`

var (
	// javaSettingPattern matches a constant, a mnemonic, a size, a class or file, a path, or a key stroke.
	javaSettingPattern = regexp.MustCompile(`^(?:true|false|null|[A-Za-z]|\d[\d.]*(?:px|pt|em|dp|sp)|` +
		`[\w$-]{2,}(?:\.[\w$-]+)+|[a-z]+:[^\s:]\S*|\.{0,2}/\S+|` +
		`(?:` + keyModifier + `[ +-])+(?:[A-Z0-9_]+|\S))$`)
	// mnemonicPattern matches a word whose access key is marked as in JavaFX.
	mnemonicPattern = regexp.MustCompile(`^\p{Lu}\p{Ll}*_\p{Ll}+$`)
	// settingKeyPattern matches the name of a value that a program looks up or compares.
	settingKeyPattern = regexp.MustCompile(`(?:[._-]key|[._-]values|Key|Values)$`)
)

// isSetting reports whether a value of a Java or Android application is meant for the program, and not for people.
func isSetting(key, value string) bool {
	value = strings.TrimSpace(value)
	if value == "" || mnemonicPattern.MatchString(value) {
		return false
	}
	return !forPeople(key, value) || javaSettingPattern.MatchString(value) ||
		settingValue.MatchString(value) && settingKeyPattern.MatchString(key)
}
