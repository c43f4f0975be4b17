// Package enum parses the options that are one of a few names.
package enum

import (
	"fmt"
	"slices"
	"strings"
)

// Parse sets value to the index of a name, in any letter case.
func Parse[T ~int](value *T, names []string, name string) error {
	i := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
	if i < 0 {
		others, last := strings.Join(names[:len(names)-1], ", "), names[len(names)-1]
		return fmt.Errorf("expected %s or %s", strings.ToLower(others), strings.ToLower(last))
	}
	*value = T(i)
	return nil
}
