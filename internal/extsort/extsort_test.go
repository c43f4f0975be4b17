package extsort

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestShardsEqualAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, mask := range []uint64{0, 7, 0xff00_0000_0000_0f0f, 0x0100_ffff_0000_00ff, 1<<64 - 1} {
		var want, got []Record[int]
		sorter := make(Sorter[int], 4)
		for run := range sorter {
			from := len(want)
			for range run * 7000 {
				want = append(want, Record[int]{random.Uint64() & mask, len(want)})
			}
			sorter.SetRun(run, want[from:])
		}
		slices.SortStableFunc(want, func(a, b Record[int]) int { return cmp.Compare(a.Key, b.Key) })
		var buffer Buffer[int]
		for shard := range Shards {
			for group := range Groups(sorter.Shard(shard, &buffer)) {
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
