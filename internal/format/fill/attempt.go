package fill

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/targum-mt/targum/internal/text/markup"
	"github.com/targum-mt/targum/internal/text/plural"
)

// A draft is a text on its way to a translation that its segment accepts.
type draft struct {
	segment     *segment
	index       int    // among the segment's texts
	text        string // with its sentences joined
	translation string
	done        bool
}

// count returns the number that the text's count stands for, or -1.
func (t *draft) count() int {
	if t.segment.counts == nil {
		return -1
	}
	return t.segment.counts[t.index]
}

func (t *draft) offer(translation string) {
	t.translation = translation
	t.done = t.segment.accepts == nil || t.segment.accepts(t.index, translation)
}

// An attempt gives what to send in place of a text, and how to read the answer. If it does not apply, read is nil.
type attempt func(*draft) (sent string, read func(answer string) (translation string, ok bool))

// translateTexts translates the texts of a batch, each by the first attempt that works.
func (d *document) translateTexts(batch []segment, texts []string, translate func([]string) ([]string, error)) (
	[]string, error,
) {
	drafts := make([]draft, 0, len(texts))
	for i := range batch {
		for index := range batch[i].texts {
			drafts = append(drafts, draft{segment: &batch[i], index: index, text: texts[len(drafts)]})
			d.recall(&drafts[len(drafts)-1])
		}
	}
	for _, try := range []attempt{d.withNumber, asWritten, withoutDirectives} {
		if err := try.run(drafts, translate); err != nil {
			return nil, err
		}
	}
	translations := make([]string, len(drafts))
	for i, t := range drafts {
		translations[i] = t.translation
	}
	return translations, nil
}

func (try attempt) run(drafts []draft, translate func([]string) ([]string, error)) error {
	type pending struct {
		*draft
		read func(string) (string, bool)
	}
	var waiting []pending
	var texts []string
	for i := range drafts {
		t := &drafts[i]
		if t.done {
			continue
		}
		if sent, read := try(t); read != nil {
			waiting, texts = append(waiting, pending{t, read}), append(texts, t.segment.syntaxes.Unescape(sent))
		}
	}
	if texts == nil {
		return nil
	}
	answers, err := translate(texts)
	if err != nil {
		return err
	}
	for i, t := range waiting {
		if translation, ok := t.read(t.segment.syntaxes.Escape(answers[i])); ok {
			t.offer(translation)
		}
	}
	return nil
}

// recall asks the memory for what the translator cannot: a text in its context, or one of its plural forms.
func (d *document) recall(t *draft) {
	s := t.segment
	if d.options.Recall == nil || s.context == "" && t.count() < 0 {
		return
	}
	original := s.texts[t.index]
	translation := d.options.Recall(original, s.context, t.count())
	hasCodes := s.html && strings.ContainsAny(original+translation, "<&")
	if translation != "" && !hasCodes {
		t.offer(translation)
	}
}

// withNumber sends a number in the place of the count, so that the words agree with it.
func (d *document) withNumber(t *draft) (string, func(string) (string, bool)) {
	if t.count() < 0 || d.options.Remembers != nil && d.options.Remembers(t.text) {
		return "", nil
	}
	if counted, ok := plural.Insert(t.text, t.count()); ok {
		return counted.Text, func(answer string) (string, bool) {
			return counted.Restore(d.agree(answer, counted.Number))
		}
	}
	// A word alone, such as "days", is shown beside its number.
	word := strings.TrimSpace(t.text)
	if word == "" || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) }) {
		return "", nil
	}
	number := strconv.Itoa(t.count()) + " "
	return number + word, func(answer string) (string, bool) {
		return strings.CutPrefix(d.agree(answer, t.count()), number)
	}
}

func (d *document) agree(translation string, n int) string {
	if d.options.Agree == nil {
		return translation
	}
	return d.options.Agree(translation, n)
}

func asWritten(t *draft) (string, func(string) (string, bool)) {
	return t.text, func(answer string) (string, bool) { return answer, true }
}

// withoutDirectives hides those of a format string, which the translator may have taken for words.
func withoutDirectives(t *draft) (string, func(string) (string, bool)) {
	hidden, directives := t.segment.syntaxes.Hide(t.text, markup.Object)
	if directives == nil {
		return "", nil
	}
	return hidden, func(answer string) (string, bool) {
		between := strings.Split(answer, markup.Object)
		if len(between) != len(directives)+1 {
			return "", false
		}
		for i, directive := range directives {
			between[i] += directive
		}
		return strings.Join(between, ""), true
	}
}
