package bench

import (
	"encoding/xml"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var curve = Curve{{10, -5, 1}, {100, -3, 4}, {1000, -2, 40}}

func TestSecondsForInterpolatesButNeverExtrapolates(t *testing.T) {
	for score, want := range map[float64]float64{-9: 1, -4: 2, -3: 4, -1: 0} {
		if got, ok := curve.SecondsFor(score); math.Abs(got-want) > 1e-9 || ok != (want > 0) {
			t.Errorf("score %v takes %v, %v", score, got, ok)
		}
	}
}

func TestPlotDrawsEveryPoint(t *testing.T) {
	var svg struct {
		Circles []struct{} `xml:"circle"`
	}
	race := Race{Words: 1000, Targum: curve, Moses: curve}
	if err := xml.Unmarshal([]byte(race.SVG()), &svg); err != nil || len(svg.Circles) != 6 {
		t.Errorf("%d points; %v", len(svg.Circles), err)
	}
}

func TestMergeTablesKeepsTheFirstOfEachSource(t *testing.T) {
	write := func(text string) string {
		path := filepath.Join(t.TempDir(), "table")
		return must(path, os.WriteFile(path, []byte(text), 0o600))
	}
	var merged strings.Builder
	table := write("a ||| x ||| 1\na ||| y ||| 2\nb ||| z ||| 3\n")
	reordering := write("a ||| x ||| 4 5\na ||| y ||| 6\nb ||| z ||| 7\n")
	must(0, mergeTables(&merged, table, reordering, 1))
	if want := "a ||| x ||| 1 ||| ||| {{LexRO 4 5}}\nb ||| z ||| 3 ||| ||| {{LexRO 7}}\n"; merged.String() != want {
		t.Error(merged.String())
	}
}
