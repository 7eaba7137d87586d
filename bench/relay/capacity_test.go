package main

import "testing"

func TestTheSearchBracketsTheLimit(t *testing.T) {
	for limit, want := range map[int][2]int{0: {0, 1}, 5: {5, 6}, 45: {44, 48}, 5000: {1024, 0}} {
		best, failed := search(effort{first: 8, most: 1024, refinements: 3}, func(rooms int) *trial {
			if rooms <= limit {
				return &trial{rooms: rooms, share: 1}
			}
			return &trial{rooms: rooms, share: promptShare - 0.01}
		})
		got := [2]int{best.rooms, 0}
		if failed != nil {
			got[1] = failed.rooms
		}
		if got != want {
			t.Errorf("a limit of %d is put between %v, not %v", limit, got, want)
		}
	}
}
