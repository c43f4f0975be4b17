package decoder_test

import (
	"encoding/xml"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/training"
)

func openSample(t *testing.T) *decoder.Model {
	model := must(decoder.Open(modelPath))
	t.Cleanup(func() { _ = model.Close() })
	return model
}

func best(model *decoder.Model, text string, o decoder.Options) decoder.Translation {
	return must(model.NewTranslator().Translate(text, o))[0]
}

// terms takes sources and targets in turn.
func terms(texts ...string) (list []decoder.Term) {
	for pair := range slices.Chunk(texts, 2) {
		list = append(list, decoder.Term{Source: pair[0], Target: pair[1]})
	}
	return list
}

func TestLayoutCaseAndSpelling(t *testing.T) {
	model := openSample(t)
	for source, want := range map[string]string{
		"  My house.  My dog.\r\n\n\tmy car ": "  Mi casa.  Mi perro.\r\n\n\tmi coche ",
		"WHERE IS MY CAR, {name}?":            "¿DÓNDE ESTÁ MI COCHE, {name}?",
		"Where is my CAR?":                    "¿Dónde está mi COCHE?",
		"My House":                            "Mi casa",
		"My\u00a0hou\u00adse.":                "Mi casa.",
		`My house\nMy dog`:                    `Mi casa\nMi perro`,
		"Where is '%s'?":                      "¿Dónde está '%s'?",
		"[my house] (%s)":                     "[mi casa] (%s)",
	} {
		if got := best(model, source, decoder.Options{}).Text; got != want {
			t.Errorf("%q gives %q, not %q", source, got, want)
		}
	}
}

func TestTermsAndMemory(t *testing.T) {
	model := openSample(t)
	base := must(model.NewGlossary(terms("car", "vehículo", "dog", "can")))
	o := decoder.Options{
		Glossary: must(
			model.NewGlossary(terms("car", "auto", "red car", "bólido 3000", "House", "Cámara", "my cat", "")),
		).Over(
			base,
		),
		Memory:    decoder.NewMemory(terms("My car.", "¡El mío!", "One. Two.", "Ambos.")),
		Format:    decoder.Moses,
		Alignment: true,
	}
	for source, want := range map[string]string{
		"Where is my car?":                           "¿Dónde está mi auto?",
		"WHERE IS MY CAR?":                           "¿DÓNDE ESTÁ MI AUTO?",
		"My red car.":                                "Mi bólido 3000.",
		"My dog. My house. Where is my House?":       "Mi can. Mi casa. ¿Dónde está mi Cámara?",
		"Where is my cat?":                           "¿Dónde está my cat?",
		"My house. My  car.":                         "Mi casa. ¡El mío!",
		" One. Two.":                                 " Ambos.",
		`My <x translation="a &amp; b">car</x>. <y>`: "Mi a & b. <y>",
	} {
		if got := best(model, source, o).Text; got != want {
			t.Errorf("%q gives %q, not %q", source, got, want)
		}
	}
	const source = "Zorblax, the RED car is here."
	got := best(model, source, o)
	if !slices.ContainsFunc(got.Alignment.Words, func(l decoder.Link) bool {
		return source[l.Source.Start:l.Source.End] == "RED car" &&
			strings.EqualFold(got.Text[l.Target.Start:l.Target.End], "bólido 3000")
	}) || !slices.Equal(got.Alignment.Unknown, []decoder.Span{{Start: 0, End: 7}}) {
		t.Errorf("%q: %v", got.Text, got.Alignment)
	}
}

// itemMakers write items that are all different, and none a part of another.
var itemMakers = []string{
	"%%%dd",
	"%%.%df",
	"%%%d$s",
	"{v%d}",
	"{{u.v%d}}",
	"${v%d}",
	"https://example.org/%d/x?a",
	"u%d@example.org",
	"/var/%d/a.log",
	"%d,500.25",
	"get%dItems",
	"[X%dX]",
	"😆%d😆",
}

// A mix is random HTML with a record of what must survive.
type mix struct {
	random *rand.Rand
	words  []string
	keep   []string
}

func (m *mix) text(depth int) string {
	var parts []string
	for range 1 + m.random.IntN(7) {
		id := 100 + len(m.keep)
		switch roll := m.random.IntN(12); {
		case roll < 3:
			m.keep = append(m.keep, fmt.Sprintf(itemMakers[m.random.IntN(len(itemMakers))], id))
			parts = append(parts, m.keep[len(m.keep)-1])
		case roll == 3:
			m.keep = append(
				m.keep,
				fmt.Sprintf(
					[]string{`<img src="%d"/>`, "<code>my car %d</code>",
						`<i translate="no">my %d</i>`}[m.random.IntN(3)],
					id,
				),
			)
			parts = append(parts, m.keep[len(m.keep)-1])
		case roll < 6 && depth > 0:
			name := []string{"a", "b", "em", "span"}[m.random.IntN(4)]
			open := fmt.Sprintf(`<%s id="%d">`, name, id)
			m.keep = append(m.keep, open)
			parts = append(parts, open+m.text(depth-1)+"</"+name+">")
		default:
			at := m.random.IntN(len(m.words) - 3)
			parts = append(parts, m.words[at:at+1+m.random.IntN(3)]...)
		}
	}
	return strings.Join(parts, " ")
}

// trainWithItems puts items into the sample's pairs, sometimes on one side only, so that rules hold them.
func trainWithItems(t *testing.T, kind training.Kind) *decoder.Model {
	random, sides := rand.New(
		rand.NewPCG(1, 1),
	), [2][]string{
		must(lines.ReadAll(sample + ".en")),
		must(lines.ReadAll(sample + ".es")),
	}
	for i := range sides[0] {
		item := fmt.Sprintf(itemMakers[i%len(itemMakers)], 100+i%7)
		for _, side := range sides {
			if words := strings.Fields(side[i]); random.IntN(10) > 0 {
				side[i] = strings.Join(slices.Insert(words, min(i%4, len(words)), item), " ")
			}
		}
	}
	return trainOn(t, kind, "en", "es", sides)
}

// parse stands in for a parser: it halves a sentence again and again. A model that reads no trees gets the sentence.
func parse(kind training.Kind, sentence string) string {
	words := strings.Fields(sentence)
	switch half := len(words) / 2; {
	case kind != training.TreeToString && kind != training.TreeToTree:
		return sentence
	case half == 0:
		return "(W " + tree.Escape(sentence) + ")"
	default:
		return fmt.Sprintf(
			"(X%d %s %s)",
			half%2,
			parse(kind, strings.Join(words[:half], " ")),
			parse(kind, strings.Join(words[half:], " ")),
		)
	}
}

func trainOn(t *testing.T, kind training.Kind, source, target string, sides [2][]string) *decoder.Model {
	stem := t.TempDir() + "/text"
	for i, language := range []string{source, target} {
		must(0, os.WriteFile(stem+"."+language, []byte(strings.Join(sides[i], "\n")), 0o600))
		var trees []string
		for _, sentence := range sides[i] {
			trees = append(trees, parse(kind, sentence))
		}
		must(0, os.WriteFile(stem+"."+language+".tree", []byte(strings.Join(trees, "\n")), 0o600))
	}
	// A dev set of a few pairs keeps tuning short.
	for i, language := range []string{source, target} {
		must(0, os.WriteFile(stem+"-dev."+language, []byte(sides[i][0]), 0o600))
		must(0, os.WriteFile(stem+"-dev."+language+".tree", []byte(parse(kind, sides[i][0])), 0o600))
	}
	var design training.NetworkOptions
	if kind == training.Neural || kind == training.Hybrid {
		design.Hidden, design.Epochs = network.HiddenUnit, 2
	}
	return must(training.Train(training.Options{
		Kind: kind, Network: design, Dev: stem + "-dev",
		Languages: training.Languages{Source: source, Target: target}, Corpora: []string{stem},
	}))
}

func TestEveryItemComesOutOnceAndMarkupNests(t *testing.T) {
	words, unnumbered := strings.Fields(
		strings.Join(must(lines.ReadAll(sample+".en")), " "),
	), regexp.MustCompile(
		`%\.?\d+[df]`,
	)
	for _, model := range []*decoder.Model{
		openSample(t), trainWithItems(t, training.Phrase), trainWithItems(t, training.Hiero), trainWithItems(t,
			training.TreeToString), trainWithItems(t, training.TreeToTree),
		trainWithItems(t, training.Hybrid), trainWithItems(t, training.Neural),
	} {
		o := decoder.Options{
			Format:   decoder.HTML,
			Glossary: must(model.NewGlossary(terms("the", "el", "i", "yo mismo"))),
		}
		if partsOf(model).Tables == nil {
			o.Glossary = nil
		}
		for seed := range uint64(map[bool]int{true: 250, false: 80}[partsOf(model).Network == nil]) {
			m := mix{random: rand.New(rand.NewPCG(seed, 2)), words: words}
			source := "<p>" + m.text(3) + "</p>"
			got := best(model, parse(partsOf(model).Kind, source), o).Text
			for _, item := range m.keep {
				if strings.Count(got, item) != 1 {
					t.Fatalf("%s is not once in the translation\n%s\n%s", item, source, got)
				}
			}
			if !slices.Equal(unnumbered.FindAllString(got, -1), unnumbered.FindAllString(source, -1)) ||
				strings.Contains(got, "@placeholder@") {
				t.Fatalf("printf verbs changed\n%s\n%s", source, got)
			}
			if err := xml.Unmarshal([]byte(got), new(struct{})); err != nil {
				t.Fatalf("%v\n%s\n%s", err, source, got)
			}
		}
	}
}

func TestBracketsKeepTheirContents(t *testing.T) {
	phrases := partsOf(openSample(t))
	phrases.Features.Find(feature.Distortion, 0).Weights[0] = -1 // so that words would rather jump
	swapping := [2][]string{
		{"a b 100 c d", "a b [ c d", "a b ] c d", "a b", "c d"},
		{"c d 100 a b", "c d [ a b", "c d ] a b", "a b", "c d"},
	}
	models := []model.Parts{
		phrases, partsOf(trainOn(t, training.Hiero, "en", "es", swapping)),
		partsOf(trainOn(t, training.TreeToString, "en", "es", swapping)),
	}
	for seed := range uint64(600) {
		random, parts := rand.New(rand.NewPCG(seed, 3)), models[seed%3]
		var nested func(depth int) string
		nested = func(depth int) (text string) {
			for range 1 + random.IntN(5) {
				if random.IntN(3) == 0 && depth < 3 {
					text += " [" + nested(depth+1) + " ]"
				} else {
					text += fmt.Sprintf([]string{" a b %d", " %d", " %%%dd"}[random.IntN(3)], 100+depth)
				}
			}
			return text
		}
		parts.DistortionLimit = random.IntN(8)
		source, depth := "zz"+nested(0), 0
		got := best(open(parts), parse(parts.Kind, source), decoder.Options{PopLimit: 1 + random.IntN(30)}).Text
		for _, token := range regexp.MustCompile(`[][]|\d+`).FindAllString(got, -1) {
			if depth += strings.Count(
				token,
				"[",
			) - strings.Count(
				token,
				"]",
			); len(token) > 1 &&
				token != fmt.Sprint(100+depth) {
				t.Fatalf("%s left its brackets\n%s\n%s", token, source, got)
			}
		}
	}
}

func TestScriptsWithoutSpaces(t *testing.T) {
	english := []string{
		"I like cats.",
		"I like dogs.",
		"He likes cats.",
		"I have 30 cats.",
		"He has 120 dogs.",
		"I have 50 dogs.",
	}
	chinese := []string{"我喜欢猫。", "我喜欢狗。", "他喜欢猫。", "我有30只猫。", "他有120只狗。", "我有50只狗。"}
	if got := best(
		trainOn(t, training.Phrase, "zh", "en", [2][]string{chinese, english}),
		"我有77只猫。他喜欢猫。",
		decoder.Options{},
	).Text; got != "I have 77 cats. He likes cats." {
		t.Error(got)
	}
	if got := best(
		trainOn(t, training.Phrase, "en", "zh", [2][]string{english, chinese}),
		"He has 77 cats.",
		decoder.Options{},
	).Text; got != "他有77只猫。" {
		t.Error(got)
	}
}

func TestHybridRescoresWhatSearchFinds(t *testing.T) {
	parts := partsOf(trainWithItems(t, training.Hybrid))
	parts.Features = parts.Features.WithRescoring(parts.Features.Weights())
	parts.Features.Find(feature.Network, 0).Rescoring[0] = 0.5
	model := open(parts)
	const source = "My sister wants to buy a red Zorblax."
	found := map[string]float64{}
	for _, plain := range must(model.TranslateWith(source, decoder.Options{NBest: decoder.Rescored,
		NoRescoring: true})) {
		found[plain.Text] = plain.Score
	}
	list := must(model.TranslateWith(source, decoder.Options{NBest: 20, Features: true}))
	for i, got := range list {
		network := float64(model.NameFeatures(got.Features)["Neural0"][0])
		if base, ok := found[got.Text]; !ok || network >= 0 || math.Abs(base+network/2-got.Score) > 1e-3 ||
			i > 0 && got.Score > list[i-1].Score {
			t.Errorf(
				"%q scores %v, of which %v is the network's; search gives it %v",
				got.Text,
				got.Score,
				network,
				base,
			)
		}
	}
	if both := best(
		model,
		source+" "+source,
		decoder.Options{Features: true},
	); math.Abs(
		both.Score-2*list[0].Score,
	) > 1e-3 ||
		math.Abs(weightedSum(model, both)-both.Score) > 1e-3 {
		t.Errorf("twice the sentence scores %v, and once %v", both.Score, list[0].Score)
	}
}

func TestBackingOff(t *testing.T) {
	parts := partsOf(openSample(t))
	parts.ReadStems = true
	for source, want := range map[string]string{
		"My houseish": "Mi houseish", "My housey": "Mi casa", "my waterhouse": "agua casa",
		"My Waterhouse is": "Waterhouse",
	} {
		got := best(open(parts), source, decoder.Options{Alignment: true}).Text
		if slices.ContainsFunc(strings.Fields(want), func(word string) bool { return !strings.Contains(got, word) }) {
			t.Errorf("%q gives %q", source, got)
		}
	}
}
