package physics

import (
	"unsafe"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/pose"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

type bodyPage [store.PageRows]bodyRow

func (p *bodyPage) Identify(row int) (id entity.ID, serial uint32, localCenter fixed.Vec) {
	return p[row].ID, p[row].Serial, p[row].LocalCenter
}

var _ pose.Source = (*world)(nil)

func (w *world) Poses(a *state.Access, index int) pose.Page {
	page := pose.Page{
		Positions: w.positions.In(a.At).Page(index), Velocities: w.velocities.In(a.At).Page(index),
		Turning: (*[store.PageRows]pose.Turning)(unsafe.Pointer(w.turning.In(a.At).Page(index))), Teleports: w.teleports.In(a.At).Page(index),
	}
	if bodies := w.bodies.In(a.At).Page(index); bodies != nil {
		page.Bodies = (*bodyPage)(bodies)
	}
	return page
}

func (w *world) ChangedPoses(dst []int, before, after *state.Access) []int {
	w.eachChangedPage(before.At, after.At, func(page int) bool {
		dst = append(dst, page)
		return true
	})
	return dst
}

func (w *world) LastSerial(a *state.Access) uint32 { return w.ledger.In(a.At).Serial }
