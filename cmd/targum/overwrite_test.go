package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// A script cannot give a command a real file as a standard stream.
func TestTheFilesOfStandardStreamsAreNotOverwritten(t *testing.T) {
	t.Chdir(t.TempDir())
	const text = "one two\n"
	must(0, os.WriteFile("text", []byte(text), 0o600))
	must(0, os.Link("text", "link"))
	for _, c := range []struct{ args, stream, want string }{
		{"lm build --out link -", "in", "link is an input"},
		{"lm build --out model --arpa text -", "in", "text is an input"},
		{"lm score --model model --cpuprofile text", "in", "text is an input"},
		{"translate --model model link", "out", "standard output goes to a file that is also an input"},
		{"translate --model model --cpuprofile link", "out", "--cpuprofile and standard output name the same file"},
	} {
		file := must(os.OpenFile("text", os.O_RDWR|os.O_APPEND, 0))
		var said strings.Builder
		cmd := exec.CommandContext(t.Context(), "targum", strings.Fields(c.args)...)
		cmd.Stderr = &said
		if c.stream == "in" {
			cmd.Stdin = file
		} else {
			cmd.Stdout = file
		}
		if cmd.Run() == nil || !strings.Contains(said.String(), c.want) || string(must(os.ReadFile("text"))) != text {
			t.Errorf("%s says %q", c.args, said.String())
		}
		must(0, file.Close())
	}
}
