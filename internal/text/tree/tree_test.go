package tree

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/lines"
)

// project lays a parse over the fields of its sentence, and writes the result in brackets.
func project(p *Parse, sentence string, how Binarization) (Tree, string) {
	var names, tokens []string
	var starts []int
	at := 0
	for field := range strings.FieldsSeq(sentence) {
		at += strings.Index(sentence[at:], field)
		tokens = append(tokens, field)
		starts = append(starts, at)
		at += len(field)
	}
	if len(tokens) == 0 {
		return nil, ""
	}
	projector := Projector{Binarization: how, ID: func(label string) uint32 {
		names = append(names, label)
		return uint32(len(names) - 1)
	}}
	nodes := projector.Project(p, starts)
	var write func(at int32) string
	write = func(at int32) string {
		n := nodes[at]
		text := "(" + names[n.Label/2] + strings.Repeat("'", int(n.Label&Partial))
		if n.Next == at+1 {
			text += " " + tokens[n.Start]
		}
		for child := at + 1; child < n.Next; child = nodes[child].Next {
			text += " " + write(child)
		}
		return text + ")"
	}
	return nodes, write(0)
}

// conll expands lines of "id form tag head [misc]".
func conll(short ...string) string {
	var text string
	for _, line := range short {
		f := append(strings.Fields(line), "_")
		text += fmt.Sprintf("%s\t%s\t_\t%s\t_\t_\t%s\t_\t_\t%s\n", f[0], f[1], f[2], f[3], f[4])
	}
	return text
}

var (
	flat      = "(S (A a) (B b) (VP v) (C c) (D d) (. .))"
	multiword = "# text = Il parle du chat.\n" + conll("1 Il PRON 2", "2 parle VERB 0", "3-4 du _ _", "3 de ADP 5",
		"4 le DET 5", "4.1 x X _", "5 chat NOUN 2 SpaceAfter=No", "6 . PUNCT 2")
	// "on the issue" belongs to "hearing", across the verb.
	crossing = conll("1 a D 2", "2 hearing N 4", "3 is A 4", "4 scheduled V 0", "5 on P 6", "6 issue N 2",
		"7 today T 4")
)

func TestProjection(t *testing.T) {
	for _, c := range []struct {
		input, sentence string
		how             Binarization
		want            string
	}{
		{"( (S (NP-SBJ-1 (-NONE- *T*))\n  (VP (V go) (-LRB- -LRB-) (NP the cat))) )", "go ( the cat", None,
			"(S (VP (V go) (-LRB- () (NP (NP the) (NP cat))))"},
		{"(ROOT (NP (J well-known) (N do) (R n't)))", "well-known don't", None, "(NP (J well-known) (N don't))"},
		{flat, "a b v c d .", Left, "(S (S' (S' (S' (S' (A a) (B b)) (VP v)) (C c)) (D d)) (. .))"},
		{flat, "a b v c d .", Right, "(S (S' (A a) (S' (B b) (S' (VP v) (S' (C c) (D d))))) (. .))"},
		{flat, "a b v c d .", Head, "(S (S' (A a) (S' (B b) (S' (S' (VP v) (C c)) (D d)))) (. .))"},
		{multiword, "Il parle du chat .", None, "(VERB (PRON Il) (VERB parle) (NOUN (ADP du) (NOUN chat)) (PUNCT .))"},
		{multiword, "Il parle de le chat .", None,
			"(VERB (PRON Il) (VERB parle) (NOUN (ADP de) (DET le) (NOUN chat)) (PUNCT .))"},
		{crossing, "a hearing is scheduled on issue today", None,
			"(V (N (D a) (N hearing)) (A is) (V scheduled) (N (P on) (N issue)) (T today))"},
		{conll("1 a A 0", "2 b B 0"), "a b", Head, "( (A a) (B b))"},
	} {
		var p Parse
		if err := p.Read(c.input); err != nil {
			t.Fatal(err)
		}
		if err := p.Match(c.sentence, false); err != nil {
			t.Fatal(err)
		}
		if _, got := project(&p, c.sentence, c.how); got != c.want {
			t.Errorf("%q gives %s, not %s", c.input, got, c.want)
		}
	}
}

func TestSpelling(t *testing.T) {
	var p Parse
	if err := p.Read(multiword + "\n" + conll("1 Oui X 0")); err != nil {
		t.Fatal(err)
	}
	if got := p.Spell(func(word string) bool { return word != "du" }); got != "Il parle de le chat .\nOui" {
		t.Error(got)
	}
	sentence := p.Spell(nil)
	at := strings.Index(sentence, "chat")
	start, end := p.InInput(at, at+3)
	if got := multiword[start:end]; sentence != "Il parle du chat.\nOui" || got != "cha" {
		t.Errorf("%q, in which chat starts with %q", sentence, got)
	}
	for sentence, want := range map[string]string{
		"Il parle du chien":        `word 5 of the tree is "chat"`,
		"Il parle du chat. Oui":    `word 5`,
		"Il parle du chat . Oui ?": `goes on with "?"`,
	} {
		if err := p.Match(sentence, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", sentence, err)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for input, want := range map[string]string{
		"(S (A a))\n(S (A a)\n(S (A a))":                 "f:2: the bracket",
		"(S\n (A a)\n (B))":                              `f:3: "(B)" needs`,
		"(S (A a)))":                                     `f:1: ")" stands outside`,
		"\nplain text":                                   "f:2: expected a tree",
		strings.Repeat("(A ", 2000):                      "f:1: the tree has over",
		crossing + "\n" + conll("1 a A 2", "2 b B 1"):    "f:9: the heads of word 1 go round",
		conll("1 a A 0", "2 b B 3"):                      "f:2: the head of word 2 is 3",
		conll("1 a A 0", "3 b B 1"):                      "f:2: expected word 2",
		conll("1 a A 0", "2 b B _"):                      "f:2: the head of word 2 is \"_\"",
		conll("1 a A 0", "2-4 bc _ _", "2 b B 1") + "\n": "f:2: the multiword token",
	} {
		r, got := lines.New("f", strings.NewReader(input)), ""
		for first, block := range Blocks(r) {
			if err := new(Parse).Read(block); err != nil && got == "" {
				got = InFile(r, first, err).Error()
			}
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%.40q gives %q, not %q", input, got, want)
		}
	}
}

func TestBlocks(t *testing.T) {
	for input, want := range map[string][]int{
		"(A a)\r\n\r\n(B b)":                           {1, 2, 3},
		"(A\n  (B b))\n\n(A\n  (B b))\n":               {1, 4},
		"# newdoc\n\n" + multiword + "\n\n" + crossing: {3, 14},
	} {
		var got []int
		for first := range Blocks(lines.New("f", strings.NewReader(input))) {
			got = append(got, first)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has trees at lines %v, not %v", input, got, want)
		}
	}
}

// FuzzRead checks that whatever is read becomes a tree in which children tile their parent, and each leaf has a token.
func FuzzRead(f *testing.F) {
	for i, seed := range []string{flat, multiword, crossing, "( (S (-NONE- *) a b (X (Y -LRB-))))(A a)", "(())"} {
		f.Add(seed, uint8(i))
	}
	f.Fuzz(func(t *testing.T, input string, how uint8) {
		var p Parse
		if p.Read(input) != nil || p.Empty() {
			return
		}
		sentence := p.Spell(nil)
		if from, to := p.locate(0, false), p.locate(len(sentence), true); from > to || to > len(input) {
			t.Fatalf("the sentence lies from %d to %d", from, to)
		}
		nodes, text := project(&p, sentence, Binarization(how%4))
		for i, n := range nodes {
			reached := n.Start
			for child := int32(i + 1); child < n.Next; child = nodes[child].Next {
				if nodes[child].Start != reached || nodes[child].Depth != n.Depth+1 {
					break
				}
				reached = nodes[child].End
			}
			if leaf := n.Next == int32(i+1); leaf && n.End != n.Start+1 || !leaf && reached != n.End {
				t.Fatalf("node %d of %s is %+v", i, text, n)
			}
		}
	})
}
