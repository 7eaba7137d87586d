package portable

import "unsafe"

//go:generate go run ./internal/vectorise

// kernel is a way to run a lane method on every lane. Both give the same bits, since
// the assembly is compiled from those methods.
type kernel bool

const (
	inOrder kernel = false
	// atOnce needs AVX2, and blocks in which no two lanes share a dynamic body.
	atOnce kernel = true
)

func (how kernel) collide(k *batch, outlines []outline, contacts []contact) {
	switch full := how == atOnce && k.count == lanes; {
	case full && k.hasCircles:
		roundAVX2(unsafe.Slice(k, 1), outlines, contacts)
	case full:
		squareAVX2(unsafe.Slice(k, 1), outlines, contacts)
	case k.hasCircles:
		for i := range int(k.count) {
			k.round(i, outlines, contacts)
		}
	default:
		for i := range int(k.count) {
			k.square(i, outlines, contacts)
		}
	}
}

func (how kernel) shape(blocks []block, contacts []contact, members []member) {
	if how == atOnce {
		shapeAVX2(blocks, contacts, members)
		return
	}
	eachLane(blocks, func(k *block, i int) { k.shape(i, contacts, members) })
}

func (how kernel) load(blocks []block, contacts []contact, members []member, subRate, power int32) {
	if how == atOnce {
		loadAVX2(blocks, contacts, members, subRate, power)
		return
	}
	eachLane(blocks, func(k *block, i int) { k.load(i, contacts, members, subRate, power) })
}

func (how kernel) warmStart(blocks []block, velocities []velocity) {
	if how == atOnce {
		warmStartAVX2(blocks, velocities)
		return
	}
	eachLane(blocks, func(k *block, i int) { k.warmStart(i, velocities) })
}

func (how kernel) push(blocks []block, velocities []velocity, rate, give int32) {
	if how == atOnce {
		pushAVX2(blocks, velocities, rate, give)
		return
	}
	eachLane(blocks, func(k *block, i int) { k.push(i, velocities, rate, give) })
}

func (how kernel) relax(blocks []block, velocities, moved []velocity) {
	if how == atOnce {
		relaxAVX2(blocks, velocities, moved)
		return
	}
	eachLane(blocks, func(k *block, i int) { k.relax(i, velocities, moved) })
}

func (how kernel) bounce(blocks []block, velocities []velocity) {
	for i := range blocks {
		switch {
		case !blocks[i].bouncy:
		case how == atOnce:
			bounceAVX2(blocks[i:i+1], velocities)
		default:
			eachLane(blocks[i:i+1], func(k *block, i int) { k.bounce(i, velocities) })
		}
	}
}

func eachLane(blocks []block, do func(k *block, i int)) {
	for b := range blocks {
		for i := range int(blocks[b].count) {
			do(&blocks[b], i)
		}
	}
}

func (how kernel) accelerate(kicks, velocities []velocity) {
	if how == atOnce {
		addClamped(velocities[:len(kicks)], kicks, maxSpeed)
		return
	}
	for i, kick := range kicks {
		velocities[i].add(kick.x, kick.y, kick.spin)
	}
}

// travel sums the velocities at which the members moved.
func (how kernel) travel(travels, moved []velocity) {
	if how == atOnce {
		addClamped(travels, moved[:len(travels)], maxSubSteps*maxSpeed)
		return
	}
	for i := range travels {
		t, v := &travels[i], &moved[i]
		t.x, t.y, t.spin = t.x+v.x, t.y+v.y, t.spin+v.spin
	}
}
