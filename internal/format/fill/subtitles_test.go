package fill

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/subtitle"
)

const subRipCase = `1
00:00:01,000 --> 00:00:02,000 X1:10
{\an8}<i>«we like the→WE LIKE THE»</i>
<i>«red car.→RED CAR.»</i>

2
00:00:03,000 --> 00:00:04,000
- «yes→YES»?
-...«a <b>big</b>&nbsp;car→A <b>BIG</b>&nbsp;CAR»
3
00:00:05,000 --> 00:00:06,000
♪ «la la→LA LA» ♪
12`

const webVTTCase = `WEBVTT - a title
Kind: captions

STYLE
::cue { color: red }

NOTE a note
on two lines

first cue
00:01.000 --> 00:02.000 align:start
<v Ann Lee>«cats &amp; <c.x>mice</c>→CATS &amp; <c.x>MICE</c>»
<v Bob>«we <00:01.500>see→WE <00:01.500>SEE»
`

func TestSubtitles(t *testing.T) {
	checkChanges(t, "a.srt", subRipCase)
	checkChanges(t, "a.vtt", webVTTCase)
}

// subRip writes cues that follow each other closely.
func subRip(cues string) string {
	var out strings.Builder
	for i, cue := range strings.Split(cues, "|") {
		fmt.Fprintf(&out, "%d\n00:00:%02d,000 --> 00:00:%02[2]d,900\n%s\n\n", i+1, i, cue)
	}
	return out.String()
}

func TestSubtitleSentences(t *testing.T) {
	for cues, want := range map[string][]string{
		"I like the\nred car.":             {"I like the red car."},
		"I saw Mr.\nLee.\nHe ran.":         {"I saw Mr. Lee.", "He ran."},
		"- I like\nthe car\n- So do I":     {"I like the car", "So do I"},
		"[door slams]\nANN: Wait\nBOB: No": {"[door slams]", "ANN: Wait", "BOB: No"},
		"Yes.\nI like|the red|car.|No.":    {"Yes.", "I like the red car.", "No."},
		"Chapter one|It rains.":            {"Chapter one", "It rains."},
		"so we like|the red car":           {"so we like", "the red car"},
		"<i>I like</i>|the car.":           {"I like", "the car."},
	} {
		var got []string
		_, err := filled("a.srt", subRip(cues), func(texts []string, _ bool) ([]string, error) {
			got = append(got, texts...)
			return texts, nil
		})
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %q, %v", cues, got, err)
		}
	}
}

func TestSubtitlesAreSharedOut(t *testing.T) {
	for _, c := range []struct{ cues, translation, want string }{
		{"If it rains,|we all\nstay in.", "Si llueve, nos quedamos en casa.", "Si llueve,|nos quedamos\nen casa."},
		{"<i>Go\naway.</i>", "Vete.", "<i>Vete.</i>"},
		{"Go|away.", "Vete.", "Vete.|Vete."},
		{"Go\naway?", "Tu pars ?", "Tu\npars ?"},
		{"I like\nred cars.", "私は、赤い車が好きです。", "私は、\n赤い車が好きです。"},
		{"Go.", "a\n\nb ---> c", "a b -> c"},
		{"Go.", " ", "Go."},
	} {
		if got, err := filled("a.srt", subRip(c.cues), alwaysSays(c.translation)); got != subRip(c.want) {
			t.Errorf("%q gives %q, %v", c.cues, got, err)
		}
	}
}

func FuzzSubtitles(f *testing.F) {
	f.Add(change.ReplaceAllString(subRipCase, "$1"), false)
	f.Add(change.ReplaceAllString(webVTTCase, "$1"), true)
	f.Add(subRip("I like|the red\ncar."), false)
	f.Fuzz(func(t *testing.T, content string, isWebVTT bool) {
		name, dialect := "a.srt", subtitle.SubRip
		if isWebVTT {
			name, dialect = "a.vtt", subtitle.WebVTT
		}
		before, err := dialect.Parse(name, content)
		same, readErr := filled(name, content, sameTexts)
		if err != nil || readErr != nil {
			return
		}
		written, err := filled(name, content, awkwardly)
		if same != content || err != nil {
			t.Fatalf("changed to %q, %v", same, err)
		}
		after, err := dialect.Parse(name, written)
		alike := func(a, b subtitle.Cue) bool { return a.Start == b.Start && (a.Lines == nil) == (b.Lines == nil) }
		if err != nil || !slices.EqualFunc(before, after, alike) {
			t.Fatalf("%q has other cues: %v", written, err)
		}
	})
}
