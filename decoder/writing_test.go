package decoder_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/training"
)

// A writing is random text of the kinds that translators damage, with a record of what must survive.
type writing struct {
	random *rand.Rand
	words  []string
	keep   []string
}

// wholes are written with a number that no other has.
var wholes = []string{
	"%d°C", "%d MB", "%d–9", "£%d", "US$%d", ".%d", "%d km/h", "Ctrl+Shift+F%d", "max_size%d", "%%%d$s", "v1.%d",
}

var enclosures = [][2]string{{"(", ")"}, {`"`, `"`}, {"“", "”"}, {"[", "]"}, {"**", "**"}}

func (w *writing) text(enclosures [][2]string) string {
	var parts []string
	for range 1 + w.random.IntN(5) {
		switch roll := w.random.IntN(8); {
		case roll < 2:
			w.keep = append(w.keep, fmt.Sprintf(wholes[w.random.IntN(len(wholes))], 21+len(w.keep)))
			parts = append(parts, w.keep[len(w.keep)-1], w.someWords())
		case roll < 4 && len(enclosures) > 0:
			marks := enclosures[0]
			parts = append(parts, marks[0]+w.someWords()+" "+w.text(enclosures[1:min(2, len(enclosures))])+marks[1])
			enclosures = enclosures[min(2, len(enclosures)):]
		default:
			parts = append(parts, w.someWords())
		}
	}
	return strings.Join(parts, " ")
}

func (w *writing) someWords() string {
	at := w.random.IntN(len(w.words) - 3)
	return strings.Join(w.words[at:at+1+w.random.IntN(3)], " ")
}

var (
	digit     = regexp.MustCompile(`\d`)
	emptyPair = regexp.MustCompile(`\(\s*\)|\[\s*\]|“\s*”|(^|\s)""(\s|$)|\*\*\*\*|¿\s*\?`)
)

// fault says what a translation has damaged, if anything.
func (w *writing) fault(source, got string) string {
	digits := func(s string) []string { return slices.Sorted(slices.Values(digit.FindAllString(s, -1))) }
	count := func(marks ...string) (n int) {
		for _, mark := range marks {
			n += strings.Count(got, mark)
		}
		return n
	}
	for _, item := range w.keep {
		if count(item) != 1 {
			return item + " is not there once"
		}
	}
	switch {
	case !slices.Equal(digits(source), digits(got)):
		return "the digits changed"
	case count("(") != count(")") || count("[") != count("]") || count("“") != count("”"),
		count(`"`)%2+count("**")%2 != 0 || count("¿") > count("?"):
		return "a pair is unbalanced"
	case emptyPair.MatchString(got):
		return "a pair is around nothing"
	case count("&") != strings.Count(source, "&") || strings.Contains(got+" ", "& "):
		return "the key is lost or stray"
	}
	return ""
}

// trainOnCarelessText gives the sample's targets digits and marks that their sources lack, so that rules hold them.
func trainOnCarelessText(t *testing.T, kind training.Kind) *decoder.Model {
	sides := [2][]string{must(lines.ReadAll(sample + ".en")), must(lines.ReadAll(sample + ".es"))}
	for i := range sides[0] {
		switch marks := enclosures[i%3]; i % 4 {
		case 0:
			sides[1][i] = strings.Replace(sides[1][i], " ", []string{" H2O ", " ( ", ` " `, " 1º ", " ) "}[i%5], 1)
		case 1:
			for _, side := range sides {
				side[i] = strings.Replace(side[i], " ", " "+marks[0], 1) + marks[1]
			}
		}
	}
	return trainOn(t, kind, "en", "es", sides)
}

func TestWrittenTextIsNotDamaged(t *testing.T) {
	words := regexp.MustCompile(`\pL{3,}`).FindAllString(strings.Join(must(lines.ReadAll(sample+".en")), " "), -1)
	for _, kind := range []training.Kind{
		training.Phrase, training.Word, training.Hiero, training.TreeToString, training.TreeToTree,
		training.Hybrid, training.Neural,
	} {
		model := trainOnCarelessText(t, kind)
		for seed := range uint64(150) {
			w := writing{random: rand.New(rand.NewPCG(seed, 5)), words: words}
			marks := slices.Clone(enclosures)
			w.random.Shuffle(len(marks), func(i, j int) { marks[i], marks[j] = marks[j], marks[i] })
			source := w.text(marks) + []string{"", ".", "?"}[seed%3]
			if seed%4 == 0 {
				source = "&Open " + source
			}
			got := best(model, parse(kind, source), decoder.Options{}).Text
			if fault := w.fault(source, got); fault != "" {
				t.Errorf("%v: %s\n%q\n%q", kind, fault, source, got)
			}
		}
	}
}

func TestKeysAmountsAndMarks(t *testing.T) {
	model := openSample(t)
	for source, want := range map[string]string{
		"My &house":         "Mi &casa",
		"My hou_se":         "Mi ca_sa",
		"My ~Dog":           "Mi ~perro",
		"<b>_My</b> car":    "<b>_Mi</b> coche",
		"My R&D":            "Mi R&D",
		"My house?":         "¿Mi casa?",
		"My car - my house": "Mi coche - mi casa",
		`My house."`:        `Mi casa."`,
		"My house :)":       "Mi casa :)",
		"My ﬁsh.":           best(model, "My fish.", decoder.Options{}).Text,
	} {
		if got := best(model, source, decoder.Options{}).Text; got != want {
			t.Errorf("%q gives %q, not %q", source, got, want)
		}
	}
}

func TestHabitsComeFromTheCorpus(t *testing.T) {
	for _, c := range []struct{ language, source, target, input, want string }{
		{"fr", `open "%s": now!`, "ouvrir «\u00A0%s\u00A0»\u00A0: vite\u202F!", `open "x1"`, "ouvrir «\u00A0x1\u00A0»"},
		{"fr", `open: now %s`, "ouvrir\u00A0: vite %s", `open: now`, "ouvrir\u00A0: vite"},
		{"ja", "_Open %s", "%sを開く(_O)", "O_pen x1...", "x1を開く(_P)..."},
		{"ru", "Open File %s", "Открыть файл %s", "Open File", "Открыть файл"},
		{"th", "open %s, now", "เปิด %s ตอนนี้", "open x1, now", "เปิด x1 ตอนนี้"},
	} {
		var sides [2][]string
		for i := range 60 {
			item := fmt.Sprint("item", i)
			sides[0] = append(sides[0], fmt.Sprintf(c.source, item))
			sides[1] = append(sides[1], fmt.Sprintf(c.target, item))
		}
		model := trainOn(t, training.Phrase, "en", c.language, sides)
		if got := best(model, c.input, decoder.Options{}).Text; got != c.want {
			t.Errorf("%s: %q gives %q, not %q", c.language, c.input, got, c.want)
		}
	}
}
