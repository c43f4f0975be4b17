package decoder

import (
	"cmp"
	"fmt"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/forest"
	"github.com/targum-mt/targum/decoder/phrase"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/vocab"
)

const (
	// UntunedPopLimit is the default effort of a model whose Settings have none.
	UntunedPopLimit = 400
	// MaxNBest is the longest list that can be asked for.
	MaxNBest = 10_000
)

// Options say how to translate. The zero Options give the best translation at the default effort.
type Options struct {
	// PopLimit is the search effort: about how many candidates each source word
	// gets. 0 is the model's default; from phrase.Exhaustive up, nothing is pruned.
	PopLimit int
	// NBest asks for up to that many distinct translations. If the effort finds
	// fewer, a wider search follows, which may also find a better first one.
	NBest int
	// Features and Alignment ask for those fields of a Translation.
	Features, Alignment bool
}

// Check says whether the options are within their limits.
func (o Options) Check() error {
	if o.PopLimit < 0 {
		return fmt.Errorf("the pop limit is %d, but cannot be negative", o.PopLimit)
	}
	if o.NBest < 0 || o.NBest > MaxNBest {
		return fmt.Errorf("the n-best size is %d, but must be from 0 to %d", o.NBest, MaxNBest)
	}
	return nil
}

// A Translation shares no memory with the model.
type Translation struct {
	Text      string
	Score     float64
	Features  feature.Vector // their weighted sum is Score
	Alignment *Alignment
}

// A Translator is one goroutine's scratch for translating with a model.
type Translator struct {
	model    *Model
	phrases  phrase.Model
	splitter text.Splitter
	search   phrase.Search

	tokens  []text.Token
	words   []phrase.Word
	copies  map[string]uint32
	order   []int32 // a derivation, as indexes into the search's steps
	writer  text.Writer
	results []Translation
	listed  map[string]bool
}

// NewTranslator returns scratch for one goroutine.
func (m *Model) NewTranslator() *Translator {
	return &Translator{model: m, phrases: m.Phrases(), splitter: m.splitter(), copies: map[string]uint32{}, listed: map[string]bool{}}
}

func (p *Parts) splitter() text.Splitter {
	return text.Splitter{Language: p.Source, Tokenized: p.Tokenized}
}

// Counts is the work that t has done so far.
func (t *Translator) Counts() phrase.Counts { return t.search.Counts }

// Translate returns at least one translation of a line, best first. The slice
// is reused by the next call; its elements are the caller's.
func (t *Translator) Translate(line string, o Options) ([]Translation, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	o.PopLimit = cmp.Or(o.PopLimit, t.model.DefaultPopLimit())
	if err := t.model.file.Guard(func() {
		const wider, widest = 16, 20_000
		t.Encode(line)
		for t.list(t.run(o), o); len(t.results) < o.NBest && len(t.words) > 0 && o.PopLimit < widest; t.list(t.run(o), o) {
			o.PopLimit = min(o.PopLimit*wider, widest)
		}
	}); err != nil {
		return nil, err
	}
	return t.results, nil
}

// DefaultPopLimit is the effort that the zero Options stand for.
func (s *Settings) DefaultPopLimit() int { return cmp.Or(s.PopLimit, UntunedPopLimit) }

// Encode returns the tokens of a line as the model sees them, with their ids. Both are reused by t's next call.
func (t *Translator) Encode(line string) ([]text.Token, []phrase.Word) {
	m := t.model
	t.tokens, t.words = t.splitter.Split(t.tokens, line), t.words[:0]
	clear(t.copies)
	for _, token := range t.tokens {
		w := phrase.Word{Source: m.SourceWords.Lookup(token)}
		if !m.Rules.Root(w.Source).HasRules() {
			w.Copy = t.copyID(token.Text)
		}
		t.words = append(t.words, w)
	}
	return t.tokens, t.words
}

// copyID gives equal spellings equal ids, so that n-best lists hold distinct strings.
func (t *Translator) copyID(word string) uint32 {
	if id := t.model.TargetWords.ID(word); id != vocab.Unknown {
		return id
	}
	if _, ok := t.copies[word]; !ok {
		t.copies[word] = uint32(t.model.TargetWords.Len() + len(t.copies))
	}
	return t.copies[word]
}

// run searches the encoded line, in pieces if it is very long, and returns the goal of its forest.
func (t *Translator) run(o Options) forest.Node {
	tokens, words := t.tokens, t.words
	t.search.Reset(&t.phrases, o.PopLimit, o.NBest > 1)
	goal := forest.None
	for from := 0; from < len(words); {
		to := from + text.Break(tokens[from:], t.phrases.MaxInput())
		if piece := t.search.Run(words[from:to], from); goal == forest.None {
			goal = piece
		} else {
			goal = t.search.Forest.Concatenate(goal, piece)
		}
		from = to
	}
	return goal
}

// list reads the best derivations out of the forest.
func (t *Translator) list(goal forest.Node, o Options) {
	t.results = t.results[:0]
	var vectors feature.Vector
	wanted := max(o.NBest, 1)
	defer clear(t.listed)
	for rank := 0; len(t.results) < wanted && rank < 10*wanted; rank++ {
		var result Translation
		t.order = t.order[:0]
		if goal != forest.None {
			var ok bool
			if result.Score, ok = t.search.Forest.Best(goal, rank); !ok {
				break
			}
			t.order = t.search.Forest.AppendLabels(t.order, goal, rank)
		} else if rank > 0 {
			break
		}
		// Different tokens can read the same, as "The" and "the" do at the start.
		if t.write(); t.listed[string(t.writer.Line)] {
			continue
		}
		if result.Text = string(t.writer.Line); wanted > 1 {
			t.listed[result.Text] = true
		}
		if o.Features {
			width := len(t.model.Weights)
			if len(vectors) == 0 {
				vectors = make(feature.Vector, width*min(wanted, 32))
			}
			result.Features, vectors = vectors[:width:width], vectors[width:]
			feature.Replay(result.Features, t.model.Rules, t.search.Steps, t.order)
		}
		if o.Alignment {
			result.Alignment = t.align()
		}
		t.results = append(t.results, result)
	}
}

// write spells out the current derivation.
func (t *Translator) write() {
	words := t.model.TargetWords
	t.writer.Reset(!t.model.Tokenized && !text.StartsLower(t.tokens))
	for _, i := range t.order {
		step := &t.search.Steps[i]
		if step.Copied {
			t.writer.Copy(t.tokens, int(step.Start))
			continue
		}
		for _, word := range step.Record.Target() {
			t.writer.Word(words.Word(word), words.Styles[word])
		}
	}
}
