// Package markup takes markup out of text before translation and puts it back
// afterwards by word alignment.
//
// ParseHTML, ParseXML and ParseText cut a document into runs of text and inline elements.
// The translator sees only a run's plain text. Render then projects the elements
// top-down: of the target tokens that its parent still owns, each takes the
// contiguous range that maximises
//
//	tokens linked inside the element − tokens linked outside it
//
// so the output nests as the input did, whatever the alignment. What the translator
// need not see, such as a footnote mark, is an attachment, which follows its word.
//
// All offsets are in bytes, and all spans are half-open.
package markup

// Object stands in Plain for something opaque within a sentence. The
// translator must return each exactly once, in order.
const Object = "\uFFFC"

// A Span is a stretch of a string.
type Span struct{ Start, End int }

func (s Span) len() int              { return s.End - s.Start }
func (s Span) shifted(by int) Span   { return Span{s.Start + by, s.End + by} }
func (s Span) of(text string) string { return text[s.Start:s.End] }

// A Link ties a span of a run's Plain to a span of its translation.
type Link struct{ Source, Target Span }

// A Piece is a stretch of a document. Raw is to be copied as it is if it has no Run and no Forms.
type Piece struct {
	Raw   string
	Run   *Run
	Forms []Form // that take the place of the branches of an ICU choice
}

// An Inset is text within markup, such as an attribute's value, that is translated by itself.
type Inset struct {
	Span
	Pieces []Piece
}

// A Run is text to translate, with the markup that was taken out of it.
// It never changes, so it is safe for concurrent use.
type Run struct {
	Plain  string
	Insets []Inset // in order; their spans are of the piece's Raw, as are those of tags and objects

	raw      string
	nodes    []node // of the document, in which raw starts at origin
	origin   int
	dialect  *dialect
	source   offsetMap
	elements []element       // in document order; the first is the run itself
	objects  []Span          // what each Object stands for
	entities map[rune]string // how the source spelled the non-letters it escaped
}

// An element is a pair of inline tags with text between them.
type element struct {
	startTag, endTag Span
	text             Span // of Plain, less the white space at its edges
	objects          Span // of Run.objects
	children         []int
	attachments      []attachment
	leaves           int // innermost elements: it takes as many words to fill them all
}

// An attachment is markup that clings to what comes before it.
type attachment struct {
	raw     Span
	offset  int // in Plain
	sibling int // the element that ends just before it, or 0
}

// Source returns a span of Plain as a span of its piece's Raw.
func (r *Run) Source(s Span) Span { return r.source.span(s) }
