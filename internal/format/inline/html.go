package inline

// maxOverlap bounds the search for a marker's partner, which keeps the time linear.
const maxOverlap = 100

// partners maps each piece that opens to the one that closes it. Markers that
// overlap others, or have no partner here, cannot be HTML elements and get none.
func partners(pieces []Piece) map[int]int {
	closedBy := map[int]int{}
	var open []int
	for i, p := range pieces {
		switch p.Role {
		case startTag, opener:
			open = append(open, i)
		case endTag, closer:
			for depth := len(open) - 1; depth >= 0; depth-- {
				if p.Role == closer && len(open)-depth > maxOverlap {
					break
				}
				first := pieces[open[depth]]
				if p.closes(first) {
					closedBy[open[depth]], open = i, open[:depth]
					break
				}
				if first.Role == startTag {
					break
				}
				if p.Role == endTag { // no marker can pair across it
					open = open[:depth]
				}
			}
		}
	}
	return closedBy
}

// Build makes a segment of some pieces of a document. Protected text becomes one code.
func Build(pieces []Piece, document string) *Builder {
	b := new(Builder)
	closedBy, closes := partners(pieces), map[int]bool{}
	for i := 0; i < len(pieces); i++ {
		p := pieces[i]
		switch last, paired := closedBy[i]; {
		case p.Role == Words:
			b.Text(p.text)
		case closes[i]:
			b.Close(p.Of(document))
		case paired && !p.protected:
			b.Open(p.Of(document))
			closes[last] = true
		default:
			i = max(i, last)
			b.Code(document[p.From:pieces[i].To])
		}
	}
	return b
}

func (p Piece) closes(first Piece) bool {
	if first.Role == startTag {
		return p.Role == endTag
	}
	return p.Role == closer && first.key == p.key
}
