package gettext

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"

	"golang.org/x/text/transform"

	"github.com/targum-mt/targum/internal/format/lines"
)

// An MO file starts with these 32-bit words. Those from moMacroCount on exist
// from minor revision 1, for strings that hold system-dependent macros.
const (
	moMagic = 4 * iota
	moRevision
	moCount
	moOriginals // a table of (length, offset)
	moTranslations
	_
	_
	moMacroCount
	moMacros
	moDependentCount
	moDependentOriginals // a table of offsets to: the text's offset, then (length, macro) until macro is all ones
	moDependentTranslations
)

var moDeclaration = regexp.MustCompile(`charset=([\w.:-]+)`)

// An moFile is a compiled catalogue. Reading outside it marks it as damaged.
type moFile struct {
	data    []byte
	order   binary.ByteOrder
	damaged bool
	given   int // bytes of text so far
}

func (m *moFile) bytes(at, length int64) []byte {
	m.damaged = m.damaged || at+length > int64(len(m.data))
	if m.damaged {
		return nil
	}
	return m.data[at : at+length]
}

func (m *moFile) word(at int64) int64 {
	if b := m.bytes(at, 4); b != nil {
		return int64(m.order.Uint32(b))
	}
	return 0
}

func (m *moFile) static(table, i int64) []byte {
	at := m.word(table) + 8*i
	return m.bytes(m.word(at+4), m.word(at))
}

// dependent spells a string as its PO file did, with macros such as <PRIu64>.
func (m *moFile) dependent(table, i int64) (s []byte) {
	at := m.word(m.word(table) + 4*i)
	for from := m.word(at); !m.damaged; at += 8 {
		length, macro := m.word(at+4), m.word(at+8)
		s = append(s, m.bytes(from, length)...)
		from += length
		if macro == math.MaxUint32 {
			break
		}
		if name := bytes.TrimSuffix(m.static(moMacros, macro), []byte{0}); string(name) == "I" {
			s = append(s, name...)
		} else {
			s = fmt.Appendf(s, "<%s>", name)
		}
		m.damaged = m.damaged || macro >= m.word(moMacroCount) || len(s) > 2*len(m.data)
	}
	return bytes.TrimSuffix(s, []byte{0})
}

// admits marks the file as damaged if its tables point to the same text over and over.
func (m *moFile) admits(original, translation []byte) bool {
	const maxReuse = 16
	m.given += len(original) + len(translation)
	m.damaged = m.damaged || m.given/maxReuse > len(m.data)
	return !m.damaged
}

// entries yields each original and its translation, until damage shows.
func (m *moFile) entries(yield func(original, translation []byte) bool) {
	for i := range m.word(moCount) {
		original, translation := m.static(moOriginals, i), m.static(moTranslations, i)
		if !m.admits(original, translation) || !yield(original, translation) {
			return
		}
	}
	if m.word(moRevision)&0xffff == 0 {
		return
	}
	for i := range m.word(moDependentCount) {
		original, translation := m.dependent(moDependentOriginals, i), m.dependent(moDependentTranslations, i)
		if !m.admits(original, translation) || !yield(original, translation) {
			return
		}
	}
}

// MaxMO is the size of the largest MO file, which has to be held whole.
const MaxMO = 64 << 20

// ParseMO calls use on each message of a file. The encoding is for one that declares none.
func ParseMO(name string, r io.Reader, encoding string, use func(*Message) error) error {
	data, err := io.ReadAll(io.LimitReader(r, MaxMO+1))
	if err != nil {
		return err
	}
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		m := moFile{data: data, order: order}
		if m.word(moMagic) != 0x950412de || m.word(moRevision)>>16 > 1 {
			continue
		}
		if len(data) > MaxMO {
			return fmt.Errorf("%s: %s; give its PO file", name, lines.OverLimit("the MO file", MaxMO))
		}
		return m.eachMessage(name, encoding, use)
	}
	return fmt.Errorf("%s: not a gettext MO file", name)
}

func (m *moFile) eachMessage(name, encoding string, use func(*Message) error) error {
	var header []byte
	for original, translation := range m.entries {
		if len(original) == 0 { // originals are sorted, so it comes first
			header = translation
		}
		break
	}
	set, err := lines.CharsetOf(header, moDeclaration, encoding)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	decoder, number := set.StrictDecoder(name), 0
	for original, translation := range m.entries {
		number++
		if len(original)+len(translation) > lines.MaxEntry {
			return fmt.Errorf("%s: %s", name, lines.OverLimit(fmt.Sprint("message ", number), lines.MaxEntry))
		}
		context := bytes.IndexByte(original, 4)
		originals, ok := decodeForms(decoder, original[context+1:])
		translations, alsoOK := decodeForms(decoder, translation)
		if len(original) == 0 { // only ASCII fields of the header matter, and translators' names are often miscoded
			translations, alsoOK = []string{string(translation)}, true
		}
		if !ok || !alsoOK {
			return fmt.Errorf("%s: message %d: invalid %s; %s", name, number, set.Name, set.Advice())
		}
		message := Message{Originals: originals, Translations: translations, hasContext: context >= 0}
		if context > 0 {
			contexts, _ := decodeForms(decoder, original[:context]) // one that is miscoded matches no other
			message.Context = strings.Join(contexts, "")
		}
		if err := use(&message); err != nil {
			return err
		}
	}
	if m.damaged {
		return fmt.Errorf("%s: the MO file is cut short or damaged", name)
	}
	return nil
}

func decodeForms(decoder transform.Transformer, joined []byte) (forms []string, ok bool) {
	for form := range bytes.SplitSeq(joined, []byte{0}) {
		decoded, _, err := transform.Bytes(decoder, form)
		if err != nil {
			return nil, false
		}
		forms = append(forms, string(decoded))
	}
	return forms, true
}
