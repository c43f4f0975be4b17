package fill

import (
	"regexp"
	"strings"

	"github.com/targum-mt/targum/internal/format/inline"
)

// A choice of Java's MessageFormat is translated as a select of ICU's, whose branches the translator knows:
// {0,choice,1#a file|1<files} as {0,select,from1{a file}over1{files}}.

const (
	javaArgument = `\{[^{}]*\}`
	javaBranch   = `(?:[^{}]|` + javaArgument + `)*`
	javaSelector = `(from|over)(-?[\d.]+)\{(` + javaBranch + `)\}`
)

var (
	messageArgumentPattern = regexp.MustCompile(`\{\d+\s*[,}]`)
	doubledPattern         = regexp.MustCompile(`\pL''\pL`)
	// messagePartPattern matches an apostrophe, quoted braces, or an argument with up to three levels within it.
	messagePartPattern = regexp.MustCompile(`''|'[{}][^']*'|` +
		`\{\d(?:[^{}]|\{(?:[^{}]|\{` + javaBranch + `\})*\})*\}`)
	javaChoicePattern   = regexp.MustCompile(`^\{(\d+)\s*,\s*choice\s*,(` + javaBranch + `)\}$`)
	javaBranchPattern   = regexp.MustCompile(`^\s*(-?[\d.]+)\s*([#<≤])((?:[^{}'#<≤]|''|\{[^{}'#<]*\})*)$`)
	javaSelectPattern   = regexp.MustCompile(`\{(\d+),select,((?:` + javaSelector + `)+)\}`)
	javaSelectorPattern = regexp.MustCompile(javaSelector)
	apostrophesPattern  = regexp.MustCompile(`'+`)
)

func hasMessageArgument(value string) bool {
	return strings.Contains(value, "{") && messageArgumentPattern.MatchString(value)
}

// doublesApostrophes finds a pattern that has no argument, in an application that formats every message.
func doublesApostrophes(value string) bool {
	return strings.Contains(value, "''") && doubledPattern.MatchString(value)
}

// readMessageFormat returns the text of a value, which may be a pattern. It has codes if some part of the pattern
// cannot pass as text.
func readMessageFormat(value string) (text string, codes *inline.Builder) {
	if !hasMessageArgument(value) && !doublesApostrophes(value) {
		return value, nil
	}
	var plain strings.Builder
	b, needsCodes, done := new(inline.Builder), false, 0
	for _, at := range messagePartPattern.FindAllStringIndex(value, -1) {
		part := value[at[0]:at[1]]
		plain.WriteString(value[done:at[0]])
		b.Text(value[done:at[0]])
		done = at[1]
		switch selection, isChoice := choiceAsSelect(part); {
		case part == "''":
			plain.WriteByte('\'')
			b.Text("'")
		case isChoice:
			plain.WriteString(selection)
			b.Code(part)
		case strings.ContainsAny(part[1:], "'{") || part[0] == '\'':
			needsCodes = true
			b.Code(part)
		default:
			plain.WriteString(part)
			b.Text(part)
		}
	}
	b.Text(value[done:])
	if needsCodes {
		codes = b
	}
	return plain.String() + value[done:], codes
}

func choiceAsSelect(argument string) (selection string, ok bool) {
	choice := javaChoicePattern.FindStringSubmatch(argument)
	if choice == nil {
		return "", false
	}
	var out strings.Builder
	for branch := range strings.SplitSeq(choice[2], "|") {
		match := javaBranchPattern.FindStringSubmatch(branch)
		if match == nil {
			return "", false
		}
		relation := "from"
		if match[2] == "<" {
			relation = "over"
		}
		out.WriteString(relation + match[1] + "{" + apostrophesPattern.ReplaceAllString(match[3], "’") + "}")
	}
	return "{" + choice[1] + ",select," + out.String() + "}", true
}

// writeMessageFormat writes text as a pattern.
func writeMessageFormat(text string) string {
	if !strings.Contains(text, ",select,") {
		return strings.ReplaceAll(text, "'", "''")
	}
	// The translator has doubled those apostrophes that ICU would misread.
	text = apostrophesPattern.ReplaceAllString(text, "''")
	return javaSelectPattern.ReplaceAllStringFunc(text, selectAsChoice)
}

// branchWriter avoids the apostrophe, which a branch reads once or twice, by whether it has an argument.
var branchWriter = strings.NewReplacer("''", "’", "|", "'|'", "#", "'#'", "<", "'<'", "≤", "'≤'")

func selectAsChoice(selection string) string {
	match := javaSelectPattern.FindStringSubmatch(selection)
	var branches []string
	for _, branch := range javaSelectorPattern.FindAllStringSubmatch(match[2], -1) {
		relation := "#"
		if branch[1] == "over" {
			relation = "<"
		}
		quoted := strings.ReplaceAll(branchWriter.Replace(branch[3]), "''", "") // neighbours share their quotes
		branches = append(branches, branch[2]+relation+quoted)
	}
	return "{" + match[1] + ",choice," + strings.Join(branches, "|") + "}"
}
