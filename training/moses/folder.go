package moses

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/store"
)

// checksumFile lets the next export tell whether these files were edited. It has the format of xxhsum.
const checksumFile = "export.xxh64"

var checksumLine = regexp.MustCompile(`^([0-9a-f]{16})  (\S+)$`)

type exportFile struct {
	name string
	fill func(io.Writer) error
}

// writeFolder writes all the files, or none if one of them would replace somebody's work.
func writeFolder(folder string, files []exportFile) error {
	sums, err := readChecksums(filepath.Join(folder, checksumFile))
	if err != nil {
		return err
	}
	for _, f := range files {
		if err := f.checkReplaceable(folder, sums[f.name]); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, f := range files {
		sums[f.name], err = checksum(func(hash io.Writer) error {
			return store.WriteAtomically(filepath.Join(folder, f.name), func(w io.Writer) error {
				return f.fill(io.MultiWriter(w, hash))
			})
		})
		if err != nil {
			return err
		}
		// Saved after each file, so that an interrupted export can be replaced too.
		if err := writeChecksums(filepath.Join(folder, checksumFile), sums); err != nil {
			return err
		}
	}
	return nil
}

// checkReplaceable passes a file that is absent, is as an export left it, or already has the new content.
func (f exportFile) checkReplaceable(folder, recorded string) error {
	path := filepath.Join(folder, f.name)
	old, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	present, err := checksum(func(hash io.Writer) error {
		_, err := io.Copy(hash, old)
		return errors.Join(err, old.Close())
	})
	if err != nil || present == recorded {
		return err
	}
	next, err := checksum(f.fill)
	if err != nil || present == next {
		return err
	}
	if recorded != "" {
		return fmt.Errorf("%s was edited after it was exported; move it or choose another folder", path)
	}
	return fmt.Errorf("%s is not known to be from an unedited export; move it or choose another folder", path)
}

func checksum(fill func(io.Writer) error) (string, error) {
	hash := xxhash.New()
	err := fill(hash)
	return fmt.Sprintf("%016x", hash.Sum64()), err
}

// readChecksums gives them by the name of their file.
func readChecksums(path string) (map[string]string, error) {
	sums := map[string]string{}
	all, err := lines.ReadAll(path)
	if errors.Is(err, fs.ErrNotExist) {
		return sums, nil
	}
	if err != nil {
		return nil, err
	}
	for _, line := range all {
		parts := checksumLine.FindStringSubmatch(line)
		if parts == nil {
			return nil, fmt.Errorf("%s is not an export's list of checksums; move it or choose another folder", path)
		}
		sums[parts[2]] = parts[1]
	}
	return sums, nil
}

func writeChecksums(path string, sums map[string]string) error {
	return store.WriteAtomically(path, func(w io.Writer) error {
		for _, name := range slices.Sorted(maps.Keys(sums)) {
			if _, err := fmt.Fprintf(w, "%s  %s\n", sums[name], name); err != nil {
				return err
			}
		}
		return nil
	})
}
