package main

import (
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/targum-mt/targum/"

// layers lists folders from the bottom up. A package belongs to the longest that holds it.
var layers = []string{
	"store", "internal", "lm", "internal/lm", "lm/kneserney", "internal/model",
	"decoder/internal/source", "decoder/internal/engine", "decoder/internal/render", "decoder", "decoder/server",
	"training", "bench", "cmd",
}

func layerOf(path string) int {
	found := -1
	for i, folder := range layers {
		holds := strings.HasPrefix(path+"/", module+folder+"/")
		if holds && (found < 0 || len(folder) > len(layers[found])) {
			found = i
		}
	}
	return found
}

func TestImportsRunOneWay(t *testing.T) {
	listing := must(exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output())
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		own := layerOf(paths[0])
		if own < 0 {
			t.Errorf("%s is in no layer", paths[0])
		}
		for _, imported := range paths[1:] {
			pastFrontDoor := strings.HasPrefix(imported, module+"decoder/internal") && own > layerOf(module+"decoder")
			if layerOf(imported) > own || pastFrontDoor || imported == "unsafe" && paths[0] != module+"store" {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}

func TestOnlyEnginesTheLoaderAndRecipesAskForAKind(t *testing.T) {
	allowed := []string{
		"decoder/engines.go", "decoder/internal/engine/", "internal/model/", "training/recipes.go", "training/kinds.go",
		"internal/format/", // it lies below the model, so a Kind there is a parser's
	}
	asks := regexp.MustCompile(`\.Kind [!=]=|[!=]= \w+\.Kind\b|switch \S*\.Kind\b`)
	root := os.DirFS("../..")
	must(0, fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		isCode := strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go")
		isAllowed := slices.ContainsFunc(allowed, func(prefix string) bool { return strings.HasPrefix(path, prefix) })
		isAllowed = isAllowed || strings.HasPrefix(path, "internal/format/") // it has kinds of its own, and no model
		if isCode && !isAllowed && asks.Match(must(fs.ReadFile(root, path))) {
			t.Errorf("%s asks for a model's kind", path)
		}
		return err
	}))
}
