package gettext

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/targum-mt/targum/internal/text/plural"
)

// A Rule says which of a message's plural forms each number takes.
type Rule struct {
	Text    string // as a header's Plural-Forms has it
	Samples []int  // a number for each form
	Rare    []bool // whether a form is for so few numbers that it need not show its count
	form    expression
}

var (
	formCount      = regexp.MustCompile(`\bnplurals\s*=\s*([1-9]\d?)\b`)
	formExpression = regexp.MustCompile(`\bplural\s*=([^;]*)`)
)

// ParseRule reads a header's Plural-Forms. It returns nil if that gives no number of forms, as in a template.
func ParseRule(text string) (*Rule, error) {
	count := formCount.FindStringSubmatch(text)
	if count == nil {
		return nil, nil
	}
	source := formExpression.FindStringSubmatch(text)
	if source == nil {
		return nil, fmt.Errorf("the header's Plural-Forms has %s but no plural=", count[0])
	}
	form, err := parseExpression(source[1])
	if err != nil {
		return nil, fmt.Errorf("the header's plural= cannot be read: %w", err)
	}
	forms, _ := strconv.Atoi(count[1]) // the pattern admits only digits
	r := &Rule{Text: text, Samples: make([]int, forms), form: form}
	for i := range r.Samples {
		sample, ok := plural.Sample(r.Counts(i))
		if !ok { // such a form is for fractions
			sample = plural.LikeFractions
		}
		r.Samples[i] = sample
	}
	const often, upTo = 5, 1000 // as msgfmt judges
	uses := make([]int, forms)
	for n := range upTo + 1 {
		uses[r.Form(n)]++
	}
	for _, n := range uses {
		r.Rare = append(r.Rare, n < often)
	}
	return r, nil
}

// Form returns the form that a number takes. Like gettext, it gives the first in place of one that there is not.
func (r *Rule) Form(n int) int {
	if form := r.form(uint64(n)); form < uint64(len(r.Samples)) {
		return int(form)
	}
	return 0
}

// Counts returns a test for the numbers that take a form.
func (r *Rule) Counts(form int) func(n int) bool {
	return func(n int) bool { return r.Form(n) == form }
}

const slavicFew = "n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20)"

// usualRules have their forms in the order that translators are used to. The first is English's.
var usualRules = []string{
	"nplurals=2; plural=(n != 1);",
	"nplurals=1; plural=0;",
	"nplurals=2; plural=(n > 1);",
	"nplurals=2; plural=(n%10!=1 || n%100==11);",
	"nplurals=2; plural=(n%10!=1);",
	"nplurals=2; plural=(n%10==4 || n%10==6 || n%10==9);",
	"nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : " + slavicFew + " ? 1 : 2);",
	"nplurals=3; plural=(n==1 ? 0 : " + slavicFew + " ? 1 : 2);",
	"nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);",
	"nplurals=3; plural=(n==1 ? 0 : n==2 ? 1 : 2);",
	"nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);",
	"nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2);",
	"nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);",
	"nplurals=4; plural=(n==1 || n==11 ? 0 : n==2 || n==12 ? 1 : n>2 && n<20 ? 2 : 3);",
	"nplurals=4; plural=(n==1 ? 0 : n==0 || (n%100>1 && n%100<11) ? 1 : n%100>10 && n%100<20 ? 2 : 3);",
	"nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n>2 && n<7 ? 2 : n>6 && n<11 ? 3 : 4);",
	"nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n==3 ? 3 : n==6 ? 4 : 5);",
	"nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);",
}

// UsualRule returns the rule that groups numbers as CLDR does for a language, or else English's.
func UsualRule(language string) *Rule {
	classes := make([]string, 200)
	for n := range classes {
		classes[n] = plural.Of(language, n)
	}
	for _, text := range usualRules {
		if r := mustParse(text); r.groups(classes) {
			return r
		}
	}
	return mustParse(usualRules[0])
}

// groups says whether two numbers take the same form exactly when they have the same class.
func (r *Rule) groups(classes []string) bool {
	forms := map[string]int{}
	for n, class := range classes {
		if form, seen := forms[class]; seen && form != r.Form(n) {
			return false
		}
		forms[class] = r.Form(n)
	}
	return len(forms) == len(r.Samples)
}

// GuessRule returns a rule with so many forms, for a catalogue in a language that states none that fits.
func GuessRule(language string, forms int) *Rule {
	const most = 99
	if usual := UsualRule(language); len(usual.Samples) == forms {
		return usual
	}
	forms = min(forms, most)
	return mustParse(fmt.Sprintf("nplurals=%d; plural=(n>0 && n<%[1]d ? n-1 : %d);", forms, forms-1))
}

func mustParse(text string) *Rule {
	r, err := ParseRule(text)
	if err != nil {
		panic(err)
	}
	return r
}
