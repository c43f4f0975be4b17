package extract

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/training/internal/align"
	"github.com/targum-mt/targum/training/internal/corpus"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// example reads a pair with its links, and then the trees of none, one or both of its sides.
func example(t *testing.T, source, target, links string, trees ...string) *Bitext {
	stem := filepath.Join(t.TempDir(), "pair")
	for i, text := range append([]string{source, target, links}, trees...) {
		must(0, os.WriteFile(stem+[]string{".en", ".fr", ".links", ".en.tree", ".fr.tree"}[i], []byte(text), 0o600))
	}
	o := corpus.Options{
		Options:      bitext.Options{Source: "en", Target: "fr"},
		Tokenized:    true,
		Trees:        len(trees),
		Binarization: tree.None,
	}
	c := must(corpus.Read(o, []string{stem}, nil, progress.Log{}))
	b := &Bitext{Corpus: c, Links: must(align.ReadLinks(stem+".links", c))}
	if trees != nil {
		b.PartnersFromLinks()
	}
	return b
}

// spellAll lists the rules of the first pair, with their brackets closed.
func spellAll[S any](b *Bitext, g Grammar[S]) (all []string) {
	for _, f := range g.AppendRules(nil, 0) {
		source, target := g.Spell(0, f.Shape)
		var text string
		for _, symbol := range source {
			switch labelled := int(symbol) - len(b.Source.Words); {
			case labelled >= 0:
				text += fmt.Sprintf([]string{" (%s", " [%s]"}[labelled%2], b.Labels[labelled/4])
			default:
				text += map[uint32]string{rules.SourceGap: " []", rules.SourceClose: ")"}[symbol]
				text += strings.TrimRight(" "+b.Source.Words[symbol], " ")
			}
		}
		text += strings.Repeat(")", strings.Count(text, "(")-strings.Count(text, ")")) + " →"
		for _, symbol := range target {
			switch {
			case rules.IsWord(symbol):
				text += " " + b.Target.Words[symbol]
			case rules.IsGap(symbol):
				text += fmt.Sprint(" ", rules.GapOf(symbol)+1)
				if label := rules.LabelOf(symbol); label != 0 {
					text += ":" + b.Labels[label/2]
				}
			case symbol == rules.Close:
				text += ")"
			default:
				text += " (" + b.Labels[rules.LabelOf(symbol)/2]
			}
		}
		all = append(all, text[1:])
	}
	slices.Sort(all)
	return all
}

func checkRules(t *testing.T, got []string, want ...string) {
	t.Helper()
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("the rules are\n%s\nnot\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// The sentence pair of Galley et al. (2004), in which "not" links to both "ne" and "pas".
const (
	english, french, galleyLinks = "he does not go", "il ne va pas", "0-0 2-1 2-3 3-2"
	galleyTree                   = "(S (NP (PRP he)) (VP (AUX does) (RB not) (VB go)))"
)

func TestGHKMGivesTheWorkedExample(t *testing.T) {
	b := example(t, english, french, galleyLinks, galleyTree)
	minimal := []string{"(S [NP] [VP]) → 1 2", "(NP [PRP]) → 1", "he → il", "(VP does not [VB]) → ne 1 pas", "go → va"}
	checkRules(t, spellAll(b, &Trees{Bitext: b, TreeOptions: TreeOptions{Composed: 1, NoSPMT: true}}), minimal...)
	checkRules(t, spellAll(b, &Trees{Bitext: b, TreeOptions: TreeOptions{Composed: 2, NoSPMT: true}}), append(minimal,
		"(S (NP [PRP]) [VP]) → 1 2", "(S [NP] (VP does not [VB])) → 1 ne 2 pas", "does not go → ne va pas")...)
}

func TestSPMTAndUnlinkedWords(t *testing.T) {
	b := example(t, "a b c", "x p y z", "0-0 1-2 2-3", "(S (A a) (T (B b) (C c)))")
	minimal := []string{"(S [A] [T]) → 1 p 2", "(T [B] [C]) → 1 2", "a → x", "b → y", "c → z"}
	high := TreeOptions{Composed: 1, NoSPMT: true, AttachHigh: true}
	checkRules(t, spellAll(b, &Trees{Bitext: b, TreeOptions: high}), minimal...)
	checkRules(t, spellAll(b, &Trees{Bitext: b, TreeOptions: TreeOptions{Composed: 1, NoSPMT: true}}),
		append(slices.Clone(minimal), "a → x p", "b → p y", "(T [B] [C]) → p 1 2")...)
	checkRules(t, spellAll(b, &Trees{Bitext: b, TreeOptions: TreeOptions{Composed: 1, AttachHigh: true}}),
		append(minimal, "(S a (T b [C])) → x p y 1", "b c → y z", "a b c → x p y z")...)
}

func TestTreePairs(t *testing.T) {
	b := example(t, english, french, galleyLinks, galleyTree, "(P (CL il) (VN (ADV ne) (V va)) (ADV pas))")
	g := &Trees{Bitext: b, TreeOptions: TreeOptions{Composed: 1, NoSPMT: true}}
	want := []string{
		"(S [NP] (VP does not [VB])) → (P 1:CL (VN (ADV ne) 2:V) (ADV pas))",
		"(NP [PRP]) → (CL 1:CL)", "he → (CL il)", "go → (V va)",
	}
	checkRules(t, spellAll(b, g), want...)

	path := filepath.Join(t.TempDir(), "nodes")
	faults := map[string]string{"0-0 1-1 2-1 6-4": "", "1-2 6-4": ":1: 6-4 crosses", "9-0": ":1: 9-0 names a node"}
	for links, fault := range faults {
		must(0, os.WriteFile(path, []byte(links), 0o600))
		if err := b.PartnersFromFile(path); fault == "" && err == nil {
			checkRules(t, spellAll(b, g), want...)
		} else if err == nil || fault == "" || !strings.Contains(err.Error(), fault) {
			t.Errorf("%s: %v", links, err)
		}
	}
}

func TestHieroRules(t *testing.T) {
	b := example(t, "a b of c d", "C D no A B", "0-3 1-4 2-2 3-0 4-1")
	gapless := func(rule string) bool { return !strings.Contains(rule, "[]") }
	got := slices.DeleteFunc(spellAll(b, &Hiero{Bitext: b}), gapless)
	checkRules(t, got,
		"[] of [] → 2 no 1", "[] of → no 1", "of [] → 1 no", "[] of c d → C D no 1",
		"a b of [] → 1 no A B", "[] c d → C D 1", "a b [] → 1 A B")
}
