package bitext

import (
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/text/langtag"
)

// A localized is a resource file, as one language's version of a path that all its versions share.
type localized struct {
	lines.Blob
	shared string // its path less its language
	tag    string // empty for the default version, as in values/ or messages.properties
}

// androidRegion matches the r that Android puts before a region, as in values-pt-rBR.
var androidRegion = regexp.MustCompile(`-r([A-Z]{2})$`)

// splitLanguage takes a language that wanted accepts off the end of a file's or folder's name, before its extension.
func splitLanguage(name, extension string, wanted func(tag string) bool) (rest, tag string) {
	stem := strings.TrimSuffix(name, extension)
	for at := range len(stem) {
		if at > 0 && !strings.ContainsRune("._-", rune(stem[at-1])) {
			continue
		}
		tag = androidRegion.ReplaceAllString(strings.TrimPrefix(stem[at:], "b+"), "-$1")
		tag = strings.ReplaceAll(tag, "+", "-")
		isRegion := at > 0 && tag == strings.ToUpper(tag) // as in messages_fr_DE
		if !isRegion && !strings.Contains(tag, ".") && wanted(tag) {
			return stem[:max(at-1, 0)] + extension, tag
		}
	}
	return name, ""
}

// splitPart is splitLanguage for a part of a path.
func splitPart(name string, isFile bool, wanted func(tag string) bool) (rest, tag string) {
	const bundle = ".lproj"
	switch {
	case isFile:
		name = lines.PlainName(name)
		return splitLanguage(name, filepath.Ext(name), wanted)
	case name == "Base"+bundle:
		return bundle, ""
	case strings.HasSuffix(name, bundle):
		return splitLanguage(name, bundle, wanted)
	}
	return splitLanguage(name, "", wanted)
}

// readings lists the ways to read a file's path: with each part that names a language, and as the default.
func readings(b lines.Blob, wanted func(tag string) bool) (all []localized) {
	parts := strings.Split(filepath.ToSlash(b.Name), "/")
	rests, tags := make([]string, len(parts)), make([]string, len(parts))
	for i, part := range parts {
		rests[i], tags[i] = splitPart(part, i == len(parts)-1, wanted)
		if tags[i] == "" {
			parts[i] = rests[i]
		}
	}
	for i, tag := range tags {
		if tag == "" {
			continue
		}
		// A file's name may repeat its folder's language, as in de/messages_de.json.
		shared := slices.Clone(parts)
		for j := i; j < len(parts); j++ {
			if tags[j] == tag {
				shared[j] = rests[j]
			}
		}
		all = append(all, localized{b, strings.Join(shared, "/"), tag})
	}
	return append(all, localized{b, strings.Join(parts, "/"), ""})
}

func isEnglish(tag string) bool { return langtag.Compare("en", tag) >= langtag.Broader }

// localeFilter accepts the tags that matter in pairing: the two languages, and English, which a default is usually in.
func localeFilter(o Options) func(tag string) bool {
	m := newMatcher(o)
	return func(tag string) bool { return m.Knows(tag) || isEnglish(tag) }
}

// versionsOf yields the paths that differ from path only in the language of one part, from its last part upwards.
func versionsOf(path string, isFile bool, o Options) iter.Seq[[]string] {
	const farthest = 5
	return func(yield func([]string) bool) {
		at, rest := filepath.Clean(path), ""
		for level := range farthest {
			versions := versionsBeside(at, isFile && level == 0, o)
			for i := range versions {
				versions[i] = filepath.Join(versions[i], rest)
			}
			if len(versions) > 1 && !yield(versions) {
				return
			}
			at, rest = filepath.Join(at, ".."), filepath.Join(ownName(at), rest)
		}
	}
}

// versionsBeside lists a file or folder, and those beside it whose names differ from its own only in the language.
// It leaves out its rivals, such as de for de-AT.
func versionsBeside(path string, isFile bool, o Options) (paths []string) {
	wanted, m := localeFilter(o), newMatcher(o)
	parent, name := filepath.Join(path, ".."), ownName(path)
	shared, tag := splitPart(name, isFile, wanted)
	isRival := func(other string) bool {
		_, _, pair := m.Pick([]string{tag, other})
		return m.Knows(tag) && m.Knows(other) && !pair
	}
	entries, _ := os.ReadDir(parent) // a folder that cannot be listed offers no partner
	for _, entry := range entries {
		rest, other := splitPart(entry.Name(), isFile, wanted)
		if entry.Name() == name || rest == shared && !isRival(other) {
			paths = append(paths, filepath.Join(parent, entry.Name()))
		}
	}
	return paths
}

// ownName is the last part of a path, even of one such as "..".
func ownName(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return filepath.Base(path)
}
