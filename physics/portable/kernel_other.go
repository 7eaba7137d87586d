//go:build !amd64 || purego

package portable

func fastestKernel() kernel { return inOrder }

const noAssembly = "portable: this build has no vector kernels"

func roundAVX2([]batch, []outline, []contact)             { panic(noAssembly) }
func squareAVX2([]batch, []outline, []contact)            { panic(noAssembly) }
func shapeAVX2([]block, []contact, []member)              { panic(noAssembly) }
func loadAVX2([]block, []contact, []member, int32, int32) { panic(noAssembly) }
func warmStartAVX2([]block, []velocity)                   { panic(noAssembly) }
func pushAVX2([]block, []velocity, int32, int32)          { panic(noAssembly) }
func relaxAVX2([]block, []velocity, []velocity)           { panic(noAssembly) }
func bounceAVX2([]block, []velocity)                      { panic(noAssembly) }
func addClamped([]velocity, []velocity, int32)            { panic(noAssembly) }
