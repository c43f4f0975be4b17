package align

import "github.com/targum-mt/targum/training/internal/align"

// A Link joins two tokens. Its fields Source and Target are their positions, from 0.
type Link = align.Link

// AppendLinks writes links as "0-0 1-2", source first.
func AppendLinks(line []byte, links []Link) []byte { return align.AppendLinks(line, links) }

// ReadLinks reads a file that has a line of links for each pair of c.
func (c *Corpus) ReadLinks(path string) ([][]Link, error) { return align.ReadLinks(path, c.text) }

// A Reference is the gold links of one pair, in its fields Sure and Possible.
type Reference = align.Reference

// ReadGold reads the links of the first pairs of c: i-j if sure, and i?j or ipj if only possible.
func (c *Corpus) ReadGold(path string) ([]Reference, error) { return align.ReadGold(path, c.text) }

// Accuracy compares links with gold ones, by its methods ErrorRate, Precision and Recall.
type Accuracy = align.Accuracy

// Score compares the pairs for which gold has any link. Gold may have fewer pairs than links, but not more.
func Score(links [][]Link, gold []Reference) Accuracy { return align.Score(links, gold) }

// An Entry is two words with the number of their links, and the probability of each given the other.
type Entry struct {
	Source, Target           string
	Links                    int
	GivenSource, GivenTarget float64
}

// Dictionary lists the words that the links of c join: by source word, and then the most often linked first.
func (c *Corpus) Dictionary(links [][]Link) (entries []Entry) {
	for _, e := range align.NewDictionary(c.text, links).Entries() {
		entries = append(entries, Entry{
			Source: c.text.Source.Words[e.Source], Target: c.text.Target.Words[e.Target],
			Links: int(e.Links), GivenSource: e.GivenSource, GivenTarget: e.GivenTarget,
		})
	}
	return entries
}
