// Refit looks for better values of the searches' constants. `make refit` runs it.
//
//	refit [-lines N] MODEL TEXT [MODEL TEXT ...]
//
// The models must all have the same search, and each text is the source side of its model's development set.
// Refit varies each constant in turn, and keeps the value that gives the best model score at equal work.
// It only prints: to adopt a value, write it into the search's constants.go.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"

	"github.com/targum-mt/targum/internal/run/parallel"
)

// factors are what each constant is multiplied by.
var factors = []float64{0.6, 0.8, 1.25, 1.6}

func main() {
	log.SetFlags(0)
	lines := flag.Int("lines", 1000, "the most lines to take of each text")
	flag.Parse()
	if flag.NArg() == 0 || flag.NArg()%2 != 0 {
		log.Fatal("usage: refit [-lines N] MODEL TEXT [MODEL TEXT ...]")
	}
	var trials []*trial
	for i := 0; i < flag.NArg(); i += 2 {
		t, err := openTrial(flag.Arg(i), flag.Arg(i+1), *lines)
		if err != nil {
			log.Fatal(err)
		}
		trials = append(trials, t)
	}
	if err := refit(trials); err != nil {
		log.Fatal(err)
	}
}

// refit makes one pass of coordinate ascent, and prints a row for each constant.
func refit(trials []*trial) error {
	constants := trials[0].constants
	for _, t := range trials {
		if t.constants.Type() != constants.Type() {
			return errors.New("the models do not all have the same search")
		}
	}
	fmt.Printf("%-20s %6s %6s  %s\n", constants.Type(), "now", "best", "total gain in score per 1,000 words")
	total := 0.0
	for i := range constants.NumField() {
		now := constants.Field(i).Float()
		best := now
		for _, factor := range factors {
			set(trials, i, now*factor)
			if gain := meanGain(trials); gain > total {
				best, total = now*factor, gain
			}
		}
		set(trials, i, best)
		fmt.Printf("%-20s %6.2f %6.2f  %.3f\n", constants.Type().Field(i).Name, now, best, 1000*total)
	}
	return nil
}

func set(trials []*trial, constant int, value float64) {
	for _, t := range trials {
		t.constants.Field(constant).SetFloat(value)
	}
}

func meanGain(trials []*trial) (mean float64) {
	gains := make([]float64, len(trials))
	parallel.Each(len(trials), func(i int) { gains[i] = trials[i].gain() })
	for _, gain := range gains {
		mean += gain / float64(len(trials))
	}
	return mean
}
