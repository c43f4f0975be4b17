package corpus

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"strings"

	"github.com/targum-mt/targum/internal/lines"
)

// A Pair is a sentence and its translation, as they were written.
type Pair struct{ Source, Target string }

// Languages are the codes that name a corpus's two files.
type Languages struct{ Source, Target string }

// Files finds the two files of a stem: STEM.LANG or STEM.LANG.gz. The name of either file also serves as the stem.
func (l Languages) Files(stem string) (files [2]string, err error) {
	codes := [2]string{l.Source, l.Target}
	if info, err := os.Stat(stem); err == nil && !info.IsDir() {
		for _, code := range codes {
			if bare, ok := strings.CutSuffix(strings.TrimSuffix(stem, ".gz"), "."+code); ok {
				stem = bare
				break
			}
		}
	}
	for i, code := range codes {
		files[i] = stem + "." + code
		if _, err := os.Stat(files[i]); errors.Is(err, fs.ErrNotExist) {
			if _, err := os.Stat(files[i] + ".gz"); errors.Is(err, fs.ErrNotExist) {
				return files, fmt.Errorf("%s: no such file, nor %[1]s.gz", files[i])
			}
			files[i] += ".gz"
		}
	}
	return files, nil
}

// Pairs yields the pairs of a stem, then an error if there is one.
func (l Languages) Pairs(stem string) iter.Seq2[Pair, error] {
	return func(yield func(Pair, error) bool) {
		if err := l.readPairs(stem, func(p Pair) bool { return yield(p, nil) }); err != nil {
			yield(Pair{}, err)
		}
	}
}

func (l Languages) readPairs(stem string, yield func(Pair) bool) error {
	files, err := l.Files(stem)
	if err != nil {
		return err
	}
	var readers [2]*lines.Reader
	for i, file := range files {
		if readers[i], err = lines.Open(file); err != nil {
			return err
		}
		defer readers[i].Close()
	}
	source, target := readers[0], readers[1]
	unmatched := false
	for {
		s, moreSource := source.Next()
		t, moreTarget := target.Next()
		if err := errors.Join(source.Err(), target.Err()); err != nil {
			return err
		}
		switch {
		case moreSource && moreTarget:
			if !yield(Pair{s, t}) {
				return nil
			}
		case moreSource || moreTarget: // blank lines at the end do no harm
			unmatched = unmatched || strings.TrimSpace(s+t) != ""
		case unmatched:
			return fmt.Errorf("%s has %d lines but %s has %d: line %d has no partner",
				source.Name, source.Number, target.Name, target.Number, min(source.Number, target.Number)+1)
		default:
			return nil
		}
	}
}
