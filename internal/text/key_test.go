package text

import (
	"strings"
	"testing"

	"github.com/targum-mt/targum/store/vocab"
)

func TestKeysComeOffBothSidesOfAPair(t *testing.T) {
	for _, c := range [][4]string{
		{"_Apply", "An_wenden", "Apply", "Anwenden"},
		{"Save &As...", "Speichern &unter …", "Save As...", "Speichern unter …"},
		{"~Open", "開く(~O)", "Open", "開く"},
		{"Zoom _100%", "_100% zoomen", "Zoom 100%", "100% zoomen"},
		{"R&D at AT&T", "F&E bei AT&T", "R&D at AT&T", "F&E bei AT&T"},
		{"Set max_size", "max_size setzen", "Set max_size", "max_size setzen"},
		{"About ~5 files in ~/a", "Etwa ~5 in ~/a", "About ~5 files in ~/a", "Etwa ~5 in ~/a"},
		{"Cut &amp; paste", "A &amp; B", "Cut &amp; paste", "A &amp; B"},
	} {
		p := Pair{Lines: [2]string{c[0], c[1]}}
		p.Clean()
		if p.Lines != [2]string{c[2], c[3]} {
			t.Errorf("%q became %q", c[:2], p.Lines)
		}
	}
}

func TestADoubtfulKeyIsJudgedByTheLexicon(t *testing.T) {
	words := vocab.NewBuilder()
	for word := range strings.FieldsSeq("add create max size my notes") {
		words.Add(word)
	}
	styles := make([]Style, len(words.Words))
	isKey := func(w KeyedWord) bool { return KeyByLexicon(w, words, styles) }
	for line, want := range map[string]rune{
		"A&dd": 'd', "C_reate": 'r', "Deta_ch": 'c', "Set max_size": 0,
		"_size is a name.": 0, "Open my_notes now.": 0, "_Add or _Create": 0,
	} {
		if got := FindKey(line, isKey).Letter; got != want {
			t.Errorf("%q has the key %q, not %q", line, got, want)
		}
	}
}

func TestNumbersShowTheirPluralClass(t *testing.T) {
	got := spaced(Splitter{Language: "en", Counted: "ru"}.Split(nil, "1, 5, 21, 22, 25, 111 and 2.5"))
	if want := "1 , 5 , @number-one@ , @number-few@ , @number@ , @number@ and @number@"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestThaiIsCountedInWords(t *testing.T) {
	tokens := Splitter{Language: "th", IsTarget: true}.Split(nil, strings.Repeat("ไม่สามารถสร้างแฟ้มใหม่ได้ ", 8))
	if words := Words(tokens); len(tokens) < 100 || words < 30 || words > 60 {
		t.Errorf("%d tokens count as %d words", len(tokens), words)
	}
}

func TestOtherSpellingsFindThePlainWord(t *testing.T) {
	for written, plain := range map[string]string{"ﬁsh": "fish", "ΚΑΛΗΜΕΡΑ": "καλημέρα", "كِتَاب": "كتاب"} {
		words := vocab.NewBuilder()
		want := words.Add(plain)
		token := Splitter{}.Split(nil, written)[0]
		if got := Lookup(&token, words, make([]Style, len(words.Words))); got != want {
			t.Errorf("%s is not found as %s", written, plain)
		}
	}
}
