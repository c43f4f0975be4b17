//go:build corpora

package bench

import (
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/format/fill"
	"github.com/targum-mt/targum/internal/format/lines"
)

// publicFiles are the test files of OmegaT and OASIS, with the number of pairs
// that each gives, and what is left out of it or why it is refused.
var publicFiles = []struct {
	path, source, target string
	pairs                int
	cause                string
}{
	{"po/file-POFilter-Monolingual.po", "en", "fr", 2, ""},
	{"po/file-POFilter-be-expected.po", "en", "be", 0, "it is written in UTF-8, not CP1251"},
	{"po/file-POFilter-be-utf8.po", "en", "be", 0, "it is written in UTF-8, not CP1251"},
	{"po/file-POFilter-be.po", "en", "be", 885, "1 empty, 52 fuzzy, 36 obsolete, 55 untranslated"},
	{"po/file-POFilter-match-stat-en-ca.po", "en", "ca", 0, "left out 107 untranslated"},
	{"po/file-POFilter-multilines.po", "en", "fr", 2, "1 untranslated"},
	{"po/file-POFilter-multiple.po", "en", "fr", 0, `37: expected msgstr[0], not "msgid"`},
	{"po/file-POFilter-multiple2.po", "en", "uk", 4, "1 untranslated"},
	{"tmx/TMXComplianceKit/ExportTest1A.tmx", "en", "fr", 4, ""},
	{"tmx/TMXComplianceKit/ExportTest1B.tmx", "en", "fr", 2, ""},
	{"tmx/TMXComplianceKit/ExportTest1C.tmx", "en", "fr", 4, ""},
	{"tmx/TMXComplianceKit/ExportTest1D.po", "en", "fr", 0, "11: invalid UTF-8"},
	{"tmx/TMXComplianceKit/ExportTest1D.tmx", "en", "fr", 4, ""},
	{"tmx/TMXComplianceKit/ExportTest1D_fr.po", "en", "fr", 0, "11: invalid UTF-8"},
	{"tmx/TMXComplianceKit/ExportTest1E.tmx", "en", "fr", 4, ""},
	{"tmx/TMXComplianceKit/ExportTest1E.xlf", "en", "fr", 4, ""},
	{"tmx/TMXComplianceKit/ExportTest2A.tmx", "en", "fr", 6, ""},
	{"tmx/TMXComplianceKit/ImportTest1A.tmx", "en", "fr", 2, ""},
	{"tmx/TMXComplianceKit/ImportTest1B.tmx", "en", "fr", 1, ""},
	{"tmx/TMXComplianceKit/ImportTest1C.tmx", "en", "ja", 3, "3 alternative wordings"},
	{"tmx/TMXComplianceKit/ImportTest1D.tmx", "en-US", "en-GB", 3, ""},
	{"tmx/TMXComplianceKit/ImportTest1E.tmx", "en-US", "en-GB", 3, ""},
	{"tmx/TMXComplianceKit/ImportTest1F.tmx", "en-US", "en-GB", 3, ""},
	{"tmx/TMXComplianceKit/ImportTest1G.tmx", "en-US", "en-GB", 3, ""},
	{"tmx/TMXComplianceKit/ImportTest1H.tmx", "en-US", "en-GB", 3, ""},
	{"tmx/TMXComplianceKit/ImportTest1I.tmx", "en", "ja", 1, ""},
	{"tmx/TMXComplianceKit/ImportTest1J.tmx", "en-US", "en-GB", 2, ""},
	{"tmx/TMXComplianceKit/ImportTest1J_many.tmx", "en", "es", 1, "2 not in both languages"},
	{"tmx/TMXComplianceKit/ImportTest1K.tmx", "en", "de", 1, "1 not in both languages"},
	{"tmx/TMXComplianceKit/ImportTest1L.tmx", "en", "fr", 1, "1 alternative wordings"},
	{"tmx/TMXComplianceKit/ImportTest2A-0index.tmx", "en", "fr", 7, ""},
	{"tmx/TMXComplianceKit/ImportTest2A.tmx", "en", "fr", 7, ""},
	{"tmx/TMXComplianceKit/ImportTest2B.tmx", "en", "fr", 7, ""},
	{"tmx/TMXComplianceKit/ImportTest2C.tmx", "en", "fr", 1, "1 alternative wordings"},
	{"tmx/empty.tmx", "en", "fr", 0, "it holds no entries"},
	{"tmx/en-US_en-GB_fr_sr.tmx", "en", "fr", 1, "1 alternative wordings"},
	{"tmx/en-US_sr.tmx", "en", "sr", 1, ""},
	{"tmx/en-ca.tmx", "en", "ca", 1, ""},
	{"tmx/mt/mt1.tmx", "en", "fr", 1, ""},
	{"tmx/penalty-010/segment_1.tmx", "en", "fr", 0, "it has fr and ja, but no en"},
	{"tmx/project_save.tmx", "en", "fr", 5, ""},
	{"tmx/resegmenting.tmx", "en", "fr", 1, ""},
	{"tmx/resegmenting11.tmx", "en", "fr", 1, ""},
	{"tmx/segment_2.tmx", "en", "ja", 1, ""},
	{"tmx/test-SMP.tmx", "en", "be", 1, ""},
	{"tmx/test-level1.tmx", "en", "be", 4, "1 alternative wordings"},
	{"tmx/test-level2.tmx", "en", "be", 4, ""},
	{"tmx/test-match-stat-en-ca.tmx", "en", "ca", 259, ""},
	{"tmx/test-match-stat-en-ca11.tmx", "en", "ca", 259, ""},
	{"tmx/test-missingSource.tmx", "en", "be", 3, "1 not in both languages"},
	{"tmx/test-multiple-entries.tmx", "en", "co", 4, ""},
	{"tmx/test-multiple-entries11.tmx", "en", "co", 4, ""},
	{"tmx/test-multiple-tuv.tmx", "en", "es", 2, "2 alternative wordings, 1 not in both languages"},
	{"tmx/test-multiple-tuv14.tmx", "en", "es", 2, "2 alternative wordings, 1 not in both languages"},
	{"tmx/test-omegat.tmx", "en", "be", 4, "1 alternative wordings"},
	{"tmx/test-save-tmx14.tmx", "en", "be", 4, ""},
	{"xliff/oasis-2.1/allExtensions.xlf", "en", "fr", 1, "2 untranslated"},
	{"xliff/oasis-2.1/almostEmpty.xlf", "en", "fr", 0, "it holds no entries"},
	{"xliff/oasis-2.1/emptySkeletonWithHref.xlf", "en", "fr", 1, ""},
	{"xliff/oasis-2.1/everything-core.xlf", "en", "fr", 2, "3 untranslated"},
	{"xliff/oasis-2.1/nonEmptySkeletonWithoutHref.xlf", "en", "fr", 1, ""},
	{"xliff/oasis-2.1/sample1.xlf", "en", "de", 1, ""},
	{"xliff/oasis-2.1/sourceOnly.xlf", "en", "fr", 0, "left out 1 untranslated"},
	{"xliff/oasis-2.1/testTranslateWithTarget.xlf", "en", "fr", 4, `2 marked translate="no"`},
	{"xliff/oasis-2.1/toJoin.xlf", "en", "fr", 5, ""},
	{"xliff/oasis-2.1/toSegment.xlf", "en", "fr", 1, "3 untranslated"},
	{"xliff/oasis-2.1/toSegmentAndOrder.xlf", "en", "fr", 3, "1 untranslated"},
	{"xliff/oasis-2.1/typeSubTypeValues.xlf", "en", "fr", 0, "left out 1 untranslated"},
	{"xliff/oasis-2.1/withCDataSections.xlf", "en", "fr", 1, ""},
	{"xliff/oasis-2.1/withCommentAnnotations.xlf", "en", "fr", 0, "left out 1 untranslated"},
	{"xliff/oasis-2.1/withGlossary.xlf", "en", "fr", 2, ""},
	{"xliff/oasis-2.1/withMatches.xlf", "en", "fr", 1, ""},
	{"xliff/oasis-2.1/withModulesAttributesInEc.xlf", "en", "fr", 0, "left out 2 untranslated"},
	{"xliff/oasis-2.1/withNotes.xlf", "en", "fr", 1, ""},
	{"xliff/oasis-2.1/withNotes_complex.xlf", "en", "fr", 2, ""},
	{"xliff/oasis-2.1/withReferences.xlf", "en", "fr", 2, "1 untranslated"},
	{"xliff/oasis-2.1/withReorderedCodes.xlf", "en", "fr", 2, "7 untranslated"},
	{"xliff/oasis-2.1/withTBXExtension.xlf", "en", "pt", 0, "left out 1 untranslated"},
	{"xliff/oasis-2.1/withValidation.xlf", "en", "pt", 2, ""},
	{"xliff/oasis-2.1/withXmlLang.xlf", "en", "fr", 1, ""},
	{"xliff/oasis-2.1/withXmlSpace.xlf", "en", "fr", 1, ""},
	{"xliff/omegat/filters3/file-XLIFFFilter-SMP.xlf", "en", "be", 1, ""},
	{"xliff/omegat/filters3/file-XLIFFFilter-cdata-bugs418.xlf", "en", "be", 2, "2 untranslated"},
	{"xliff/omegat/filters3/file-XLIFFFilter-properties.xlf", "en", "be", 2, ""},
	{"xliff/omegat/filters3/file-XLIFFFilter-statcount.xlf", "en", "be", 1, ""},
	{"xliff/omegat/filters3/file-XLIFFFilter-tags-optimization.xlf", "en", "be", 3, ""},
	{"xliff/omegat/filters3/file-XLIFFFilter-tags.xlf", "en", "be", 9, "1 not in both languages"},
	{"xliff/omegat/filters3/file-XLIFFFilter.xlf", "en", "be", 2, "4 untranslated"},
	{"xliff/omegat/filters3/file-xliff-BUGS1221.xlf", "de", "en", 4, "3 untranslated"},
	{"xliff/omegat/filters3/file-xliff-RFE1506-translated-expectation.xliff", "en", "ja", 4, "1 untranslated"},
	{"xliff/omegat/filters3/file-xliff-RFE1506.xliff", "en", "ja", 3, "2 untranslated"},
	{"xliff/omegat/filters4-xliff1/en-ca.xlf", "en", "ca", 3, `1 marked translate="no"`},
	{"xliff/omegat/filters4-xliff1/en-xx.xlf", "en", "xx", 3, `1 marked translate="no", 4 untranslated`},
	{"xliff/omegat/filters4-xliff1/file-XLIFFFilter1-multiple-file-tag.xlf", "en", "be", 0, "left out 2 untranslated"},
	{"xliff/omegat/filters4-xliff2/ex.14.5.xlf", "en", "pt", 0, "left out 2 untranslated"},
	{"xliff/omegat/filters4-xliff2/ex.9.5.xlf", "en", "fr", 1, `1 marked translate="no", 6 untranslated`},
}

// places matches the lines that a report names after a count.
var places = regexp.MustCompile(` \(line [^)]*\)`)

func TestPublicBilingualFilesAreReadOrRefused(t *testing.T) {
	listed := map[string]bool{}
	for _, c := range publicFiles {
		path, o, report := shared("formats", c.path), bitext.Options{Source: c.source, Target: c.target}, ""
		pairs, err := bitext.Collect(path, o, func(line string) { report = line })
		listed[path] = true
		if len(pairs) != c.pairs || !strings.Contains(places.ReplaceAllString(fmt.Sprint(report, err), ""), c.cause) {
			t.Errorf("%s gives %d pairs: %s %v", c.path, len(pairs), report, err)
		}
	}
	for _, folder := range []string{"po", "tmx", "xliff"} {
		must(0, filepath.WalkDir(shared("formats", folder), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !listed[path] {
				t.Errorf("%s is not listed", path)
			}
			return err
		}))
	}
}

func TestPublicXLIFFFilesAreFilled(t *testing.T) {
	unchanged := func(texts []string, _ bool) ([]string, error) { return texts, nil }
	for _, c := range publicFiles {
		if strings.HasPrefix(c.path, "xliff/") && !strings.Contains(c.cause, "not in both languages") {
			file, languages := lines.OnDisk(shared("formats", c.path)), fill.Options{Source: c.source, Target: c.target}
			if _, err := fill.Write(io.Discard, file, languages, unchanged); err != nil {
				t.Error(err)
			}
		}
	}
}
