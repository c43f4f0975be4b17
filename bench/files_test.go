package bench

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/lines"
)

// A layout writes sentences as a file. Its entry takes a number, an escaped sentence and a time.
type layout struct {
	head, entry, tail string
	escape            func(string) string
}

var (
	asItIs       = func(text string) string { return text }
	androidText  = strings.NewReplacer("&", "&amp;", "<", "&lt;", `\`, `\\`, `'`, `\'`, `"`, `\"`).Replace
	jsonLayout   = layout{"{\n", "  \"k%[1]d\": %[2]s,\n", "  \"last\": 0\n}\n", strconv.Quote}
	wordNames    = `xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"`
	layoutByName = map[string]layout{
		"text": {"", "%[2]s\n", "", asItIs},
		"json": jsonLayout, "arb": jsonLayout,
		"yaml":       {"", "k%[1]d: %[2]s\n", "", strconv.Quote},
		"properties": {"", "k%[1]d=%[2]s\n", "", strings.NewReplacer(`\`, `\\`).Replace},
		"strings":    {"", "\"k%[1]d\" = %[2]s;\n", "", strconv.Quote},
		"android":    {"<resources>\n", "<string name=\"k%[1]d\">%[2]s</string>\n", "</resources>\n", androidText},
		"po":         {"", "msgctxt \"%[1]d\"\nmsgid %[2]s\nmsgstr \"\"\n\n", "", strconv.Quote},
		"markdown":   {"", "%[2]s\n\n", "", asItIs},
		"srt":        {"", "%[1]d\n%[3]s,000 --> %[3]s,900\n%[2]s\n\n", "", asItIs},
		"vtt":        {"WEBVTT\n\n", "%[3]s.000 --> %[3]s.900\n%[2]s\n\n", "", html.EscapeString},
		"html":       {"<html><body>\n", "<p>%[2]s</p>\n", "</body></html>\n", html.EscapeString},
		"xml":        {"<list>\n", "<item>%[2]s</item>\n", "</list>\n", html.EscapeString},
		"xliff": {
			`<xliff version="1.2"><file><body>`, "<trans-unit id=\"%[1]d\"><source>%[2]s</source></trans-unit>\n",
			"</body></file></xliff>", html.EscapeString,
		},
		"qt": {
			`<TS version="2.1"><context><name>c</name>`,
			"<message><source>%[2]s</source><translation type=\"unfinished\"/></message>\n",
			"</context></TS>", html.EscapeString,
		},
		"docx": {
			"<w:document " + wordNames + "><w:body>", "<w:p><w:r><w:t>%[2]s</w:t></w:r></w:p>",
			"</w:body></w:document>", html.EscapeString,
		},
	}
)

func fileOf(b *testing.B, format string, sentences []string) []byte {
	l, ok := layoutByName[format]
	if !ok {
		b.Fatal("the format has no layout here")
	}
	file := []byte(l.head)
	for i, sentence := range sentences {
		seconds := 5 * i
		at := fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
		file = fmt.Appendf(file, l.entry, i+1, l.escape(sentence), at)
	}
	file = append(file, l.tail...)
	if format == "docx" {
		return wordPackage(b, file)
	}
	return file
}

func wordPackage(b *testing.B, document []byte) []byte {
	const schemas = "http://schemas.openxmlformats.org/"
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range map[string]string{
		"word/document.xml": string(document),
		"[Content_Types].xml": `<Types xmlns="` + schemas + `package/2006/content-types">` +
			`<Override PartName="/word/document.xml" ` +
			`ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`,
		"_rels/.rels": `<Relationships xmlns="` + schemas + `package/2006/relationships"><Relationship Id="r1" ` +
			`Type="` + schemas + `officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/>` +
			`</Relationships>`,
	} {
		part, err := archive.Create(name)
		if err == nil {
			_, err = io.WriteString(part, content)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		b.Fatal(err)
	}
	return file.Bytes()
}

// BenchmarkFiles translates the lines of the file TARGUM_TEXT with the model TARGUM_MODEL: as plain text and in each
// format, once and ten times over.
func BenchmarkFiles(b *testing.B) {
	if os.Getenv("TARGUM_MODEL") == "" {
		b.Skip("set TARGUM_MODEL and TARGUM_TEXT")
	}
	model, err := decoder.Open(os.Getenv("TARGUM_MODEL"))
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = model.Close() }() // it was only read
	once, err := lines.ReadAll(os.Getenv("TARGUM_TEXT"))
	if err != nil {
		b.Fatal(err)
	}
	if _, err := model.TranslateAll(once, decoder.Options{}); err != nil { // this brings the model into memory
		b.Fatal(err)
	}
	plain := func() error {
		_, err := model.TranslateAll(once, decoder.Options{})
		return err
	}
	for _, format := range decoder.FileFormats() {
		b.Run(format, func(b *testing.B) {
			translating := func(sentences []string) func() error {
				content := fileOf(b, format, sentences)
				return func() error {
					file := decoder.File{Name: format, Content: bytes.NewReader(content)}
					_, err := model.TranslateFile(b.Context(), io.Discard, file, decoder.FileOptions{Format: format})
					return err
				}
			}
			seconds := byTurns(b, translating(slices.Repeat(once, 10)), plain, translating(once))
			b.ReportMetric(100*seconds[1]/seconds[2], "%plain")
			b.ReportMetric(seconds[0]/seconds[2], "x10-time")
		})
	}
}

// byTurns returns the median seconds of each job. Taking turns gives them the same share of the machine's noise.
func byTurns(b *testing.B, jobs ...func() error) (medians []float64) {
	seconds := make([][]float64, len(jobs))
	for b.Loop() {
		for i, job := range jobs {
			start := time.Now()
			if err := job(); err != nil {
				b.Fatal(err)
			}
			seconds[i] = append(seconds[i], time.Since(start).Seconds())
		}
	}
	for _, times := range seconds {
		slices.Sort(times)
		medians = append(medians, times[len(times)/2])
	}
	return medians
}
