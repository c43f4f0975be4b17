package training

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/targum-mt/targum/decoder/search"
	"github.com/targum-mt/targum/internal/bitext"
	"github.com/targum-mt/targum/internal/progress"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/lm/kneserney"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/align"
	"github.com/targum-mt/targum/training/corpus"
)

// An Extra is something that a phrase-based model has beyond Moses's features.
type Extra int

// The extras.
const (
	FactorLM     Extra = iota // a second language model, of word classes or of given tags
	Counts                    // indicators of phrase pairs that were seen once, and twice
	Classifier                // orientations smoothed by a classifier
	Hierarchical              // orientations between blocks of phrases
	Distortion                // the distortion limit chosen on the development set
	BackOff                   // unknown words read as stems or compounds, if that helps there
	extras
)

var extraNames = []string{FactorLM: "factor-lm", Counts: "counts", Classifier: "classifier", Hierarchical: "hierarchical", Distortion: "distortion", BackOff: "back-off"}

// Features is a choice of extras. The zero value has none, as in Moses.
type Features [extras]bool

// Has says whether an extra was chosen.
func (f Features) Has(e Extra) bool { return f[e] }

func (f Features) String() string {
	names := slices.DeleteFunc(slices.Clone(extraNames), func(name string) bool { return !f[slices.Index(extraNames, name)] })
	return cmp.Or(strings.Join(names, ","), "moses")
}

// Set parses moses, all, or names of extras between commas.
func (f *Features) Set(list string) error {
	*f = Features{}
	for name := range strings.SplitSeq(list, ",") {
		if name != "moses" && name != "all" && !slices.Contains(extraNames, name) {
			return fmt.Errorf("expected moses, all, or some of %s", strings.Join(extraNames, ","))
		}
		for e, extra := range extraNames {
			f[e] = f[e] || name == extra || name == "all"
		}
	}
	return nil
}

// Type names the values of Set in a command's help.
func (*Features) Type() string { return "LIST" }

const wordClasses, factorOrder = 100, 7

// readTags reads a table of words and their tags. One that holds no tag for a word is an error.
func readTags(path string, o bitext.Options) (map[string]string, error) {
	o.Source, o.Target = "word", "tag"
	rows, err := bitext.ReadGlossary(path, o)
	tags := map[string]string{}
	for _, row := range rows {
		if tags[row.Source] = row.Target; row.Target == "" {
			return nil, fmt.Errorf("%s: %q has no tag", path, row.Source)
		}
	}
	return tags, err
}

// estimateFactors gives each target word its tag, or if tags is nil a learned class, and makes a language model of those.
func estimateFactors(text *corpus.Side, tags map[string]string, log progress.Log) (*search.Factors, error) {
	stage := log.Start("factors", 0)
	defer stage.Close()
	var classes []uint8
	if tags == nil {
		classes = align.Classes(text, wordClasses)
	}
	f, names, untagged := &search.Factors{Table: []uint16{0, 1, 2}}, vocab.NewBuilder(), 0
	for id := int(vocab.Reserved); id < len(text.Words); id++ {
		name, tagged := tags[text.Words[id]]
		if !tagged {
			name, tagged = tags[strings.ToLower(text.Words[id])]
		}
		if classes != nil {
			name = fmt.Sprint(classes[id])
		} else if !tagged {
			untagged++
		}
		f.Table = append(f.Table, uint16(names.Add(name)))
	}
	if len(names.Words) > math.MaxUint16 || untagged == len(text.Words)-int(vocab.Reserved) {
		return nil, fmt.Errorf("the table of tags must have some of the target's words, and at most %d tags", math.MaxUint16-vocab.Reserved)
	}
	factors := make([]uint32, len(text.Text))
	for i, word := range text.Text {
		factors[i] = f.Of(word)
	}
	grams, _, err := kneserney.Estimate(factors, len(names.Words), kneserney.Options{Order: factorOrder, Prune: []int{0, 0, 0, 1}})
	if err == nil {
		f.LM, err = lm.Build(grams, lm.Quantized)
	}
	if err == nil {
		stage.Done("%d factors, and %d words with no tag; n-grams by order: %v", len(names.Words)-int(vocab.Reserved), untagged, f.LM.Counts())
	}
	return f, err
}
