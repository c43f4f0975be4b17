package markup

import "strings"

// A trait is something known of an element, in HTML by its name. An element with
// none, custom ones included, is inline and translated.
type trait uint16

const (
	breaksRun trait = 1 << iota
	endsParagraph
	void
	untranslated
	optedOut // its attributes are not translated either
	inline   // it was named as one that ends no run
	literal  // a CDATA section, in which nothing is escaped
	ornament // it has no text, and may stand before a sentence
	clings   // it is an attachment
	superscript
	subscript
	labelled // it has an attribute that may be for people
	startsRun

	block = breaksRun | endsParagraph
)

var traits = byName(map[trait]string{
	block: `address article aside blockquote body caption center colgroup dd details dialog dir div dl dt
		fieldset figcaption figure footer form frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html legend
		li listing main menu nav ol p plaintext pre search section summary table tbody td tfoot th thead tr ul xmp`,
	// Controls and embedded content hold text of their own, which is no part of the sentence around them.
	breaksRun: `area audio base br button canvas col datalist frame link meta noframes object optgroup option
		param select source template title track video`,
	void: `area base br col embed frame hr img input link meta param source track wbr`,
	untranslated: `code iframe kbd listing math noembed noframes noscript plaintext pre samp script style svg
		textarea var xmp`,
	ornament:    `img input svg`,
	clings:      `rp rt rtc wbr`,
	superscript: `sup`,
	subscript:   `sub`,
})

func byName(lists map[trait]string) map[string]trait {
	traits := map[string]trait{}
	for t, names := range lists {
		for name := range strings.FieldsSeq(names) {
			traits[name] |= t
		}
	}
	return traits
}

// An impliedEnd says which open elements a start tag ends, unless one of the
// shields was opened after them.
type impliedEnd struct{ ends, shields []string }

func ending(ends, shields string) impliedEnd {
	return impliedEnd{strings.Fields(ends), strings.Fields(shields)}
}

var (
	paragraphEnd  = ending("p", "audio button canvas math object svg template video")
	definitionEnd = ending("dd dt", "dl table template")
	cellEnd       = ending("caption colgroup td th", "table template")
	rowGroupEnd   = ending("caption colgroup tbody td tfoot th thead tr", "table template")
	rubyEnd       = ending("rp rt", "ruby")

	impliedEnds = map[string]impliedEnd{
		"body":     ending("head", ""),
		"li":       ending("li", "menu ol table template ul"),
		"dd":       definitionEnd,
		"dt":       definitionEnd,
		"td":       cellEnd,
		"th":       cellEnd,
		"tr":       ending("caption colgroup td th tr", "table template"),
		"tbody":    rowGroupEnd,
		"tfoot":    rowGroupEnd,
		"thead":    rowGroupEnd,
		"option":   ending("option", "datalist select"),
		"optgroup": ending("optgroup option", "select"),
		"rp":       rubyEnd,
		"rt":       rubyEnd,
	}
)
