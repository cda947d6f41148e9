package bert

//go:noescape
func vectorTile(y *float32, yStride int, x *float32, xStride int, panel *float32, inputs int)

func tile(y []float32, yStride int, x []float32, xStride int, panel []float32) {
	vectorTile(&y[0], yStride, &x[0], xStride, &panel[0], len(panel)/tileCols)
}
