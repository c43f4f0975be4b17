package metric

import (
	"slices"
	"strings"
	"testing"
)

// The tokens, joined by spaces, are those of sacreBLEU 2.6.0.
func TestSplittingsEqualSacreBLEU(t *testing.T) {
	for _, c := range []struct {
		splitting    Splitting
		line, tokens string
	}{
		{SplitChinese, "他说：“Go 1.25很好”。", "他 说 ： “ Go 1.25 很 好 ” 。"},
		{SplitChinese, ".5和5.", ".5 和 5."},
		{SplitChinese, "-a和", "-a 和"},
		{SplitChinese, "a&quot;b—c", "a & quot ; b — c"},
		{SplitChinese, "𠀁𠀁中", "𠀁𠀁 中"},
		{SplitChinese, " 共3,000-4个, ok.", "共 3,000 - 4 个 , ok ."},
		{SplitCharacters, "Go 言語\u3000です。", "G o 言 語 で す 。"},
		{SplitCharacters, " ", ""},
	} {
		if got, want := c.splitting.Tokenizer()(c.line), strings.Fields(c.tokens); !slices.Equal(got, want) {
			t.Errorf("%v splits %q into %q, not %q", c.splitting, c.line, got, want)
		}
	}
}

func TestTheScriptChoosesTheSplitting(t *testing.T) {
	for reference, want := range map[string]Splitting{
		"":                                Split13a,
		"They flew from 北京 to the coast.": Split13a,
		"오늘은 날씨가 좋습니다.":                   Split13a,
		"无法打开 configuration 文件":           SplitChinese,
		"設定 configuration を開けません":         SplitCharacters,
		"วันนี้อากาศดี":                   SplitCharacters,
	} {
		if got := SplitAuto.For([][]string{{reference}}); got != want {
			t.Errorf("%q is split by %v, not %v", reference, got, want)
		}
	}
}
