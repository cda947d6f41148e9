package bert

import "math"

// The product is computed in tiles of this many rows and columns, which fill
// the vector registers.
const tileRows, tileCols = 4, 16

// A dense layer holds its weights in panels of tileCols outputs, so that a
// tile reads them in order.
type dense struct {
	in, out int
	panels  []float32
	bias    []float32
}

// pack lays out the weights that at gives for each input and output.
func (d *dense) pack(in, out int, at func(i, o int) float32) {
	d.in, d.out, d.panels = in, out, append(d.panels[:0], make([]float32, in*out)...)
	for o := range out {
		panel := d.panels[o/tileCols*tileCols*in+o%tileCols:]
		for i := range in {
			panel[i*tileCols] = at(i, o)
		}
	}
}

// apply sets rows of y to those of x times the weights, plus the bias. The
// number of rows is a multiple of tileRows.
func (d *dense) apply(y []float32, yStride int, x []float32, xStride, rows int) {
	_ = x[(rows-1)*xStride+d.in-1] // the tiles check no bounds
	for r := range rows {
		row := y[r*yStride:][:d.out]
		clear(row[copy(row, d.bias):])
	}
	for o := 0; o < d.out; o += tileCols {
		panel := d.panels[o*d.in:][:d.in*tileCols]
		for r := 0; r < rows; r += tileRows {
			tile(y[r*yStride+o:], yStride, x[r*xStride:], xStride, panel)
		}
	}
}

// portableTile adds tileRows rows of x times a panel to y.
func portableTile(y []float32, yStride int, x []float32, xStride int, panel []float32) {
	for r := range tileRows {
		row := x[r*xStride:][:len(panel)/tileCols]
		for half := 0; half < tileCols; half += 8 {
			var s0, s1, s2, s3, s4, s5, s6, s7 float32
			for i, v := range row {
				w := (*[8]float32)(panel[i*tileCols+half:])
				s0, s1, s2, s3 = s0+v*w[0], s1+v*w[1], s2+v*w[2], s3+v*w[3]
				s4, s5, s6, s7 = s4+v*w[4], s5+v*w[5], s6+v*w[6], s7+v*w[7]
			}
			for c, sum := range [...]float32{s0, s1, s2, s3, s4, s5, s6, s7} {
				y[r*yStride+half+c] += sum
			}
		}
	}
}

type layerNorm struct {
	weight, bias []float32
	epsilon      float64
}

// addTo adds delta to x and normalises each row.
func (n layerNorm) addTo(x, delta []float32) {
	width := len(n.weight)
	for at := 0; at < len(x); at += width {
		row := x[at : at+width]
		var sum, squares float64
		for i, d := range delta[at : at+width] {
			row[i] += d
			v := float64(row[i])
			sum, squares = sum+v, squares+v*v
		}
		mean := sum / float64(width)
		scale := float32(1 / math.Sqrt(max(0, squares/float64(width)-mean*mean)+n.epsilon))
		for i, v := range row {
			row[i] = (v-float32(mean))*scale*n.weight[i] + n.bias[i]
		}
	}
}

// A curve is a function sampled from -curveSpan to curveSpan. Interpolating is
// several times faster than math.Erf or math.Exp, and within 1e-5 of them.
type curve []float32

const curveSpan, curveSteps = 16, 256

func sample(f func(float64) float64) curve {
	c := make(curve, 2*curveSpan*curveSteps+2)
	for i := range c {
		c[i] = float32(f(float64(i)/curveSteps - curveSpan))
	}
	return c
}

func (c curve) at(x float32) float32 {
	if !(x > -curveSpan) { // also for NaN
		return c[0]
	}
	if x > curveSpan {
		x = curveSpan
	}
	position := (x + curveSpan) * curveSteps
	i := int(position)
	return c[i] + (position-float32(i))*(c[i+1]-c[i])
}
