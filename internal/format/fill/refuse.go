package fill

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

// ErrNoFormat marks a file that is in none of the formats.
var ErrNoFormat = errors.New("it is in none of the formats that can be translated")

func noFormat(name string) error {
	return fmt.Errorf("%s: %w: %s", name, ErrNoFormat, strings.Join(Names(), ", "))
}

// structured has the extensions of files that translating as lines of text would ruin.
var structured = strings.Fields(`
	.doc .docm .dot .dotx .rtf .odt .ott .ods .odp .odg .xls .xlsx .xlsm .ppt .pptx .pages .numbers
	.pdf .epub .mobi .idml .indd .mif .eml .msg .tex .rst .adoc .asciidoc .mdx .ipynb
	.csv .tsv .jsonl .ndjson .json5 .jsonc .toml .ini .cfg .conf .env .desktop .plist .sql .db .sqlite .parquet
	.resx .resw .rc .xaml .ui .glade .xib .storyboard .stringsdict .xcstrings .ftl .mo .gmo .qm .tmx .tbx .ttx
	.ass .ssa .sbv .sub .ttml .dfxp .rss .atom .xsd .xsl .xslt .dtd
	.c .h .cc .cpp .cxx .hpp .cs .go .rs .java .kt .kts .scala .swift .m .mm .dart .py .rb .php .pl .pm .lua .r
	.js .mjs .cjs .jsx .ts .tsx .vue .svelte .css .scss .less .sh .bash .bat .ps1 .gradle .erb .jsp .diff .patch
	.png .jpg .jpeg .gif .webp .bmp .ico .tif .tiff .svg .psd .heic .avif
	.mp3 .wav .ogg .flac .mp4 .mkv .mov .avi .webm .ttf .otf .woff .woff2
	.zip .tar .tgz .7z .rar .jar .apk .exe .dll .class .wasm .tgm`)

// structuredRoots are those of XML that is bilingual or is for programs, such as Maven's and Android's.
var structuredRoots = []string{"tmx", "martif", "tbx", "plist", "project", "manifest"}

// IsStructured reports whether a file's name shows that it is not lines of text, whether or not a format takes it.
func IsStructured(name string) bool {
	extension := lines.Extension(name)
	return extension != ".txt" && (Takes(name) || slices.Contains(structured, extension))
}

// openings tell files from text by how they start. Each is too particular to be a sentence.
var openings = []struct {
	format  string // empty for XML, whose root element tells
	pattern *regexp.Regexp
}{
	{"po", regexp.MustCompile(`^(?:\s*#.*\n)*\s*msg(?:id|ctxt)\s+"`)},
	{"html", regexp.MustCompile(`(?i)^\s*<!DOCTYPE\s+html`)},
	{"", regexp.MustCompile(`^\s*(?:<\?xml\s|<!DOCTYPE\s|<(?:xliff|tmx)\s+\w+(?::\w+)?=)`)},
	{"", regexp.MustCompile(`^\s*(?s:<!--.*?-->\s*)*<(?:resources|TS|[\w:.-]+\s[^<>]*\bxmlns\b)[^<>]*>\s*<`)},
	{"json", regexp.MustCompile(`^\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:`)},
	{"strings", regexp.MustCompile(`^\s*(?:(?s:/\*.*?\*/)\s*|//.*\s*)*"[^"\n]*"\s*=\s*".*";`)},
	{"vtt", regexp.MustCompile(`^WEBVTT\b`)},
	{"srt", regexp.MustCompile(`^\s*\d+\s*\n\d\d:\d\d:\d\d[,.]\d+ --> `)},
}

// Recognize names the format of a file that starts with head, or returns nothing if it may be text.
func Recognize(head string) string {
	for _, o := range openings {
		if !o.pattern.MatchString(head) {
			continue
		}
		if o.format != "" {
			return o.format
		}
		if f, ok := formatWithRoot(rootOf([]byte(head))); ok {
			return f.name
		}
		return "xml"
	}
	return ""
}
