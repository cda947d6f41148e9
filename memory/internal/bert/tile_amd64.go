package bert

import "golang.org/x/sys/cpu"

//go:noescape
func vectorTile(y *float32, yStride int, x *float32, xStride int, panel *float32, inputs int)

func tile(y []float32, yStride int, x []float32, xStride int, panel []float32) {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		vectorTile(&y[0], yStride, &x[0], xStride, &panel[0], len(panel)/tileCols)
		return
	}
	portableTile(y, yStride, x, xStride, panel)
}
