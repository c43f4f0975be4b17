package seq2seq

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/store"
)

const stateSection = "checkpoint"

// fingerprint is the same for runs that would give the same weights.
func (t *trainer) fingerprint() uint64 {
	hash := xxhash.New()
	_, _ = fmt.Fprint(hash, t.Design, t.Epochs, t.seed, len(t.weights)) // a hash takes all that it is given
	for _, e := range slices.Concat(t.examples, t.dev) {
		_, _ = fmt.Fprint(hash, e)
	}
	return hash.Sum64()
}

func (t *trainer) arrays() map[string]*[]float32 {
	return map[string]*[]float32{"weights": &t.weights, "mean": &t.mean, "square": &t.square, "best": &t.best}
}

func (t *trainer) save() error {
	if t.Checkpoint == "" {
		return nil
	}
	text, err := json.Marshal(t.state)
	if err != nil {
		return fmt.Errorf("training has diverged: %w", err)
	}
	var f store.File
	store.Put(&f, stateSection, text)
	for name, array := range t.arrays() {
		store.Put(&f, stateSection+"."+name, *array)
	}
	return f.Save(t.Checkpoint)
}

// resume goes on from the checkpoint, if it is one of this run. Another run's will be replaced, but no other file.
func (t *trainer) resume(log progress.Log) error {
	if t.Checkpoint == "" {
		return nil
	}
	t.Run = t.fingerprint()
	f, err := store.Open(t.Checkpoint)
	if errors.Is(err, fs.ErrNotExist) {
		return store.CheckWritable(t.Checkpoint)
	} else if err != nil {
		return fmt.Errorf("the checkpoint: %w", err)
	}
	var h state
	switch {
	case json.Unmarshal(store.Get[byte](f, stateSection), &h) != nil:
		err = fmt.Errorf("%s is not a checkpoint", t.Checkpoint)
	case h.Run != t.Run:
		log.Printf("%s is from other text or options: starting afresh", t.Checkpoint)
	default:
		t.state = h
		for name, array := range t.arrays() {
			*array = append((*array)[:0], store.Get[float32](f, stateSection+"."+name)...)
		}
		t.repackAll()
		log.Printf("resuming from %s, after step %d", t.Checkpoint, t.Step)
	}
	return errors.Join(err, f.Close())
}
