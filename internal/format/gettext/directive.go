package gettext

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Syntax is that of the directives in the format strings of a programming language.
type Syntax struct {
	// directive matches each, and any stray character that would start one.
	directive *regexp.Regexp
	// free matches those that may change places, since they name their argument or take none.
	free *regexp.Regexp
}

func newSyntax(directive, free string) *Syntax {
	return &Syntax{regexp.MustCompile(directive), regexp.MustCompile(`^(?:` + free + `)`)}
}

const (
	width     = `(?:\d+|\*(?:\d+\$)?)?(?:\.(?:\d+|\*(?:\d+\$)?)?)?`
	position  = `(?:\d+\$)?`
	printf    = position + `[-+ #0'I]*` + width + `(?:<PRI\w+>|(?:hh|ll|[hlLqjzZt])?[A-Za-z@%])`
	numbered  = `%\d+\$|%%`
	inBraces  = `\{(?:[^{}]|\{[^{}]*\})*\}`
	anyBraces = `\{\{|\}\}|` + inBraces + `|[{}]`
)

var (
	cSyntax      = newSyntax(`%(?:`+printf+`)?`, numbered)
	braceSyntax  = newSyntax(anyBraces, `\{[^:!}]|\}`)
	tildeSyntax  = newSyntax(`~(?:(?:[-+\d,#vV]|'.)*[:@]*(?s:.))?`, `~~`)
	javaSyntax   = newSyntax(inBraces+`|''|'[{}][^']*'|['{}]`, `\{|'.`)
	pythonSyntax = newSyntax(`%(?:(?:\([^()]*\))?`+printf+`)?`, `%[(%]`)
	rubySyntax   = newSyntax(`%(?:[-+ #0]*`+width+`\{\w+\}|[-+ #0]*(?:<\w+>)?`+printf+`)?`, numbered+`|.*[<{]`)
	qtSyntax     = newSyntax(`%L?(?:\d\d?|n)`, ``)
	gccSyntax    = newSyntax(`%<%>|%(?:`+position+`[q+#]*(?:\.\*|\.\d+)?(?:ll|[lwzt])?[A-Za-z%<>'{}])?`, numbered)
)

// syntaxes are by the name in a flag such as c-format.
var syntaxes = map[string]*Syntax{
	"c": cSyntax, "objc": cSyntax, "awk": cSyntax, "tcl": cSyntax, "elisp": cSyntax, "librep": cSyntax,
	"lua": cSyntax, "javascript": cSyntax, "d": cSyntax, "modula2": cSyntax,
	"python-brace": braceSyntax, "csharp": braceSyntax, "c++": braceSyntax, "rust": braceSyntax,
	"lisp": tildeSyntax, "scheme": tildeSyntax,
	"qt": qtSyntax, "qt-plural": qtSyntax, "kde": qtSyntax, "smalltalk": qtSyntax, "ycp": qtSyntax,
	"gcc-internal": gccSyntax, "gfc-internal": gccSyntax,

	"python":        pythonSyntax,
	"java":          javaSyntax,
	"java-printf":   newSyntax(`%(?:(?:\d+\$|<)?[-+ #0,(]*`+width+`[tT]?[A-Za-z%])?`, numbered),
	"go":            newSyntax(`%(?:[-+ #0]*`+width+`(?:\[\d+\])?[A-Za-z%])?`, `%%|.*\[`),
	"php":           newSyntax(`%(?:`+position+`(?:[-+ 0]|'.)*`+width+`l?[A-Za-z%])?`, numbered),
	"perl":          newSyntax(`%(?:`+position+`[-+ #0]*(?:\*?v)?`+printf+`)?`, numbered),
	"perl-brace":    newSyntax(`\{[A-Za-z_]\w*\}`, ``),
	"ruby":          rubySyntax,
	"boost":         newSyntax(`%(?:\d+%|\|[^|]*\||`+printf+`)?`, `%\|?\d+[$%]|%%`),
	"object-pascal": newSyntax(`%(?:(?:\d+:|\*:)?-?`+width+`[A-Za-z%])?`, `%%`),
	"sh":            newSyntax(`\$(?:[A-Za-z_]\w*|\{[^{}]*\})?`, ``),
	"kde-kuit":      newSyntax(`%\d+|</?[a-z]+(?:\s[^<>]*)?/?>|&#?\w+;|<`, ``),
}

// Syntaxes are those that a format string has to keep to.
type Syntaxes []*Syntax

// Syntaxes returns those that an entry's flags name.
func (e *Entry) Syntaxes() (found Syntaxes) {
	for _, flag := range e.Flags {
		name, isFormat := strings.CutSuffix(strings.TrimPrefix(flag, "possible-"), "-format")
		if syntax := syntaxes[name]; isFormat && syntax != nil && !slices.Contains(found, syntax) {
			found = append(found, syntax)
		}
	}
	return found
}

// Unescape makes one of each two apostrophes, if the syntax doubles them.
func (all Syntaxes) Unescape(text string) string {
	if !slices.Contains(all, javaSyntax) {
		return text
	}
	return strings.ReplaceAll(text, "''", "'")
}

// Escape undoes Unescape.
func (all Syntaxes) Escape(text string) string {
	if !slices.Contains(all, javaSyntax) {
		return text
	}
	return strings.ReplaceAll(text, "'", "''")
}

// Hide puts a mark in the place of each directive of the first syntax, and lists them.
func (all Syntaxes) Hide(text, mark string) (hidden string, directives []string) {
	if all == nil {
		return text, nil
	}
	hidden = all[0].directive.ReplaceAllStringFunc(text, func(directive string) string {
		if directive == "''" {
			return directive
		}
		directives = append(directives, directive)
		return mark
	})
	return hidden, directives
}

// Agree says whether a translation has the directives of its original, in their order where that matters.
func (all Syntaxes) Agree(original, translation string) bool {
	return !slices.ContainsFunc(all, func(s *Syntax) bool {
		return !slices.Equal(s.signature(original), s.signature(translation))
	})
}

// Within is Agree for a translation that may leave arguments out, though none before one that it takes by position.
func (all Syntaxes) Within(original, translation string) bool {
	for _, s := range all {
		given, taken := s.signature(original), s.signature(translation)
		takesAll := s == pythonSyntax || s == rubySyntax // their programs fail if an argument is left over
		if takesAll && len(taken) < len(given) && slices.ContainsFunc(given, isPositional) {
			return false
		}
		for i, argument := range taken {
			at, found := slices.BinarySearch(given, argument)
			if !found || at != i && isPositional(argument) {
				return false
			}
		}
	}
	return true
}

func isPositional(argument string) bool { return strings.Index(argument, "$") > 0 }

// signature lists the arguments that a text takes, so that the second %d and %2$d are the same.
func (s *Syntax) signature(text string) (arguments []string) {
	next := 1
	for _, directive := range s.directive.FindAllString(text, -1) {
		switch {
		case directive == "%%" || directive == "''":
			continue
		case !s.free.MatchString(directive):
			directive = directive[:1] + strconv.Itoa(next) + "$" + directive[1:]
			next++
		}
		arguments = append(arguments, directive)
	}
	slices.Sort(arguments)
	return slices.Compact(arguments)
}
