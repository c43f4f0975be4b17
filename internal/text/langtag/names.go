package langtag

import (
	"strings"
	"sync"

	"golang.org/x/text/language/display"
)

// languageNames maps the names of languages, in English and in themselves, to their tags.
var languageNames = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for _, base := range display.Values.BaseLanguages() {
		for _, namer := range []display.Namer{display.English.Languages(), display.Self} {
			// The common languages have two-letter codes, and keep a name that a rarer one shares.
			if name := strings.ToLower(namer.Name(base)); name != "" && len(names[name]) != 2 {
				names[name] = base.String()
			}
		}
	}
	return names
})

// Named returns the tag of a language that is named in English or in itself, or nothing.
func Named(name string) string { return languageNames()[strings.ToLower(name)] }
