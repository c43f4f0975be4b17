package vocab

import (
	"strconv"
	"testing"
)

func TestWordsAndIDsCorrespond(t *testing.T) {
	b := NewBuilder()
	for i := range 1000 {
		b.Add(strconv.Itoa(i % 700))
	}
	b.Add("<s>")
	v := New(b.Words)
	if v.Len() != 701+int(Reserved) {
		t.Errorf("Len = %d", v.Len())
	}
	for id := Reserved; int(id) < v.Len(); id++ {
		if word := b.Words[id]; v.ID(word) != id || string(v.Word(id)) != word {
			t.Errorf("%q has id %d, not %d", word, v.ID(word), id)
		}
	}
	for _, absent := range []string{"", "700", "</s>"} {
		if v.ID(absent) != Unknown {
			t.Errorf("%q is known", absent)
		}
	}
}
