package extsort

import (
	"cmp"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestADamagedRunIsAnError(t *testing.T) {
	var buffer Buffer[int]
	run := must(buffer.NewRun(NewSpace(0, t.TempDir()), []Record[int]{{1, 2}}))
	data := must(os.ReadFile(run.File))
	data[run.Blocks[0].Size-1]++
	must(0, os.WriteFile(run.File, data, 0o600))
	if records, err := buffer.Drain(Runs[int]{run}, 0); err == nil {
		t.Error(records)
	}
}

func TestShardsEqualAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i, mask := range []uint64{0, 7, 0xff00_0000_0000_0f0f, 0x0100_ffff_0000_00ff, 1<<64 - 1} {
		var want, got []Record[int]
		var buffer Buffer[int]
		runs, space := make(Runs[int], 4), NewSpace(i%3*400_000, t.TempDir())
		for run := range runs {
			from := len(want)
			for range run * 7000 {
				want = append(want, Record[int]{random.Uint64() & mask, len(want)})
			}
			runs[run] = must(buffer.NewRun(space, want[from:]))
		}
		if spilled := runs[3].File != ""; spilled != (i%3 < 2) || runs.Len() != len(want) {
			t.Errorf("mask %x: spilled is %t, with %d records", mask, spilled, runs.Len())
		}
		slices.SortStableFunc(want, func(a, b Record[int]) int { return cmp.Compare(a.Key, b.Key) })
		for shard := range Shards {
			for group := range Groups(must(buffer.Drain(runs, shard))) {
				if group[0].Key != group[len(group)-1].Key || len(got) > 0 && got[len(got)-1].Key == group[0].Key {
					t.Fatalf("mask %x: a group is not all the records of one key", mask)
				}
				got = append(got, group...)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("mask %x: wrong order", mask)
		}
	}
}
