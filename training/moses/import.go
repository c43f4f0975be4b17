package moses

import (
	"io"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/internal/text/markup"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// Import reads the model that a moses.ini describes. It is ReadConfig, then Config.Import.
func Import(ini, source, target string, out io.Writer) (*decoder.Model, error) {
	c, err := ReadConfig(ini)
	if err != nil {
		return nil, err
	}
	return c.Import(source, target, out)
}

// Import reads the tables and the language models, and rounds nothing. Source and target are language codes.
// The model takes tokenised text, without Moses's escapes. Progress goes to out, if not nil.
func (c *Config) Import(source, target string, out io.Writer) (*decoder.Model, error) {
	log := progress.Log{Out: out}
	for _, note := range c.notes {
		log.Printf("%s", note)
	}
	parts := model.Parts{Settings: c.settings(source, target)}
	if parts.DistortionLimit == model.NoLimit {
		log.Printf("no distortion limit: sentences of up to %d words are searched whole, and longer ones in pieces",
			model.MaxDistortion)
	}
	if err := c.readParts(&parts, log); err != nil {
		return nil, err
	}
	file, err := parts.File()
	if err != nil {
		return nil, err
	}
	return decoder.Load(file)
}

func (c *Config) settings(source, target string) model.Settings {
	s := model.Settings{Source: source, Target: target, Tokenized: true, Features: c.features, Reordering: c.kind}
	if c.hierarchical {
		s.Kind, s.MaxSpan = model.Hiero, c.maxSpan
	} else {
		s.DistortionLimit = c.distortionLimit
	}
	for _, t := range c.tables {
		if !t.glue {
			s.TableLimits = append(s.TableLimits, t.limit)
		}
	}
	return s
}

// readParts reads every table before it builds one, because a table's size depends on the whole source vocabulary.
func (c *Config) readParts(parts *model.Parts, log progress.Log) error {
	lms, target, err := c.readLMs(log)
	if err != nil {
		return err
	}
	reader := tableReader{
		Config: c, source: vocab.NewBuilder(), target: target, log: log,
		orientations: map[uint64]rules.Reordering{}, copies: map[string]rules.Reordering{},
	}
	tables, err := reader.readTables()
	if err != nil {
		return err
	}
	parts.Copies, err = reader.copyTable(tables)
	if err != nil {
		return err
	}
	unescaped := make([]string, len(target.Words))
	for id, word := range target.Words {
		unescaped[id] = markup.UnescapeMoses(word)
	}
	parts.LMs = lms
	parts.SourceWords = plainLexicon(reader.source.Words)
	parts.TargetWords = plainLexicon(unescaped)
	for _, groups := range tables {
		if err := parts.AddTable(groups); err != nil {
			return err
		}
	}
	return nil
}

// readLMs also returns the words of all the models, with the ids that the first gives them. A word that only
// a later model knows is among them, so it gets that model's scores even when it is copied from the source.
func (c *Config) readLMs(log progress.Log) (lms []feature.LM, target *vocab.Builder, err error) {
	for _, l := range c.lms {
		built, words, err := l.read(log)
		if err != nil {
			return nil, nil, err
		}
		var ids []uint32
		if target == nil {
			target = words
		} else {
			ids = mergeWords(target, words)
		}
		lms = append(lms, feature.LM{Model: built, IDs: ids})
	}
	return lms, target, nil
}

// mergeWords adds a language model's words to target, and returns the model's id of each target word.
func mergeWords(target, own *vocab.Builder) []uint32 {
	for _, word := range own.Words[vocab.Reserved:] {
		target.Add(word)
	}
	ids := []uint32{vocab.Unknown, vocab.Begin, vocab.End}
	for _, word := range target.Words[vocab.Reserved:] {
		ids = append(ids, own.ID(word))
	}
	return ids
}

// read keeps the file's spellings.
func (l languageModel) read(log progress.Log) (built *lm.Model, words *vocab.Builder, err error) {
	err = readFile(l.path, log, func(r *lines.Reader) error {
		listing, err := lm.ReadARPA(r)
		if err != nil {
			return err
		}
		words = vocab.NewBuilder()
		for _, word := range listing.Words[vocab.Reserved:] {
			words.Add(word)
		}
		built, err = lm.Build(listing.Grams[:min(l.order, len(listing.Grams))], lm.Exact)
		return err
	})
	return built, words, err
}

func plainLexicon(words []string) model.Lexicon {
	return model.Lexicon{Vocab: vocab.New(words), Styles: make([]text.Style, len(words))}
}

func readFile(path string, log progress.Log, read func(*lines.Reader) error) error {
	r, err := lines.Open(path)
	if err != nil {
		return err
	}
	defer r.Close()
	stage := log.Start("read", 0)
	defer stage.Close()
	if err := read(r); err != nil {
		return err
	}
	stage.Done("%s: %d lines", path, r.Number)
	return nil
}
