package decoder

import (
	"fmt"
	"slices"
	"strings"
)

// A Kind says what a model translates with.
type Kind int

// The kinds.
const (
	Phrase Kind = iota
	Word        // a noisy channel: a word for a word, and the language model
)

var kindNames = []string{Phrase: "phrase", Word: "word"}

func (k Kind) String() string { return kindNames[k] }

// Set parses the name of a kind.
func (k *Kind) Set(name string) error {
	i := slices.Index(kindNames, name)
	if i < 0 {
		return fmt.Errorf("expected one of %s", strings.Join(kindNames, ", "))
	}
	*k = Kind(i)
	return nil
}

// Type names the values of Set in a command's help.
func (*Kind) Type() string { return "KIND" }

// MarshalText gives the name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText is Set.
func (k *Kind) UnmarshalText(name []byte) error { return k.Set(string(name)) }
