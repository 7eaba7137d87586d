package state

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Turnover visits, in slot order, each slot whose entity differs between two pinned
// states of one world. A zero id is a vacant slot. It reads only the edited pages.
func Turnover(before, after *Access, visit func(was, is entity.ID)) {
	w := after.World
	store.EachChanged(func(page int) bool {
		for i := page * store.PageRows; i < (page+1)*store.PageRows; i++ {
			if was, is := w.slot(before.At, i).holder(i), w.slot(after.At, i).holder(i); was != is {
				visit(was, is)
			}
		}
		return true
	}, w.entities.Between(before.At, after.At))
}

func (s *slot) holder(index int) entity.ID {
	if s.Next != occupied {
		return 0
	}
	return entity.ID(index)<<32 | entity.ID(s.Generation)
}
