package picture

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
)

// look is all that the page draws of a body but its pose.
type look struct {
	kind   physics.BodyType
	asleep bool
	layers physics.Layers
	shapes []physics.ShapeDef
}

func (l *look) read(space physics.Space, body *physics.Body) {
	*l = look{kind: body.Type, asleep: body.Asleep, shapes: l.shapes[:0]}
	for _, shape := range space.Shapes(body.ID) {
		l.layers |= shape.Layer
		l.shapes = append(l.shapes, shape)
	}
}

// bounds is the origin for a body with no shapes.
func (l *look) bounds(at pose) box {
	b := around(at.x, at.y, 0)
	for i := range l.shapes {
		shape := &l.shapes[i]
		for j, point := range shape.Points[:shape.Count] {
			x, y := at.place(point)
			if corner := around(x, y, shape.Radius.Float64()); i == 0 && j == 0 {
				b = corner
			} else {
				b = b.with(corner)
			}
		}
	}
	return b
}

func (l *look) appendKey(key []byte) []byte {
	key = append(binary.LittleEndian.AppendUint32(key, uint32(l.layers)), byte(l.kind), bit(l.asleep))
	for i := range l.shapes {
		shape := &l.shapes[i]
		key = binary.LittleEndian.AppendUint64(append(key, byte(shape.Count), bit(shape.Sensor)), uint64(shape.Radius))
		for _, p := range shape.Points[:shape.Count] {
			key = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(key, uint64(p.X)), uint64(p.Y))
		}
	}
	return key
}

func bit(b bool) byte {
	if b {
		return 1
	}
	return 0
}

func (l *look) appendJSON(dst []byte) []byte {
	dst = fmt.Appendf(dst, `{"type":"%v","asleep":%t,"layers":%d,"shapes":[`, l.kind, l.asleep, l.layers)
	for i := range l.shapes {
		shape := &l.shapes[i]
		dst = append(dst, `{"points":[`...)
		for _, point := range shape.Points[:shape.Count] {
			dst = appendVec(dst, point)
		}
		dst = appendThousandths(append(closeList(dst), `,"radius":`...), shape.Radius)
		dst = fmt.Appendf(dst, `"sensor":%t},`, shape.Sensor)
	}
	return append(closeList(dst), "},"...)
}

// looks numbers the distinct looks of one frame.
type looks struct {
	byKey     map[string]int
	json, key []byte
	shapes    int
}

// index fails if a new look would pass MaxShapes.
func (s *looks) index(l *look) (_ int, ok bool) {
	s.key = l.appendKey(s.key[:0])
	if i, known := s.byKey[string(s.key)]; known {
		return i, true
	}
	if s.shapes+len(l.shapes) > MaxShapes {
		return 0, false
	}
	if s.byKey == nil {
		s.byKey = map[string]int{}
	}
	i := len(s.byKey)
	s.byKey[string(s.key)], s.json, s.shapes = i, l.appendJSON(s.json), s.shapes+len(l.shapes)
	return i, true
}

type pose struct{ x, y, sin, cos float64 }

func poseOf(body *physics.Body) pose {
	sin, cos := math.Sincos(body.Angle.Float64())
	return pose{body.Position.X.Float64(), body.Position.Y.Float64(), sin, cos}
}

func (p pose) place(local fixed.Vec) (x, y float64) {
	x, y = local.X.Float64(), local.Y.Float64()
	return p.x + p.cos*x - p.sin*y, p.y + p.sin*x + p.cos*y
}

// box is left, bottom, right and top.
type box [4]float64

func around(x, y, radius float64) box { return box{x - radius, y - radius, x + radius, y + radius} }

func (b box) with(o box) box {
	return box{min(b[0], o[0]), min(b[1], o[1]), max(b[2], o[2]), max(b[3], o[3])}
}

func (b box) touches(o box) bool { return b[0] <= o[2] && o[0] <= b[2] && b[1] <= o[3] && o[1] <= b[3] }
