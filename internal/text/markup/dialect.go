package markup

import "maps"

// A dialect says how to read and write the text between tags.
type dialect struct {
	// An entity starts with introducer, which is one byte or none, and should end with terminator.
	introducer, terminator string
	// decodeEntity decodes the entity, or else the bare introducer, that text starts with.
	decodeEntity func(text string) (decoded string, length int)
	escapes      map[rune]string
	lineBreaks   LineBreaks
	quote        string // to write around a translation
}

var (
	tagEscapes   = map[rune]string{'&': "&amp;", '<': "&lt;", '>': "&gt;"}
	quoteEscapes = map[rune]string{'"': "&quot;", '\'': "&#39;"}

	plainDialect = &dialect{lineBreaks: Hard}
	icuDialect   = &dialect{introducer: "'", decodeEntity: decodeApostrophe, lineBreaks: Hard}
	// titleDialect is that of the title of a Markdown link.
	titleDialect = &dialect{lineBreaks: Hard, escapes: map[rune]string{'"': `\"`}}
)

func htmlDialect(lineBreaks LineBreaks) *dialect {
	return &dialect{
		introducer: "&", terminator: ";", decodeEntity: decodeHTMLEntity, escapes: tagEscapes, lineBreaks: lineBreaks,
	}
}

func xmlDialect(lineBreaks LineBreaks) *dialect {
	d := htmlDialect(lineBreaks)
	d.decodeEntity = decodeXMLEntity
	return d
}

// attributeDialect is that of an HTML attribute's value, which came after opener.
// A value without quotes gets them, as its translation may have spaces.
func attributeDialect(opener rune) *dialect {
	d := htmlDialect(ByFormat)
	if quoteEscapes[opener] == "" {
		opener, d.quote = '"', `"`
	}
	d.escapes = maps.Clone(tagEscapes)
	d.escapes[opener] = quoteEscapes[opener]
	return d
}
