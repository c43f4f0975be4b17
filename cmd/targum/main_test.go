package main

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/targum-mt/targum/internal/format/lines"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"targum": main}) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// TestScripts runs the files of commands and expected output in testdata/scripts.
func TestScripts(t *testing.T) {
	stem := must(filepath.Abs("sample/everyday"))
	testscript.Run(t, testscript.Params{
		Dir:   "../../testdata/scripts",
		Setup: func(env *testscript.Env) error { env.Setenv("SAMPLE", stem); return nil },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// write FILE TEXT writes a text with Go's escapes, for bytes that a script cannot hold.
			"write": func(s *testscript.TestScript, _ bool, args []string) {
				s.Check(os.WriteFile(s.MkAbs(args[0]), []byte(must(strconv.Unquote(`"`+args[1]+`"`))), 0o600))
			},
			// repeat FROM TO N writes N copies of a file.
			"repeat": func(s *testscript.TestScript, _ bool, args []string) {
				repeated := strings.Repeat(s.ReadFile(args[0]), must(strconv.Atoi(args[2])))
				s.Check(os.WriteFile(s.MkAbs(args[1]), []byte(repeated), 0o600))
			},
			// compress FROM TO writes a copy that is compressed as its name says.
			"compress": func(s *testscript.TestScript, _ bool, args []string) {
				file := must(os.Create(s.MkAbs(args[1])))
				s.Check(lines.Compress(args[1], file, func(w io.Writer) error {
					_, err := io.WriteString(w, s.ReadFile(args[0]))
					return err
				}))
				s.Check(file.Close())
			},
			// damage FROM CUT ALTERED writes a copy without its end, and a copy with one byte changed.
			"damage": func(s *testscript.TestScript, _ bool, args []string) {
				data := []byte(s.ReadFile(args[0]))
				s.Check(os.WriteFile(s.MkAbs(args[1]), data[:len(data)/2], 0o600))
				data[len(data)/2]++
				s.Check(os.WriteFile(s.MkAbs(args[2]), data, 0o600))
			},
		},
	})
}

func TestDemoTranslatesOverHTTPAndStopsCleanly(t *testing.T) {
	demo := exec.CommandContext(t.Context(), "targum", "demo", "--listen", "127.0.0.1:0")
	demo.Dir = t.TempDir()
	log := bufio.NewReader(must(demo.StderrPipe()))
	must(0, demo.Start())
	url := ""
	for url == "" {
		url = regexp.MustCompile(`http://\S+/translate`).FindString(must(log.ReadString('\n')))
	}
	reply, err := http.Post(url, "application/json", strings.NewReader(`{"q": "My sister wants to buy a new car."}`))
	must(0, err)
	defer func() { _ = reply.Body.Close() }()
	if got := string(must(io.ReadAll(reply.Body))); !strings.Contains(got, "Mi hermana quiere comprar un") {
		t.Error(got)
	}
	load := exec.Command("targum", "bench", "--url", url, "--rate", "100", "--duration", "200ms", "sample/everyday.en")
	report := must(load.Output())
	if !regexp.MustCompile(`translated +20,(?s:.*)latency +p50`).Match(report) {
		t.Errorf("%s", report)
	}
	must(0, demo.Process.Signal(os.Interrupt))
	if err := demo.Wait(); err != nil {
		t.Error(err)
	}
}

func TestServeTakesItsEnvironmentASocketAndSignals(t *testing.T) {
	folder := must(os.MkdirTemp("", "")) // a socket's path must be short
	defer func() { _ = os.RemoveAll(folder) }()
	model, socket := must(trainOnSample()), filepath.Join(folder, "socket")
	must(0, model.Save(filepath.Join(folder, "model")))
	serve := exec.CommandContext(t.Context(), "targum", "serve")
	serve.Env = append(os.Environ(),
		"TARGUM_MODEL="+filepath.Join(folder, "model"), "TARGUM_LISTEN=unix:"+socket, "TARGUM_API_KEY=k")
	log := bufio.NewReader(must(serve.StderrPipe()))
	must(0, serve.Start())
	for _, step := range []struct {
		logged string
		next   os.Signal
	}{{`"serving"`, syscall.SIGHUP}, {`"reloaded"`, syscall.SIGTERM}} {
		if line := must(log.ReadString('\n')); !strings.Contains(line, step.logged) {
			t.Fatal(line)
		}
		conn := must(net.Dial("unix", socket))
		must(io.WriteString(conn, "POST /translate?q=My+house&api_key=k HTTP/1.0\r\nContent-Length: 0\r\n\r\n"))
		if reply := string(must(io.ReadAll(conn))); !strings.Contains(reply, "Mi casa") {
			t.Error(reply)
		}
		must(0, serve.Process.Signal(step.next))
	}
	if err := serve.Wait(); err != nil {
		t.Error(err)
	}
}

func TestATypedLineIsAnsweredAtOnce(t *testing.T) {
	model, path := must(trainOnSample()), filepath.Join(t.TempDir(), "model")
	translate := exec.CommandContext(t.Context(), "targum", "translate", "--model", must(path, model.Save(path)))
	in, out := must(translate.StdinPipe()), bufio.NewReader(must(translate.StdoutPipe()))
	must(0, translate.Start())
	for _, c := range [][2]string{{"\n", "\n"}, {"My house.\n", "Mi casa.\n"}} {
		must(io.WriteString(in, c[0]))
		if got := must(out.ReadString('\n')); got != c[1] {
			t.Errorf("%q gives %q", c[0], got)
		}
	}
	must(0, in.Close())
	must(0, translate.Wait())
}
