package metric

import (
	"strings"
	"unicode"

	"github.com/targum-mt/targum/internal/format/enum"
)

// A Splitting is one of sacreBLEU's tokenisers, under its name there.
type Splitting int

// The splittings.
const (
	SplitAuto Splitting = iota // by the script of the references
	Split13a
	SplitChinese
	SplitCharacters
	SplitNone
)

var splittingNames = []string{
	SplitAuto: "auto", Split13a: "13a", SplitChinese: "zh", SplitCharacters: "char", SplitNone: "none",
}

func (s Splitting) String() string { return splittingNames[s] }

// Set parses the name of a splitting, in any letter case.
func (s *Splitting) Set(name string) error { return enum.Parse(s, splittingNames, name) }

// Type names the values of Set in a command's help.
func (*Splitting) Type() string { return "NAME" }

// Describe says how text is split, in words that follow "split".
func (s Splitting) Describe() string {
	return [...]string{
		Split13a:        "at spaces and punctuation",
		SplitChinese:    "into Chinese characters and other words",
		SplitCharacters: "into characters",
		SplitNone:       "at spaces",
	}[s]
}

// Tokenizer is that of a splitting that For returned.
func (s Splitting) Tokenizer() Tokenizer {
	return [...]Tokenizer{
		Split13a:        Tokenize13a,
		SplitChinese:    TokenizeChinese,
		SplitCharacters: TokenizeCharacters,
		SplitNone:       SplitSpaces,
	}[s]
}

// unspaced are the scripts, other than Han, that have no spaces between words.
var unspaced = []*unicode.RangeTable{
	unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan,
}

// For returns s, or if that is SplitAuto, the splitting that suits the references of a corpus.
func (s Splitting) For(references [][]string) Splitting {
	if s != SplitAuto {
		return s
	}
	var han, otherUnspaced, words int
	for _, texts := range references {
		for _, text := range texts {
			inWord := false
			for _, r := range text {
				spaced := false
				switch {
				case unicode.Is(unicode.Han, r):
					han++
				case r > unicode.MaxLatin1 && unicode.In(r, unspaced...):
					otherUnspaced++
				default:
					spaced = unicode.IsLetter(r) || unicode.IsMark(r)
				}
				if spaced && !inWord {
					words++
				}
				inWord = spaced
			}
		}
	}
	switch {
	case han+otherUnspaced <= words: // a few quoted names do not change a text's script
		return Split13a
	case 10*otherUnspaced < han: // Japanese has far more kana than that
		return SplitChinese
	}
	return SplitCharacters
}

// TokenizeCharacters makes a word of each character but white space: sacreBLEU's "char".
func TokenizeCharacters(line string) []string {
	return strings.Split(strings.Join(SplitSpaces(line), ""), "")
}

// TokenizeChinese makes a word of each Chinese character, and splits the rest at punctuation: sacreBLEU's "zh".
func TokenizeChinese(line string) []string {
	var spaced strings.Builder
	for _, r := range strings.TrimFunc(line, isSpace) {
		if unicode.Is(chinese, r) {
			spaced.WriteString(" " + string(r) + " ")
		} else {
			spaced.WriteRune(r)
		}
	}
	// Unlike 13a, it does not pad the line, so a mark at either end is split off no more than one beside a digit.
	return splitPunctuation(spaced.String(), '0')
}

// chinese is what sacreBLEU takes for Chinese. That has no characters beyond U+FFFF,
// but it has general punctuation and many symbols, and scores are comparable only if we agree.
var chinese = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x2001, Hi: 0x2a6d, Stride: 1},
	{Lo: 0x2e80, Hi: 0x2fdf, Stride: 1},
	{Lo: 0x2ff0, Hi: 0x303f, Stride: 1},
	{Lo: 0x3100, Hi: 0x312f, Stride: 1},
	{Lo: 0x31a0, Hi: 0x31ef, Stride: 1},
	{Lo: 0x3200, Hi: 0x4db5, Stride: 1},
	{Lo: 0x4e00, Hi: 0x9fbb, Stride: 1},
	{Lo: 0xf900, Hi: 0xfa2d, Stride: 1},
	{Lo: 0xfa30, Hi: 0xfa6a, Stride: 1},
	{Lo: 0xfa70, Hi: 0xfad9, Stride: 1},
	{Lo: 0xfe10, Hi: 0xfe1f, Stride: 1},
	{Lo: 0xfe30, Hi: 0xfe4f, Stride: 1},
	{Lo: 0xff00, Hi: 0xffef, Stride: 1},
}}
