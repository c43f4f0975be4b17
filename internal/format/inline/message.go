package inline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/text/markup"
)

// A Message is an ICU message whose codes are written as arguments, so that its branches can be translated.
// Branches come and go with the target's plural classes, so a code may come back any number of times.
type Message struct {
	Text  string
	codes []string // each argument, then its code
}

// NewMessage returns nil unless the pieces of a document are an ICU message whose codes all stand alone,
// and whose words are all to be translated.
func NewMessage(pieces []Piece, document string) *Message {
	plain := Plain(pieces)
	unfit := func(p Piece) bool { return p.frozen || p.Role != Words && p.Role != Standalone }
	if !markup.IsMessage(plain) || slices.ContainsFunc(pieces, unfit) || strings.Contains(plain, "{code_") {
		return nil
	}
	m := new(Message)
	var text strings.Builder
	for i, p := range pieces {
		if p.Role == Words {
			text.WriteString(p.text)
			continue
		}
		argument := fmt.Sprintf("{code_%d}", i)
		if strings.Contains(p.Of(document), `id="INTERPOLATION"`) && strings.HasPrefix(plain, "{VAR_PLURAL,") {
			argument = "{VAR_PLURAL}" // Angular's first value is the count, as a rule
		}
		text.WriteString(argument)
		m.codes = append(m.codes, argument, p.Of(document))
	}
	m.Text = text.String()
	return m
}

// Restore puts the codes back into a translation that has been escaped for the document.
func (m *Message) Restore(escaped string) string {
	return strings.NewReplacer(m.codes...).Replace(escaped)
}
