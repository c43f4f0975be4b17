package server

import (
	"errors"
	"strings"

	"github.com/dgraph-io/ristretto/v2"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/parallel"
)

// A core translates texts line by line, through the cache, on a fixed set of translators.
type core struct {
	options decoder.Options
	idle    chan *decoder.Translator
	cache   *ristretto.Cache[string, string] // a nil cache holds nothing
}

func newCore(model *decoder.Model, o Options) (*core, error) {
	c := &core{options: decoder.Options{PopLimit: o.PopLimit}, idle: make(chan *decoder.Translator, parallel.Workers())}
	for range cap(c.idle) {
		c.idle <- model.NewTranslator()
	}
	err := c.options.Check()
	if err == nil && o.CacheSize > 0 {
		const typicalEntry, countersPerEntry = 200, 10
		c.cache, err = ristretto.NewCache(&ristretto.Config[string, string]{
			MaxCost: int64(o.CacheSize), NumCounters: int64(o.CacheSize/typicalEntry+1) * countersPerEntry, BufferItems: 64,
		})
	}
	return c, err
}

func (c *core) close() { c.cache.Close() }

// translate replaces each text with its translation. Line breaks stay as they are.
func (c *core) translate(texts []string) error {
	if len(texts) == 1 && !strings.Contains(texts[0], "\n") {
		return c.replace(&texts[0])
	}
	split := make([][]string, len(texts))
	var lines []*string
	for i, text := range texts {
		split[i] = strings.Split(text, "\n")
		for j := range split[i] {
			lines = append(lines, &split[i][j])
		}
	}
	failures := parallel.For(len(lines), func(failure *error, i int) {
		if *failure == nil {
			*failure = c.replace(lines[i])
		}
	})
	var err error
	for _, failure := range failures {
		err = errors.Join(err, *failure)
	}
	for i := range texts {
		texts[i] = strings.Join(split[i], "\n")
	}
	return err
}

// replace translates one line. A cached translation is right even if the model's file has since been damaged.
func (c *core) replace(line *string) error {
	if cached, ok := c.cache.Get(*line); ok {
		*line = cached
		return nil
	}
	t := <-c.idle
	defer func() { c.idle <- t }()
	best, err := t.Translate(*line, c.options)
	if err != nil {
		return err
	}
	translation := best[0].Text
	if strings.HasSuffix(*line, "\r") {
		translation += "\r"
	}
	c.cache.Set(*line, translation, int64(len(translation))+1)
	*line = translation
	return nil
}
