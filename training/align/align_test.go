package align

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestEveryMethodAlignsAUsersTokens(t *testing.T) {
	sources := [][]string{{"New York", "<s>"}, {"alone"}, {"New York"}, {"<s>"}}
	targets := [][]string{{"Nueva York", "x"}, nil, {"Nueva York"}, {"x"}}
	c, err := FromTokens(slices.Repeat(sources, 10), slices.Repeat(targets, 10))
	if err != nil {
		t.Fatal(err)
	}
	for method := Joint; method <= IBM5; method++ {
		aligner, err := Train(c, method, nil)
		if err != nil {
			t.Fatal(method, err)
		}
		links, err := aligner.Align(c, Symmetrization{}, nil)
		if err != nil {
			t.Fatal(method, err)
		}
		if got := fmt.Sprint(links[:2]); got != "[[{0 0} {1 1}] []]" {
			t.Errorf("%s links %s", method, got)
		}
		want := []Entry{{"New York", "Nueva York", 20, 1, 1}, {"<s>", "x", 20, 1, 1}}
		if got := c.Dictionary(links); !slices.Equal(got, want) {
			t.Errorf("%s gives the dictionary %v", method, got)
		}
	}
}

func TestBadArgumentsAreErrors(t *testing.T) {
	expect := func(err error, want string) {
		t.Helper()
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
	_, err := FromTokens([][]string{{"a"}}, nil)
	expect(err, "1 source sentences, but 0 target")
	_, err = FromPairs([]Pair{{Source: "a"}}, Format{})
	expect(err, "1 empty (pair 1)")
	_, err = Train(nil, IBM5+1, nil)
	expect(err, "no method number 9")
}
