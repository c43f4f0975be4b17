package source

import (
	"iter"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/targum-mt/targum/internal/text/markup"
)

// A Memory answers whole texts and whole sentences that match exactly, but for white space. A nil one is empty.
type Memory struct{ targets map[string]string }

var oneLine = strings.NewReplacer("\r\n", " ", "\n", " ")

// NewMemory prepares texts and their translations. Of two with the same source, the later one counts.
func NewMemory(pairs iter.Seq2[string, string]) *Memory {
	m := &Memory{map[string]string{}}
	for source, target := range pairs {
		target = strings.TrimSpace(target)
		if !strings.Contains(strings.TrimSpace(source), "\n") { // a line in gives a line out
			target = oneLine.Replace(target)
		}
		if target != "" && strings.Count(source, markup.Object) == strings.Count(target, markup.Object) {
			m.targets[memoryKey(source)] = target
		}
	}
	return m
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
