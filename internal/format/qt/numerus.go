package qt

import (
	"regexp"
	"strings"

	"github.com/targum-mt/targum/internal/format/gettext"
	"github.com/targum-mt/targum/internal/text/langtag"
)

const (
	oneForm    = "nplurals=1; plural=0"
	likeFrench = "nplurals=2; plural=n>1"
	endsInOne  = "n%10==1 && n%100!=11"
	noTeen     = "n%100/10!=1"
	endsInFew  = "n%10>1 && n%10<5 && " + noTeen
)

// numerusRules are those that lrelease compiles in. They often differ from CLDR's and gettext's: Turkish has one form.
var numerusRules = []struct{ languages, rule string }{
	{"aa ab af am as ay az ba bg bn ca co da de el en eo es et eu fi fo fur fy gl gu ha he hi ia ie it ka kk kl km " +
		"kn ks ku kw ky la lb ln lo mg ml mn mr nb ne nl nn nso oc or pa ps pt qu rm rn rw sd si sn so sq ss st sv " +
		"sw ta te tg tk tn to ts ug ur uz vo wo xh yi zu", "nplurals=2; plural=n!=1"},
	{"br fil fr hy ti wa", likeFrench},
	{"is", "nplurals=2; plural=" + endsInOne + " ? 0 : 1"},
	{"be bs hr ru sr uk", "nplurals=3; plural=" + endsInOne + " ? 0 : " + endsInFew + " ? 1 : 2"},
	{"pl", "nplurals=3; plural=n==1 ? 0 : " + endsInFew + " ? 1 : 2"},
	{"cs sk", "nplurals=3; plural=n==1 ? 0 : n>1 && n<5 ? 1 : 2"},
	{"lt", "nplurals=3; plural=" + endsInOne + " ? 0 : n%10>0 && " + noTeen + " ? 1 : 2"},
	{"lv", "nplurals=3; plural=n==0 ? 2 : " + endsInOne + " ? 0 : 1"},
	{"mk", "nplurals=3; plural=n%10==1 ? 0 : n%10==2 ? 1 : 2"},
	{"ro", "nplurals=3; plural=n==1 ? 0 : n>0 && (n%100==0 || n%100>19) ? 2 : 1"},
	{"dv ga gv ik iu mi sa se sm", "nplurals=3; plural=n==1 || n==2 ? n-1 : 2"},
	{"gd", "nplurals=4; plural=n==0 || n>19 ? 3 : n%10==1 ? 0 : n%10==2 ? 1 : 2"},
	{"mt", "nplurals=4; plural=n==1 ? 0 : n>0 && (n%100==0 || n%100>19) ? 3 : n%100>10 ? 2 : 1"},
	{"sl", "nplurals=4; plural=n%100==0 || n%100>4 ? 3 : n%100>2 ? 2 : n%100-1"},
	{"cy", "nplurals=5; plural=n<2 ? n : n<6 ? 2 : n==6 ? 3 : 4"},
	{"ar", "nplurals=6; plural=n<3 ? n : n%100<3 ? 5 : n%100<11 ? 3 : 4"},
}

// Rule returns Qt's plural rule for a language. One that Qt does not know has one form.
func Rule(language string) (*gettext.Rule, error) { return gettext.ParseRule(ruleOf(language)) }

func ruleOf(language string) string {
	tag, _ := langtag.Parse(language)
	base, _, _ := tag.Raw()
	if likely, _ := tag.Region(); base.String() == "pt" && likely.String() == "BR" { // as is a bare pt
		return likeFrench
	}
	for _, r := range numerusRules {
		for code := range strings.FieldsSeq(r.languages) {
			if langtag.Compare(code, base.String()) >= langtag.Equivalent {
				return r.rule
			}
		}
	}
	return oneForm
}

// bothEndings matches the ways in which an English source covers both numbers: file(s), entry(ies), entr(y/ies).
var bothEndings = regexp.MustCompile(`(\pL)(?:\((e?s)\)|y?\((?:y[/|])?(ies)\))`)

// Originals returns the source, or for a numerus message its singular and its plural.
func (m *Message) Originals() []string {
	if !m.Numerus {
		return []string{m.Source}
	}
	singular := bothEndings.ReplaceAllStringFunc(m.Source, func(ending string) string {
		match := bothEndings.FindStringSubmatch(ending)
		if match[3] != "" {
			return match[1] + "y"
		}
		return match[1]
	})
	return []string{singular, bothEndings.ReplaceAllString(m.Source, "$1$2$3")}
}
