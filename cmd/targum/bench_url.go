package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/targum-mt/targum/bench"
)

func drive(load bench.Load, lines []string) error {
	result, err := load.Run(lines)
	if err != nil {
		return err
	}
	var r report
	r.add("sent", "%d in %.1f s", result.Sent, result.Elapsed.Seconds())
	for _, outcome := range slices.Sorted(maps.Keys(result.Outcomes)) {
		count := result.Outcomes[outcome]
		r.add(outcome, "%d, %.0f a second", count, float64(count)/result.Elapsed.Seconds())
	}
	if len(result.Latencies) == 0 {
		return errors.Join(r.print(), fmt.Errorf("%s translated nothing", load.URL))
	}
	r.add("latency", "%s", result.Latencies)
	return r.print()
}
