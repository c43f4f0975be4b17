package fill

import "github.com/targum-mt/targum/internal/format/lines"

// codesDamaged is the error for a segment whose codes cannot be put back.
func codesDamaged(name string, line int) error {
	return lines.ErrorAt(name, line, "its translation lost, repeated or crossed an inline code")
}
