package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Windows refuses to rename over an open file, so make test-windows runs this too.
func TestAModelInUseCanBeReplaced(t *testing.T) {
	model := filepath.Join(t.TempDir(), "model.tgm")
	copyPinned := func(name, to string) {
		must(0, os.WriteFile(to, must(os.ReadFile(pinnedFile(t, 1, name))), 0o600))
	}
	copyPinned("phrase", model)
	serve := exec.CommandContext(t.Context(), "targum", "serve", "--model", model, "--listen", "127.0.0.1:0")
	log := bufio.NewReader(must(serve.StderrPipe()))
	must(0, serve.Start())
	t.Cleanup(func() { _ = serve.Wait() }) // the end of the test kills it
	awaitLog := func(pattern string) (match string) {
		for match == "" {
			line := must(log.ReadString('\n'))
			if strings.Contains(line, "failed") {
				t.Fatal(line)
			}
			match = regexp.MustCompile(pattern).FindString(line)
		}
		return match
	}
	address := awaitLog(`127\.0\.0\.1:\d+`)
	expect := func(want string) {
		t.Helper()
		request := strings.NewReader(`{"q": "my sister has a new car"}`)
		reply, err := http.Post("http://"+address+"/translate", "application/json", request)
		must(0, err)
		defer func() { _ = reply.Body.Close() }()
		if got := string(must(io.ReadAll(reply.Body))); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	expect("mi hermana tiene un coche nuevo")

	runInInputs(t, "targum", "tune --model FILE --set LM0=0.375", model)
	weights := runInInputs(t, "targum", "tune --model FILE --show", model)
	if !strings.Contains(weights, "LM0= 0.375") {
		t.Error(weights)
	}
	awaitLog("reloaded")

	copyPinned("word", model+".new")
	must(0, os.Rename(model+".new", model))
	awaitLog("reloaded")
	expect("mi hermana tiene una nueva coche")
}
