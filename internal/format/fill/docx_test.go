package fill

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"testing"
)

const wordTypes = `<Types><Default Extension="xml" ContentType="application/xml"/>` +
	`<Override PartName="/word/document.xml" ContentType="x.wordprocessingml.document.main+xml"/>` +
	`<Override PartName="/word/footer1.xml" ContentType="x.wordprocessingml.footer+xml"/>` +
	`<Override PartName="/word/styles.xml" ContentType="x.wordprocessingml.styles+xml"/></Types>`

// zipOf takes each part's name, then its content.
func zipOf(parts ...string) string {
	var out strings.Builder
	w := zip.NewWriter(&out)
	for i := 0; i < len(parts); i += 2 {
		part, _ := w.Create(parts[i])
		_, _ = io.WriteString(part, parts[i+1])
	}
	_ = w.Close()
	return out.String()
}

func wordFile(paragraph string, otherParts ...string) string {
	body := "<w:document>\n<w:p>" + paragraph + "</w:p></w:document>"
	return zipOf(append([]string{"[Content_Types].xml", wordTypes, "word/document.xml", body}, otherParts...)...)
}

func wordPart(t *testing.T, file, name string) string {
	t.Helper()
	archive, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	part, err := archive.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	content, err := io.ReadAll(part)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// wordXML spells out a short notation: [text] is a run, [*text] a bold one, and {x} a run of another element.
var wordXML = strings.NewReplacer(
	"[*", `<w:r><w:rPr><w:b/></w:rPr><w:t xml:space="preserve">`, "[", `<w:r><w:t xml:space="preserve">`,
	"]", "</w:t></w:r>", "{", "<w:r>", "}", "</w:r>",
	"BEGIN", `<w:fldChar w:fldCharType="begin"/>`, "RESULT", `<w:fldChar w:fldCharType="separate"/>`,
	"END", `<w:fldChar w:fldCharType="end"/>`,
).Replace

// wordCases has paragraphs, and what they are backwards.
var wordCases = [][2]string{
	{`<w:pPr/>[a sp]<w:proofErr/><w:r w:rsidR="1"><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t>lit &amp;</w:t></w:r>`,
		`<w:pPr/>[&amp; SPLIT A]`},
	{`[a ][*b][*ig cat][ c]`, `[C ][*CAT BIG][ A]`},
	{`[a ]<w:hyperlink r:id="1">[*b c]</w:hyperlink>`, `<w:hyperlink r:id="1">[*C B]</w:hyperlink>[ A]`},
	{`<w:r><w:t>a b</w:t><w:tab/><w:t>c d</w:t></w:r>`, `[B A]{<w:tab/>}[D C]`},
	{`[a ]{BEGIN}{<w:instrText>PAGE</w:instrText>}{RESULT}[ii]{END}`,
		`{BEGIN}{<w:instrText>PAGE</w:instrText>}{RESULT}[ii]{END}[ A]`},
	{`[a ]{BEGIN}{<w:instrText>HYPERLINK x</w:instrText>}{RESULT}[b c]{END}`,
		`{BEGIN}{<w:instrText>HYPERLINK x</w:instrText>}{RESULT}[C B]{END}[ A]`},
	{`{BEGIN}{<w:instrText>TOC</w:instrText>}{RESULT}[a b]`, `{BEGIN}{<w:instrText>TOC</w:instrText>}{RESULT}[B A]`},
	{`[ca]<w:bookmarkStart w:id="0"/><w:bookmarkEnd w:id="0"/>[t a]`,
		`[A ]<w:bookmarkStart w:id="0"/><w:bookmarkEnd w:id="0"/>[CAT]`},
	{`<w:bookmarkStart w:id="0"/>[a ]<w:ins>[b ]<w:bookmarkEnd w:id="0"/></w:ins>`,
		`<w:ins><w:bookmarkStart w:id="0"/>[ B]</w:ins>[ A]<w:bookmarkEnd w:id="0"/>`},
	{`[a ]<w:del>{<w:delText>b</w:delText>}</w:del>`, `<w:del>{<w:delText>b</w:delText>}</w:del>[ A]`},
	{`[a ]<w:sdt><w:sdtPr/><w:sdtContent>[b]</w:sdtContent></w:sdt>`,
		`<w:sdt><w:sdtPr/><w:sdtContent>[B]</w:sdtContent></w:sdt>[ A]`},
	{`[a ]{<w:drawing><w:p>[b c]</w:p></w:drawing>}`, `{<w:drawing><w:p>[C B]</w:p></w:drawing>}[ A]`},
	{`<w:pPr><w:pStyle w:val="SourceCode"/></w:pPr>[a b]`, `<w:pPr><w:pStyle w:val="SourceCode"/></w:pPr>[a b]`},
}

func TestDOCXFormattingFollowsItsWords(t *testing.T) {
	for _, c := range wordCases {
		file := wordFile(wordXML(c[0]))
		got, err := filled("a.docx", file, backwards)
		if err != nil {
			t.Fatal(err)
		}
		got = wordPart(t, got, "word/document.xml")
		if !strings.Contains(got, "\n<w:p>"+wordXML(c[1])+"</w:p></w:document>") {
			t.Errorf("%s\n%s", c[0], got)
		}
		if same, err := filled("a.docx", file, sameTexts); same != file {
			t.Errorf("%s changed: %v", c[0], err)
		}
	}
}

func TestDOCXTranslatesItsPartsAndTheirLanguage(t *testing.T) {
	parts := []string{
		"word/footer1.xml", wordXML("<w:ftr><w:p>[«a→A»]</w:p></w:ftr>"),
		"word/styles.xml", `<w:styles><w:lang w:val="«en-US→de-DE»" w:bidi="ar-SA"/><w:lang w:val="fr-FR"/></w:styles>`,
		"customXml/item1.xml", wordXML("<w:x><w:p>[a]</w:p></w:x>"),
	}
	var before []string
	for _, s := range parts {
		before = append(before, change.ReplaceAllString(s, "$1"))
	}
	got, err := filled("a.docx", wordFile("", before...), shout)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(parts); i += 2 {
		if part := wordPart(t, got, parts[i]); part != change.ReplaceAllString(parts[i+1], "$2") {
			t.Error(part)
		}
	}
}

// wordFileDeclaring has a part of a megabyte that claims another size.
func wordFileDeclaring(name string, size uint64) string {
	var out strings.Builder
	w := zip.NewWriter(&out)
	types, _ := w.Create("[Content_Types].xml")
	_, _ = io.WriteString(types, wordTypes)
	_, _ = w.Create("word/styles.xml")
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = packer.Write(make([]byte, 1<<20))
	_ = packer.Close()
	part, _ := w.CreateRaw(&zip.FileHeader{
		Name: name, Method: zip.Deflate, UncompressedSize64: size, CompressedSize64: uint64(packed.Len()),
	})
	_, _ = packed.WriteTo(part)
	_ = w.Close()
	return out.String()
}

func TestDOCXRefusesBadFiles(t *testing.T) {
	var many []string
	for i := range 10_000 {
		many = append(many, fmt.Sprint(i, "/"), "")
	}
	for want, file := range map[string]string{
		"a.docx: not a whole DOCX file":                     wordFile("")[:100],
		"a.docx: not a DOCX file":                           zipOf("a.txt", "a"),
		"a.docx/word/document.xml:2: </w:p> does not match": wordFile("<w:r>"),
		"a.docx/[Content_Types].xml:2: not well-formed":     zipOf("[Content_Types].xml", "<a>\n</b>"),
		"limit of 10000 parts":                              wordFile("", many...),
		"limit of 512 MiB":                                  wordFileDeclaring("a.png", 1<<40),
		"limit of 128 MiB":                                  wordFileDeclaring("word/document.xml", 200<<20),
		"a.docx/a.png: the part is damaged, or not of its":  wordFileDeclaring("a.png", 10),
	} {
		if got, err := filled("a.docx", file, shout); got != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func FuzzDOCX(f *testing.F) {
	for _, c := range wordCases {
		f.Add(wordXML(c[0]))
	}
	f.Fuzz(func(t *testing.T, paragraph string) {
		file := wordFile(paragraph)
		if _, err := filled("a.docx", file, sameTexts); err != nil {
			return
		}
		got, err := filled("a.docx", file, backwards)
		if err != nil {
			t.Fatal(err)
		}
		parse := func(file string) error {
			return xml.Unmarshal([]byte(wordPart(t, file, "word/document.xml")), new(struct{}))
		}
		if err := parse(got); err != nil && parse(file) == nil {
			t.Error(err)
		}
	})
}
