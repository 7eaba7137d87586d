package codec

import (
	"unsafe"

	"github.com/shadowtick/shadowtick/entity"
)

func (p *plan) mapIDs(rows unsafe.Pointer, n int, f func(entity.ID) entity.ID) {
	for i := range n {
		for _, l := range p.links {
			switch at := unsafe.Add(rows, i*p.stride+l.offset); l.op {
			case opList:
				if list := *(**listNode)(at); list != nil {
					l.elem.mapIDs(list.items, list.length, f)
					list.digest.Store(unknown)
				}
			case opGrid:
				g := (*tree)(at)
				g.root.walk(g.levels(), func(n *gridNode, level int) {
					if level == 0 {
						l.elem.mapIDs(n.data, PageCells, f)
					}
					n.digest.Store(unknown)
				})
			default:
				if id := (*entity.ID)(at); *id != 0 {
					*id = f(*id)
				}
			}
		}
	}
}

func (p *plan) checkStrings(rows unsafe.Pointer, n int) (err error) {
	for i := 0; p.hasStrings && i < n; i++ {
		for _, s := range p.steps {
			switch at := unsafe.Add(rows, i*p.stride+s.offset); s.op {
			case opString:
				if length := len(*(*string)(at)); length > MaxString {
					err = longString(int64(length))
				}
			case opList:
				if list := *(**listNode)(at); list != nil {
					err = s.elem.checkStrings(list.items, list.length)
				}
			case opGrid:
				err = s.elem.checkGridStrings(*(*tree)(at))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *plan) checkGridStrings(g tree) (err error) {
	if p.hasStrings {
		g.root.walk(g.levels(), func(n *gridNode, level int) {
			if level == 0 && err == nil {
				err = p.checkStrings(n.data, PageCells)
			}
		})
	}
	return err
}
