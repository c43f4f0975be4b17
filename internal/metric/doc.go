// Package metric scores translations against references: with BLEU (Papineni et al. 2002), chrF (Popović 2015),
// NIST as mteval-v13a has it (Doddington 2002), and the word error rate with and without regard to position.
//
// BLEU and chrF are those of sacreBLEU 2.6 with its defaults (Post 2018, "A Call for
// Clarity in Reporting BLEU Scores"), so they compare with published ones:
//
//	BLEU   case:mixed|eff:no|tok:13a|smooth:exp (or tok:none, zh or char)
//	chrF2  case:mixed|eff:yes|nc:6|nw:0|space:no
//
// A corpus score is not a mean of sentence scores: add up the statistics of
// the sentences and score the sum. As in sacreBLEU, an empty reference is a
// reference of length zero, not a missing one.
package metric
