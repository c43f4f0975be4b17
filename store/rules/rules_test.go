package rules

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/targum-mt/targum/store"
)

func TestGroupsComeBackAsTheyWentIn(t *testing.T) {
	roundings := map[string]func(float32) float32{"narrow": Round, "wide": func(x float32) float32 { return x }}
	for name, round := range roundings {
		random := rand.New(rand.NewPCG(3, 4))
		words := func() (w []uint32) {
			for range 1 + random.IntN(4) {
				w = append(w, random.Uint32N(12))
			}
			return w
		}
		want, b := map[string]Group{}, NewBuilder(12)
		for range 3000 {
			g := Group{Source: words(), Count: float32(random.IntN(9))}
			for range 1 + random.IntN(3) {
				g.Rules = append(g.Rules, Rule{
					Target: words(), Scores: []float32{round(-random.Float32()), round(-9 * random.Float32())},
					Reordering: Reordering{2: -float32(random.IntN(3))}, Links: Links([]byte{0, byte(random.IntN(2))}),
					Prepared: Prepared{Score: random.Float32(), LM: -random.Float32(), Backoff: -0.5, State: words()},
				})
			}
			if _, seen := want[fmt.Sprint(g.Source)]; !seen {
				want[fmt.Sprint(g.Source)] = g
				b.Add(g)
			}
		}
		built, err := b.Table()
		if err != nil {
			t.Fatal(err)
		}
		var file store.File
		built.Store(&file, "rules")
		table, err := Load(&file, "rules")
		if err != nil {
			t.Fatal(err)
		}
		got := map[string]Group{}
		for part := range table.Parts() {
			for _, g := range table.Groups(part, nil) {
				got[fmt.Sprint(g.Source)] = g
			}
		}
		if !reflect.DeepEqual(got, want) || (table.wide == nil) != (name == "narrow") {
			t.Errorf("%s: %d groups went in, and %d others came out", name, len(want), len(got))
		}
	}
}
