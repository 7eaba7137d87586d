//go:build !purego

package portable

import "golang.org/x/sys/cpu"

func fastestKernel() kernel { return kernel(cpu.X86.HasAVX2) }

//go:noescape
func roundAVX2(batches []batch, outlines []outline, contacts []contact)

//go:noescape
func squareAVX2(batches []batch, outlines []outline, contacts []contact)

//go:noescape
func shapeAVX2(blocks []block, contacts []contact, members []member)

//go:noescape
func loadAVX2(blocks []block, contacts []contact, members []member, subRate, power int32)

//go:noescape
func warmStartAVX2(blocks []block, velocities []velocity)

//go:noescape
func pushAVX2(blocks []block, velocities []velocity, rate, give int32)

//go:noescape
func relaxAVX2(blocks []block, velocities, moved []velocity)

//go:noescape
func bounceAVX2(blocks []block, velocities []velocity)

//go:noescape
func addClamped(sums, terms []velocity, limit int32)
