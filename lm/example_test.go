package lm_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/targum-mt/targum/lm"
)

func ExampleReadARPA() {
	const arpa = `\data\
ngram 1=4
ngram 2=1

\1-grams:
-2	<unk>
-99	<s>
-1	</s>
-0.5	hello

\2-grams:
-0.25	<s> hello
\end\
`
	listing, err := lm.ReadARPA(strings.NewReader(arpa))
	if err != nil {
		log.Fatal(err)
	}
	model, err := listing.Build(lm.Exact)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", model.Score([]string{"hello", "world"}))
	// Output: {Tokens:3 Unknown:1 LogProb:-3.25 UnknownLogProb:-2}
}
