//go:build browser

package server_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/targum-mt/targum/decoder/server"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/training"
)

// A browserTab shows the page of a server of its own.
type browserTab struct {
	*testing.T
	ctx context.Context
}

func openPage(t *testing.T, kind training.Kind, apiKey string) browserTab {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	chromium, err := exec.LookPath("chromium")
	must(err)
	var design training.NetworkOptions
	if kind == training.Neural {
		design.Hidden, design.Epochs = network.HiddenUnit, 10
	}
	model, err := training.Train(training.Options{
		Network:   design,
		Languages: training.Languages{Source: "en", Target: "es"},
		Corpora:   []string{"../../cmd/targum/sample/everyday"},
		Kind:      kind,
		Log:       io.Discard,
	})
	must(err)
	if kind == training.Hiero { // tuned on so little, it could as well string words together as fill gaps
		model, err = training.SetWeights(model, "TranslationModel1= -0.5")
		must(err)
	}
	o := server.Defaults()
	o.APIKey, o.Log = apiKey, slog.New(slog.DiscardHandler)
	s, err := server.New(o)
	must(err)
	must(s.Add(model))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(err)
	stopped := make(chan error)
	go func() { stopped <- s.Serve(t.Context(), listener) }()
	t.Cleanup(func() { must(<-stopped); s.Close() })

	// chromedp adds --no-sandbox itself, and only as root.
	ctx, quit := chromedp.NewExecAllocator(t.Context(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium), chromedp.WindowSize(1200, 900), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	t.Cleanup(quit)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	tab := browserTab{t, ctx}
	tab.do(chromedp.Navigate("http://" + listener.Addr().String()))
	tab.expect("#pair option", "English → Spanish")
	return tab
}

func (b browserTab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func evaluateIn[T any](b browserTab, format string, args ...any) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
	if err != nil {
		b.Fatal(err)
	}
	return value
}

// expect waits until the texts of the visible matches of selector, joined by bars, are want.
func (b browserTab) expect(selector, want string) {
	b.Helper()
	const texts = `[...document.querySelectorAll(%q)].filter(e => !e.closest("[hidden]")).map(e => ` +
		`e.textContent).join("|")`
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		if got := evaluateIn[string](b, texts, selector); got == want {
			return
		} else if time.Now().After(deadline) {
			b.Fatalf("%s shows %q, want %q", selector, got, want)
		}
	}
}

func (b browserTab) check(condition string) {
	b.Helper()
	if !evaluateIn[bool](b, "%s", condition) {
		b.Errorf("false in the page: %s", condition)
	}
}

// retype replaces what a field holds, key by key.
func (b browserTab) retype(selector, text string) {
	b.Helper()
	evaluateIn[bool](b, `{ const e = document.querySelector(%q); e.focus(); e.select(); true }`, selector)
	b.do(chromedp.KeyEvent(text))
}

func (b browserTab) hover(selector string) {
	b.Helper()
	at := evaluateIn[[2]float64](
		b,
		`{ const r = document.querySelector(%q).getBoundingClientRect(); [r.x + r.width/2, r.y + r.height/2] }`,
		selector,
	)
	b.do(chromedp.MouseEvent("mouseMoved", at[0], at[1]))
}

func TestPageTranslates(t *testing.T) {
	page := openPage(t, training.Phrase, "")
	page.retype("#text", "My sister wants to buy a new car.")
	page.expect("#target", "Mi hermana quiere comprar un coche nuevo.")
	page.check(
		`document.querySelector("#key").hidden && /^[\d.]+ ms$/.test(document.querySelector("#time").textContent)`,
	)

	page.expect("#grid th[scope=row]", "My|sister|wants|to|buy|a|new|car|.")
	page.expect("#grid th[scope=col]", "Mi|hermana|quiere|comprar|un|coche|nuevo|.")
	page.expect("#grid tr:has(.aligned:nth-child(7)) th", "car") // coche's column
	page.expect("#grid tr:has(.aligned:nth-child(8)) th", "new")

	page.do(chromedp.Click(chromedp.CSS("#alternatives label:nth-child(2) input")))
	page.expect(
		"#target",
		evaluateIn[string](page, `document.querySelector("label:nth-child(2) .wording").textContent`),
	)
	page.check(`/Language model −\d/.test(document.querySelector(".features").textContent)`)

	// The emoji is one code point but two UTF-16 units, and shifts all that follows it.
	page.retype("#text", "Hello 🙂 Zorblax")
	page.expect("#target", "Hola 🙂 Zorblax")
	page.expect(".prose .unknown:last-child", "Zorblax|Zorblax")
	page.hover("#target span:last-child")
	page.expect(".prose .linked", "Zorblax|Zorblax")
	page.hover("#source span")
	page.expect(".prose .linked", "Hello|Hola")
	page.hover("h1")
	page.expect(".linked", "")
	page.do(chromedp.KeyEvent(kb.Tab))
	page.expect(".prose .linked", "Hello|Hola")
	page.do(chromedp.KeyEvent(kb.ArrowRight))
	page.expect(".prose .linked", "🙂|🙂")

	page.retype("#text", "Good morning.\nGoodbye.")
	page.expect("#grid th[scope=row]", "Goodbye|.") // the sentence at the caret
	page.do(chromedp.Click(chromedp.CSS("#target span")))
	page.expect("#grid th[scope=row]", "Good|morning|.")

	const markup = "<script>alert(1)</script><img src=x>"
	page.retype("#text", markup)
	page.expect("#source:has(span)", markup)
	page.check(
		`document.querySelector("#target").textContent.includes("<script>") && ` +
			`!document.querySelector("main script, main img")`,
	)
}

func TestPageShowsTheDerivation(t *testing.T) {
	page := openPage(t, training.Hiero, "")
	page.retype("#text", "My sister wants to buy a new car.")
	page.expect("#grid th[scope=row]", "My|sister|wants|to|buy|a|new|car|.")
	page.check(`/^Mi hermana quiere .*un coche nuevo\.$/.test(document.querySelector("#target").textContent)`)
	page.check(`[...document.querySelectorAll("#derivation li:has(ul)")].map(li =>
		li.firstChild.lastChild.textContent.match(/\[\d\]/g).length === li.lastChild.children.length)
		.reduce((a, b) => a && b)`)
}

func TestPageShadesAttention(t *testing.T) {
	page := openPage(t, training.Neural, "")
	page.retype("#text", "Where is my car?")
	page.expect("#grid th[scope=row]", "Where|is|my|car|?")
	page.check(
		`(sum => sum > 90 && sum < 105)([...document.querySelectorAll("#grid td.heat:nth-child(2)")` +
			`].reduce((sum, cell) => sum + parseInt(cell.style.getPropertyValue("--heat")), 0))`,
	)
}

func TestPageAsksForTheKey(t *testing.T) {
	page := openPage(t, training.Phrase, "secret")
	page.retype("#text", "Good morning.")
	page.expect("#error", "This server needs an API key.")
	page.retype("#key", "guess")
	page.expect("#error", "Wrong API key.")
	page.retype("#key", "secret")
	page.expect("#target", "Buenos días.")
	page.expect("#error", "")
}
