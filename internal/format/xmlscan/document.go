package xmlscan

import (
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

// ReadDocument returns the whole of a file in UTF-8, with its declaration changed to say so.
func ReadDocument(file lines.Blob, fallback lines.Encoding) (string, error) {
	document, err := file.ReadAll(Declaration, fallback)
	if err != nil {
		return "", err
	}
	at := Declaration.FindStringSubmatchIndex(document)
	if at == nil || strings.EqualFold(document[at[2]:at[3]], "UTF-8") {
		return document, nil
	}
	return document[:at[2]] + "UTF-8" + document[at[3]:], nil
}
