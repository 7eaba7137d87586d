package plain_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/plain"
)

func TestGridAgreesWithASliceAndKeepsItsPast(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, size := range [][2]int{{1, 1}, {8, 8}, {9, 3}, {32, 32}, {33, 32}, {130, 129}, {1, 300}} {
		w, h := size[0], size[1]
		grids, twins := []plain.Grid[int32]{plain.NewGrid[int32](w, h)}, [][]int32{make([]int32, w*h)}
		for step := range 30 {
			twin := slices.Clone(twins[step])
			grids, twins = append(grids, change(r, grids[step], twin)), append(twins, twin)
		}
		for n, g := range grids {
			i := 0
			for p, v := range g.All() {
				if x, y := int(p.X), int(p.Y); y*w+x != i || v != twins[n][i] || g.At(plain.Pt(x, y)) != v {
					t.Fatalf("%v, version %d: cell %d is %d at %v, want %d", g, n, i, v, p, twins[n][i])
				}
				i++
			}
			if i != w*h {
				t.Fatalf("%v yielded %d cells", g, i)
			}
		}
	}
}

// change makes the same random change to a grid and to its twin.
func change(r *rand.Rand, g plain.Grid[int32], twin []int32) plain.Grid[int32] {
	w, h := g.Size()
	x, y, v := r.IntN(w), r.IntN(h), r.Int32()
	switch r.IntN(3) {
	case 0:
		twin[y*w+x] = v
		return g.With(plain.Pt(x, y), v)
	case 1:
		width, height := r.IntN(w-x+1), r.IntN(h-y+1)
		for i := range width * height {
			twin[(y+i/width)*w+x+i%width] = v
		}
		return g.Fill(plain.Pt(x, y), width, height, v)
	}
	return g.Edit(func(set func(p plain.Point, v int32)) {
		for range r.IntN(40) {
			i, v := r.IntN(w*h), r.Int32()
			twin[i] = v
			set(plain.Pt(i%w, i/w), v)
		}
	})
}

func TestGridOfHoldsACopyOfItsCells(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, size := range [][2]int{{0, 0}, {1, 1}, {8, 8}, {9, 3}, {33, 32}, {130, 129}, {1, 300}} {
		w, h := size[0], size[1]
		for _, rarity := range []int{1, 100} {
			cells := make([]int32, w*h)
			for range (w*h + rarity - 1) / rarity {
				cells[r.IntN(w*h)] = r.Int32()
			}
			want := plain.NewGrid[int32](w, h).Edit(func(set func(plain.Point, int32)) {
				for i, v := range cells {
					set(plain.Pt(i%w, i/w), v)
				}
			})
			got := plain.GridOf(w, h, cells)
			clear(cells)
			c, err := codec.For[plain.Grid[int32]]()
			if err != nil || !slices.Equal(c.Append(nil, &got), c.Append(nil, &want)) {
				t.Errorf("%v differs from one that was set cell by cell: %v", got, err)
			}
		}
	}
}

func TestGridOfStoresNoBlankPage(t *testing.T) {
	cells := make([]plain.List[bool], 64*64)
	cells[100] = plain.ListOf(true)
	var g plain.Grid[plain.List[bool]]
	if n := testing.AllocsPerRun(3, func() { g = plain.GridOf(64, 64, cells) }); n > 8 || g.At(plain.Pt(36, 1)).Len() != 1 {
		t.Errorf("one cell in 64 pages took %v allocations, and has %d items", n, g.At(plain.Pt(36, 1)).Len())
	}
}

func TestLargestGrids(t *testing.T) {
	for _, size := range [][2]int{{4096, 4096}, {plain.MaxGridSide, 256}, {257, 65280}} {
		x, y := size[0]-1, size[1]-1
		if g := plain.NewGrid[bool](size[0], size[1]).With(plain.Pt(x, y), true); !g.At(plain.Pt(x, y)) || g.At(plain.Pt(x, y-8)) || g.At(plain.Pt(0, 0)) {
			t.Errorf("%v lost or spread its last cell", g)
		}
	}
}

func TestGridMisusePanics(t *testing.T) {
	g := plain.NewGrid[bool](5, 3)
	wantPanic(t, "cell (5, 0) is outside a 5 x 3 grid", func() { g.At(plain.Pt(5, 0)) })
	wantPanic(t, "cell (0, -1)", func() { g.With(plain.Pt(0, -1), true) })
	wantPanic(t, "0 x 0 grid", func() { plain.Grid[bool]{}.At(plain.Pt(0, 0)) })
	wantPanic(t, "2 x 1 rectangle at (4, 0)", func() { g.Fill(plain.Pt(4, 0), 2, 1, true) })
	wantPanic(t, "rectangle", func() { g.Fill(plain.Pt(1, 0), math.MaxInt, 1, true) })
	wantPanic(t, "cannot be 4097 x 4096", func() { plain.NewGrid[bool](4097, 4096) })
	wantPanic(t, "has 6 cells, not 5", func() { plain.GridOf(2, 3, make([]bool, 5)) })
	wantPanic(t, "cannot be -2 x -3", func() { plain.GridOf(-2, -3, make([]bool, 6)) })
	if !g.Contains(plain.Pt(4, 2)) || g.Contains(plain.Pt(2, 4)) || g.Contains(plain.Pt(math.MinInt, 0)) {
		t.Error("Contains is wrong")
	}
	var kept func(p plain.Point, v bool)
	g.Edit(func(set func(p plain.Point, v bool)) { kept = set })
	wantPanic(t, "after Edit returned", func() { kept(plain.Pt(0, 0), true) })
}

func TestAllocations(t *testing.T) {
	g, l := plain.NewGrid[int32](512, 512).Fill(plain.Pt(0, 0), 512, 512, 1), plain.ListOf[int32](1, 2)
	var sum int32
	for _, test := range []struct {
		name string
		most float64
		run  func()
	}{
		{"reading", 0, func() {
			for _, v := range l.All() {
				sum += v + l.At(0) + g.At(plain.Pt(300, 300))
			}
			for _, v := range g.All() {
				sum += v
			}
		}},
		{"List.With", 2, func() { l = l.With(0, 3) }},
		{"Grid.With", 5, func() { g = g.With(plain.Pt(300, 300), 2) }},
		{"Fill", 320, func() { g = g.Fill(plain.Pt(0, 0), 512, 512, 2) }}, // 273 branches, and one page for 4,096
		{"NewGrid", 0, func() { g = plain.NewGrid[int32](4096, 4096) }},
	} {
		if got := testing.AllocsPerRun(10, test.run); got > test.most {
			t.Errorf("%s made %v allocations, want at most %v", test.name, got, test.most)
		}
	}
}

func BenchmarkGridAt(b *testing.B) {
	g := plain.NewGrid[uint8](512, 512).Edit(func(set func(p plain.Point, v uint8)) {
		for i := range 512 * 512 {
			set(plain.Pt(i&511, i>>9), uint8(i))
		}
	})
	for i := 0; b.Loop(); i++ {
		g.At(plain.Pt(i*37&511, i>>3&511))
	}
}

func ExampleGrid() {
	walls := plain.NewGrid[bool](512, 512).Fill(plain.Pt(0, 10), 512, 1, true)
	breached := walls.With(plain.Pt(40, 10), false)
	fmt.Println(walls.At(plain.Pt(40, 10)), breached.At(plain.Pt(40, 10)), breached.At(plain.Pt(41, 10)))
	// Output: true false true
}

func ExampleGrid_Edit() {
	rows := []string{"#.#", "..#"}
	walls := plain.NewGrid[bool](3, 2).Edit(func(set func(p plain.Point, wall bool)) {
		for y, row := range rows {
			for x, c := range row {
				set(plain.Pt(x, y), c == '#')
			}
		}
	})
	for at, wall := range walls.All() {
		if wall {
			fmt.Print(at)
		}
	}
	// Output: {0 0}{2 0}{2 1}
}
