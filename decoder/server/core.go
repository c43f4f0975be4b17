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
	c := &core{options: decoder.Options{PopLimit: o.PopLimit, Glossary: o.Glossary, Memory: o.Memory}, idle: make(chan *decoder.Translator, parallel.Workers())}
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

// translate replaces each text with its translation. Plain text goes line by line, to use every core and the cache.
func (c *core) translate(texts []string, o decoder.Options) error {
	if len(texts) == 1 && !strings.Contains(texts[0], "\n") {
		return c.replace(&texts[0], o)
	}
	split := make([][]string, len(texts))
	var units []*string
	for i, text := range texts {
		if split[i] = []string{text}; o.Format == decoder.Text && !o.Memory.Has(text) {
			split[i] = strings.Split(text, "\n")
		}
		for j := range split[i] {
			units = append(units, &split[i][j])
		}
	}
	var err error
	for _, failure := range parallel.For(len(units), func(failure *error, i int) {
		if *failure == nil {
			*failure = c.replace(units[i], o)
		}
	}) {
		err = errors.Join(err, *failure)
	}
	for i := range texts {
		texts[i] = strings.Join(split[i], "\n")
	}
	return err
}

// replace translates one text. A cached translation is right even if the model's file has since been damaged.
func (c *core) replace(text *string, o decoder.Options) error {
	cache, key := c.cache, o.Format.String()+" "+*text
	if o.Glossary != c.options.Glossary { // a request's own
		cache = nil
	}
	if cached, ok := cache.Get(key); ok {
		*text = cached
		return nil
	}
	t := <-c.idle
	defer func() { c.idle <- t }()
	best, err := t.Translate(*text, o)
	if err != nil {
		return err
	}
	*text = best[0].Text
	cache.Set(key, *text, int64(len(*text))+1)
	return nil
}
