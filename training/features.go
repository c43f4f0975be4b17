package training

import (
	"errors"
	"fmt"
	"strings"

	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/format/enum"
	"github.com/targum-mt/targum/internal/lm/kneserney"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/internal/align"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// Features is a set of things that a phrase-based model has beyond Moses's features. The zero value is DefaultFeatures.
type Features uint8

// The features.
const (
	FactorLM     Features = 1 << iota // a second language model, of word classes or of given tags
	Counts                            // indicators of phrase pairs that were seen once, and twice
	Classifier                        // orientations smoothed by a classifier
	Hierarchical                      // orientations between blocks of phrases
	Distortion                        // the distortion limit chosen on the development set
	Stems                             // unknown words read as stems or compounds, if that helps there
	Moses                             // nothing more

	DefaultFeatures = Moses - 1
)

var featureNames = []string{"factor-lm", "counts", "classifier", "hierarchical", "distortion", "back-off", "moses"}

// Has says whether a feature is in the set.
func (f Features) Has(one Features) bool { return f&one != 0 }

func (f Features) String() string {
	var names []string
	for bit, name := range featureNames {
		if f.Has(1 << bit) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// Set parses names between commas.
func (f *Features) Set(list string) error {
	*f = 0
	for name := range strings.SplitSeq(list, ",") {
		var bit int
		if err := enum.Parse(&bit, featureNames, name); err != nil {
			return err
		}
		*f |= 1 << bit
	}
	return nil
}

// Type names the values of Set in a command's help.
func (*Features) Type() string { return "LIST" }

const wordClasses, factorOrder = 100, 5

// Search is only fast while the model of factors fits the cache. So it learns from at most
// factorSample words, and prunes n-grams by one more count for each wordsForPruning of those.
const factorSample, wordsForPruning = 8_000_000, 1_500_000

// readTags reads a table of words and their tags. A word with no tag is an error.
func readTags(path string, o bitext.Options) (map[string]string, error) {
	o.Source, o.Target = "word", "tag"
	rows, err := bitext.ReadGlossary(path, o)
	tags := map[string]string{}
	for _, row := range rows {
		tags[row.Source] = row.Target
		if row.Target == "" {
			return nil, fmt.Errorf("%s: %q has no tag", path, row.Source)
		}
	}
	return tags, err
}

// estimateFactors gives each target word its tag, or if tags is nil a learned class,
// and makes a language model of those.
func estimateFactors(text *corpus.Side, tags map[string]string, j job.Job) (feature.LM, error) {
	stage := j.Start("factors", 0)
	defer stage.Close()
	var classes []uint8
	if tags == nil {
		classes = align.Classes(text, wordClasses)
	}
	f, names, untagged := feature.LM{IDs: []uint32{vocab.Unknown, vocab.Begin, vocab.End}}, vocab.NewBuilder(), 0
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
		f.IDs = append(f.IDs, names.Add(name))
	}
	if untagged == len(text.Words)-int(vocab.Reserved) {
		return f, errors.New("the table of tags must have some of the target's words")
	}
	var factors []uint32
	for i := 0; i < text.Len(); i += 1 + text.Tokens()/factorSample {
		for _, word := range text.Opened(i) {
			factors = append(factors, f.ID(word))
		}
		factors = append(factors, vocab.End)
	}
	rare := len(factors) / wordsForPruning
	options := kneserney.Options{Order: factorOrder, Prune: []int{0, 0, rare, rare + 1}}
	grams, _, err := kneserney.Estimate(factors, len(names.Words), options, j.Local())
	if err == nil {
		f.Model, err = lm.Build(grams, lm.Quantized)
	}
	if err == nil {
		stage.Done("%d factors, and %d words with no tag; n-grams by order: %v",
			len(names.Words)-int(vocab.Reserved), untagged, f.Counts())
	}
	return f, err
}
