package physics

// end is one side of a row that ties two things, such as a joint: twice the row,
// plus the side, plus one. Zero is none.
type end uint32

func endOf(row, side int) end { return end(2*row + side + 1) }

func (e end) row() int  { return int(e-1) / 2 }
func (e end) side() int { return int(e-1) % 2 }

// edge puts an end in the list of all those on one thing. The list is linked both
// ways, as a floor may have very many.
type edge struct{ Previous, Next end }

func (e end) attach(first *end, edit func(end) *edge) {
	*edit(e) = edge{Next: *first}
	if *first != 0 {
		edit(*first).Previous = e
	}
	*first = e
}

func (e end) detach(first *end, edit func(end) *edge) {
	old := *edit(e)
	if old.Previous == 0 {
		*first = old.Next
	} else {
		edit(old.Previous).Next = old.Next
	}
	if old.Next != 0 {
		edit(old.Next).Previous = old.Previous
	}
}
