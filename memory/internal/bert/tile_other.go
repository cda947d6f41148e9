//go:build !amd64 && !arm64

package bert

func tile(y []float32, yStride int, x []float32, xStride int, panel []float32) {
	portableTile(y, yStride, x, xStride, panel)
}
