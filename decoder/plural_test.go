package decoder_test

import (
	"context"
	"strings"
	"testing"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/training"
)

// trainOnCounts makes a model that has seen files and frames counted, and projects only in other phrases.
func trainOnCounts(t *testing.T, target string) *decoder.Model {
	const pairs = "21 file=21 файл,22 files=22 файла,25 files=25 файлов,21 frame=21 кадр,22 frames=22 кадра," +
		"25 frames=25 кадров,21 tape=21 лента,22 tapes=22 ленты,25 tapes=25 лент,21 group=21 группа," +
		"22 groups=22 группы,25 groups=25 групп,project=проект,projects=проекты,of it=проекта,of them=проектов"
	var sides [2][]string
	for range 3 {
		for pair := range strings.SplitSeq(pairs, ",") {
			source, translation, _ := strings.Cut(pair, "=")
			sides[0], sides[1] = append(sides[0], source), append(sides[1], translation)
		}
	}
	return trainOn(t, training.Phrase, "en", target, sides)
}

func TestICUPluralsGetTheTargetsClasses(t *testing.T) {
	russian, japanese := trainOnCounts(t, "ru"), trainOnCounts(t, "ja")
	for _, c := range []struct {
		model        *decoder.Model
		source, want string
	}{
		{
			russian, "{n, plural, one {# file} other {# files}}",
			"{n, plural, one {# файл} few {# файла} many {# файлов} other {# файла}}",
		},
		{
			russian, "{n,plural,=0{-} one{{n} project} other{{n} projects}}",
			"{n,plural,=0{-} one{{n} проект} few{{n} проекта} many{{n} проектов} other{{n} проекта}}",
		},
		{russian, "{n, selectordinal, one {#.} two {#:} other {#}}", "{n, selectordinal, other {#}}"},
		{japanese, "{n, plural, offset:1 =1 {-} one {#.} other {#}}", "{n, plural, offset:1 =1 {-} other {#}}"},
	} {
		got := best(c.model, c.source, decoder.Options{Alignment: true})
		if got.Text != c.want {
			t.Errorf("%s: got %s", c.source, got.Text)
		}
		for _, l := range got.Alignment.Words {
			from, to := c.source[l.Source.Start:l.Source.End], got.Text[l.Target.Start:l.Target.End]
			if strings.HasPrefix(from, "file") != strings.HasPrefix(to, "файл") || (from == "#") != (to == "#") {
				t.Errorf("%s: %q is linked to %q", c.source, from, to)
			}
		}
	}
}

func TestCataloguesAreFilledFromTheMemoryByContextAndCount(t *testing.T) {
	memory := decoder.NewMessageMemory([]decoder.Message{
		{Source: "Open", Target: "A"},
		{Source: "Open", Target: "B", Context: "verb"},
		{Source: "%d projects", Target: "%d C", Counts: func(n int) bool { return n%10 == 2 }},
	})
	const catalogue = "msgctxt \"verb\"\nmsgid \"Open\"\nmsgstr \"\"\n" +
		"msgctxt \"state\"\nmsgid \"Open\"\nmsgstr \"\"\n" +
		"msgid \"%d project\"\nmsgid_plural \"%d projects\"\nmsgstr[0] \"\"\n"
	var out strings.Builder
	file := decoder.File{Name: "a.po", Content: strings.NewReader(catalogue)}
	o := decoder.FileOptions{Text: decoder.Options{Memory: memory}}
	must(trainOnCounts(t, "ru").TranslateFile(context.Background(), &out, file, o))
	for _, want := range []string{
		"verb\"\nmsgid \"Open\"\nmsgstr \"B\"", "state\"\nmsgid \"Open\"\nmsgstr \"A\"",
		"msgstr[0] \"%d проект\"\nmsgstr[1] \"%d C\"\nmsgstr[2] \"%d проектов\"",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, out.String())
		}
	}
}
