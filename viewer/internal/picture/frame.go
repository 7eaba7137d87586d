// Package picture turns pinned views of any game into what the viewer's page draws.
//
// [Frame], [Entity] and [Cast] each take the body of one call, and only read. An
// error from them is a fault of the query.
package picture

import (
	"fmt"
	"math"
	"strconv"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/shadow"
)

// A frame that would pass one of these leaves out the later ids, and is "clipped".
const (
	// MaxBodies bounds a frame's bodies, and likewise its ghosts and its joints.
	MaxBodies = 20_000
	// MaxShapes bounds the shapes in a frame's looks.
	MaxShapes = 100_000
)

// FrameQuery is the body of a call of frame, less what chooses the views.
type FrameQuery struct {
	// Box is the left, bottom, right and top of what to send, or empty for all.
	Box []float64 `json:"box"`
}

// Frame appends the JSON of the bodies of present, and of those in ghost that are
// not static. The two may be the same view.
func Frame(dst []byte, present, ghost *shadow.View, q FrameQuery) ([]byte, error) {
	f := framer{box: box{-math.MaxFloat64, -math.MaxFloat64, math.MaxFloat64, math.MaxFloat64}}
	if len(q.Box) > 0 {
		if len(q.Box) != len(f.box) || !(q.Box[0] <= q.Box[2] && q.Box[1] <= q.Box[3]) {
			return dst, fmt.Errorf("box is not a rectangle: give %d numbers, the left, bottom, right and top", len(f.box))
		}
		f.box = box(q.Box)
	}
	dst = fmt.Appendf(dst, `{"tick":%d,"hash":"%016x","ghostTick":%d,"bodies":[`, present.Tick(), present.Hash(), ghost.Tick())
	dst, total, bounds := f.bodies(dst, present.Physics(), true)
	dst = append(closeList(dst), `,"ghosts":[`...)
	dst, _, _ = f.bodies(dst, ghost.Physics(), false)
	dst = append(closeList(dst), `,"joints":[`...)
	dst = f.joints(dst, present.Physics())
	dst = append(append(closeList(dst), `,"looks":[`...), f.looks.json...)
	dst = append(closeList(dst), `,"bounds":[`...)
	for _, edge := range bounds {
		dst = appendThousandths(dst, fixed.FromFloat64(edge))
	}
	return fmt.Appendf(closeList(dst), `,"total":%d,"clipped":%t}`, total, f.clipped), nil
}

type framer struct {
	box     box
	looks   looks
	clipped bool
}

// bodies also counts and bounds those that it does not send.
func (f *framer) bodies(dst []byte, space physics.Space, withStatic bool) (_ []byte, total int, bounds box) {
	sent := 0
	var l look
	for body := range space.Bodies() {
		if body.Type == physics.Static && !withStatic {
			continue
		}
		l.read(space, &body)
		own := l.bounds(poseOf(&body))
		if total++; total == 1 {
			bounds = own
		}
		bounds = bounds.with(own)
		if !own.touches(f.box) {
			continue
		}
		index, ok := 0, sent < MaxBodies
		if ok {
			index, ok = f.looks.index(&l)
		}
		if !ok {
			f.clipped = true
			continue
		}
		sent++
		dst = appendInt(appendInt(dst, int64(body.ID.Slot())), int64(body.ID.Generation()))
		dst = appendThousandths(appendVec(dst, body.Position), body.Angle)
		dst = appendInt(dst, int64(index))
	}
	return dst, total, bounds
}

func (f *framer) joints(dst []byte, space physics.Space) []byte {
	sent := 0
	for joint := range space.Joints() {
		// The world's frame is that of the zero body.
		a, _ := space.Body(joint.Def.A)
		b, _ := space.Body(joint.Def.B)
		ax, ay := poseOf(&a).place(joint.Def.AnchorA)
		bx, by := poseOf(&b).place(joint.Def.AnchorB)
		if !around(ax, ay, 0).with(around(bx, by, 0)).touches(f.box) {
			continue
		}
		if sent++; sent > MaxBodies {
			f.clipped = true
			break
		}
		for _, x := range [...]float64{ax, ay, bx, by} {
			dst = appendThousandths(dst, fixed.FromFloat64(x))
		}
	}
	return dst
}

// closeList ends an array, each of whose items was appended with a comma after it.
func closeList(dst []byte) []byte {
	if dst[len(dst)-1] == ',' {
		dst = dst[:len(dst)-1]
	}
	return append(dst, ']')
}

func appendInt(dst []byte, n int64) []byte { return append(strconv.AppendInt(dst, n, 10), ',') }

func appendVec(dst []byte, v fixed.Vec) []byte {
	return appendThousandths(appendThousandths(dst, v.X), v.Y)
}

// appendThousandths is several times as quick as formatting a float.
func appendThousandths(dst []byte, x fixed.Q32) []byte {
	n := int64(math.Round(x.Float64() * 1000))
	if n < 0 {
		dst, n = append(dst, '-'), -n
	}
	dst = strconv.AppendInt(dst, n/1000, 10)
	if n %= 1000; n != 0 {
		dst = append(dst, '.')
	}
	for ; n != 0; n = n % 100 * 10 {
		dst = append(dst, '0'+byte(n/100))
	}
	return append(dst, ',')
}
