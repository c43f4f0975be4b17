package source

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/targum-mt/targum/internal/text/markup"
)

// A Memory answers whole texts and whole sentences that match exactly, but for white space. A nil one is empty.
type Memory struct {
	targets    map[string]string
	inContext  map[message]string
	forms      map[message][]form
	anyContext map[string][]form
}

type message struct{ source, context string }

// A form is a translation for some counts.
type form struct {
	target string
	counts func(n int) bool
}

var oneLine = strings.NewReplacer("\r\n", " ", "\n", " ")

// NewMemory returns an empty memory.
func NewMemory() *Memory {
	return &Memory{map[string]string{}, map[message]string{}, map[message][]form{}, map[string][]form{}}
}

// Add keeps a translation, in place of any earlier one. With a context or counts, only RecallMessage finds it.
func (m *Memory) Add(source, target, context string, counts func(n int) bool) {
	target = strings.TrimSpace(target)
	if !strings.Contains(strings.TrimSpace(source), "\n") { // a line in gives a line out
		target = oneLine.Replace(target)
	}
	if target == "" || strings.Count(source, markup.Object) != strings.Count(target, markup.Object) {
		return
	}
	switch key := (message{memoryKey(source), context}); {
	case counts != nil:
		m.forms[key] = append(m.forms[key], form{target, counts})
		m.anyContext[key.source] = append(m.anyContext[key.source], form{target, counts})
	case context != "":
		m.inContext[key] = target
	default:
		m.targets[key.source] = target
	}
}

// RecallMessage returns the plural form of a text for a count, or with a count of -1 its translation in a context.
func (m *Memory) RecallMessage(source, context string, count int) string {
	if m == nil {
		return ""
	}
	key := message{memoryKey(source), context}
	if count < 0 {
		return m.inContext[key]
	}
	for _, forms := range [...][]form{m.forms[key], m.anyContext[key.source]} {
		for _, f := range slices.Backward(forms) {
			if f.counts(count) {
				return f.target
			}
		}
	}
	return ""
}

// Recall returns the translation of a text, or "".
func (m *Memory) Recall(source string) string {
	if m == nil {
		return ""
	}
	return m.targets[memoryKey(source)]
}

func memoryKey(source string) string {
	var key []string
	for line := range strings.Lines(strings.TrimSpace(source)) {
		key = append(key, strings.Join(strings.Fields(line), " "))
	}
	return norm.NFC.String(strings.Join(key, "\n"))
}
