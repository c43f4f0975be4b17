package langtag

import "testing"

func TestCompare(t *testing.T) {
	for want, pairs := range map[Closeness][][2]string{
		Identical:   {{"en", "en"}, {"mine", "mine"}},
		Equivalent:  {{"EN", "en"}, {"eng", "en"}, {"nb", "no"}, {"iw", "he"}, {"pt_BR", "pt-br"}, {"cmn", "zh"}},
		Broader:     {{"en-US", "en"}, {"nb_NO", "no"}, {"zh-Hans", "zh"}, {"zh-CN", "zh"}},
		OtherScript: {{"zh-Hant", "zh"}, {"zh-TW", "zh"}, {"sr@latin", "sr"}},
		OtherRegion: {{"pt-BR", "pt-PT"}, {"zh-TW", "zh-Hant"}},
		Unrelated: {{"zh-Hant", "zh-Hans"}, {"zh-TW", "zh-CN"}, {"nn", "no"}, {"yue", "zh"}, {"en", ""},
			{"de", "en"}},
	} {
		for _, p := range pairs {
			if there, back := Compare(p[0], p[1]), Compare(p[1], p[0]); there != want || back != want {
				t.Errorf("%q: got %d and %d, want %d", p, there, back, want)
			}
		}
	}
}
