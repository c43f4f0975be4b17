package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
)

func TestSharedTermsServeOnlyTheirPairs(t *testing.T) {
	parts := partsOf(must(trainOnSample()))
	pairs := [][2]string{{"en", "pt-BR"}, {"en", "pt-PT"}, {"en", "de"}, {"de", "en"}}
	const xliff = `<xliff version="1.2"><file source-language="en"><body><trans-unit id="1">` +
		`<source>car</source><target>X</target></trans-unit></body></file></xliff>`
	const tmx = `<tmx><body><tu><tuv xml:lang="en"><seg>car</seg></tuv><tuv xml:lang="pt-BR"><seg>X</seg></tuv></tu>` +
		`<tu><tuv xml:lang="en"><seg>dog</seg></tuv><tuv xml:lang="pt-PT"><seg>Y</seg></tuv></tu></body></tmx>`
	for _, c := range []struct{ flag, name, text, want string }{ // want is "car" in each pair, or part of an error
		{"glossary", "a.csv", "en,pt-BR\ncar,X", "X coche coche coche"},
		{"glossary", "a.csv", "en,de,pt\ncar,,X\nZork,,\nauto,car,\nwagon,car,", "X X coche auto"},
		{"glossary", "a.txt", "Zork\ncar", "car car car car"},
		{"glossary", "a.txt", "de\ncar", "coche coche coche car"},
		{"glossary", "a.csv", "en,de\ncar,X\ncar,Y", "a.csv:3"},
		{"glossary", "a.csv", "car,X", "must name both"},
		{"glossary", "a.csv", "en,target\ncar,X", "must name both"},
		{"glossary", "a.csv", "en,fr\ncar,X", "serves none"},
		{"memory", "a.tmx", tmx, "X coche coche coche"},
		{"memory", "a.tsv", "en\tde\ncar\tX", "coche coche X coche"},
		{"memory", "de.po", "msgid \"car\"\nmsgstr \"X\"", "coche coche X coche"},
		{"memory", "a.po", "msgid \"car\"\nmsgstr \"X\"", "must name both"},
		{"memory", "a.tsv", "car\tX", "must name both"},
		{"memory", "a.xlf", xliff, "must name both"},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		must(0, os.WriteFile(path, []byte(c.text), 0o600))
		cmd := new(cobra.Command)
		terms := termFlags(cmd)
		terms.shared = true
		must(0, cmd.Flags().Set(c.flag, path))
		var results []string
		for _, pair := range pairs {
			parts.Source, parts.Target = pair[0], pair[1]
			model := must(decoder.Load(must(parts.File())))
			glossary, memory, err := terms.load(model)
			if err != nil {
				results = append(results, err.Error())
				break
			}
			list := must(model.TranslateWith("car", decoder.Options{Glossary: glossary, Memory: memory}))
			results = append(results, list[0].Text)
		}
		if err := terms.checkUsed(); err != nil {
			results = append(results, err.Error())
		}
		if got := strings.Join(results, " "); !strings.Contains(got, c.want) {
			t.Errorf("%s %q: got %s, want %s", c.name, c.text, got, c.want)
		}
	}
}
