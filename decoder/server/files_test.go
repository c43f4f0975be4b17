package server

import (
	"archive/zip"
	"encoding/json"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/gzip"
)

// upload sends a file with a form, whose fields are names and values in turn.
func (r running) upload(path, name, content string, fields ...string) string {
	var body strings.Builder
	form := multipart.NewWriter(&body)
	for pair := range slices.Chunk(fields, 2) {
		must(0, form.WriteField(pair[0], pair[1]))
	}
	must(io.WriteString(must(form.CreateFormFile("file", name)), content))
	must(0, form.Close())
	return r.ask("POST", path, body.String(), "Content-Type", form.FormDataContentType())
}

func membersOf(t *testing.T, reply string) (members map[string]string) {
	t.Helper()
	if err := json.Unmarshal([]byte(strings.TrimPrefix(reply, "200 ")), &members); err != nil {
		t.Fatal(reply)
	}
	return members
}

func TestLibreTranslatesFiles(t *testing.T) {
	s := start(t, func(o *Options) { o.APIKey = "k" })
	const name, page = `a "é"; b.html`, `<html lang="en"><p>Where is my house?</p>`
	if got := s.upload("/translate_file", name, page, "target", "es"); !strings.Contains(got, "needs an API key") {
		t.Error(got)
	}
	sent := s.upload("/translate_file", name, page, "source", "auto", "target", "es", "api_key", "k")
	reply, err := http.Get(membersOf(t, sent)["translatedFileUrl"])
	must(0, err)
	defer func() { _ = reply.Body.Close() }()
	kind, parameters, _ := mime.ParseMediaType(reply.Header.Get("Content-Disposition"))
	got := string(must(io.ReadAll(reply.Body)))
	if got != `<html lang="es"><p>¿Dónde está mi casa?</p>` || kind != "attachment" || parameters["filename"] != name {
		t.Errorf("got %q with %v", got, reply.Header)
	}
	s.expect([][4]string{
		{"GET", "/download_file/x", "", "404 "},
		{"GET", "/frontend/settings", "", `200 …"keyRequired":true…"supportedFilesFormat":[…".po"`},
	})
}

func TestDeepLGivesADocumentOnceAndOnlyForItsKey(t *testing.T) {
	s := start(t, nil)
	sent := s.upload("/v2/document", "x", "My house.\r\n\r\nMy house.", "target_lang", "ES", "filename", "../a.txt")
	handle := membersOf(t, sent)
	path, key := "/v2/document/"+handle["document_id"], "document_key="+handle["document_key"]
	s.expect([][4]string{
		{"POST", path, key, `200 …"status":"done","billed_characters":18`},
		{"POST", path, "", "400 …document_key"},
		{"POST", path + "/result", "document_key=wrong", "404 "},
		{"GET", "/download_file/" + handle["document_id"], "", "404 "},
		{"POST", path + "/result", key, "200 Mi casa.\r\n\r\nMi casa."},
		{"POST", path + "/result", key, "404 "},
		{"POST", "/v2/document", "target_lang=es", `400 …\"file\" is missing`},
	})
}

func TestFilesAreHeldToTheLimits(t *testing.T) {
	var packed strings.Builder
	zipper := gzip.NewWriter(&packed)
	must(io.WriteString(zipper, strings.Repeat(" ", 20<<20)))
	must(0, zipper.Close())
	var word strings.Builder
	archive := zip.NewWriter(&word)
	must(io.WriteString(must(archive.Create("word/document.xml")), strings.Repeat(" ", 64<<20)))
	must(0, archive.Close())
	s := start(t, nil)
	for _, c := range [][3]string{
		{"a.pdf", "x", `400 {"message":"a.pdf: it is in none of the formats`},
		{"a.xml", "<a>\n</b>", `400 {"message":"a.xml:2: `},
		{"a.txt", "¿Dónde está mi casa?", `400 {"message":"the file seems to be in es already`},
		{"a.docx", word.String(), "413 "},
		{"a.yml", "[" + strings.Repeat("a,", 400_000) + "]", "413 "},
		{"a.txt.gz", packed.String(), "413 "},
		{"a.txt", strings.Repeat("a", 2<<20), "413 "},
	} {
		if got := s.upload("/v2/document", c[0], c[1], "target_lang", "es"); !strings.HasPrefix(got, c[2]) {
			t.Errorf("%s: got %.200s, want %s", c[0], got, c[2])
		}
	}
	late := start(t, func(o *Options) { o.Deadline = time.Nanosecond })
	if got := late.upload("/translate_file", "a.txt", "My house.", "target", "es"); !strings.HasPrefix(got, "504 ") {
		t.Error(got)
	}
}

func TestOnlyFetchedResultsMakeRoom(t *testing.T) {
	memory := &budget{size: 4 * 3 * keptFileCost}
	s := &results{byID: map[string]*result{}, claim: claim{budget: memory}}
	defer s.close()
	first, second := new(result), new(result)
	for _, r := range []*result{first, second, {}} {
		must(0, s.keep(r))
	}
	if err := s.keep(new(result)); err == nil {
		t.Error("a full store took another")
	}
	first.fetched = true
	must(0, s.keep(new(result)))
	if s.find(first.id) != nil || s.find(second.id) != second || memory.used.Load() != 3*keptFileCost {
		t.Errorf("it holds %v in %d bytes", s.byID, memory.used.Load())
	}
}

func TestFileNamesLoseFoldersAndControls(t *testing.T) {
	if got := baseName("C:\\a/b\r\nSet-Cookie: \u202ex\xff.txt"); got != "bSet-Cookie: x.txt" {
		t.Errorf("got %q", got)
	}
}
