#include "textflag.h"

#define ROW(from, a, b, c, d) \
	VLD1R.P 4(from), [V20.S4];    \
	VFMLA   V16.S4, V20.S4, a.S4; \
	VFMLA   V17.S4, V20.S4, b.S4; \
	VFMLA   V18.S4, V20.S4, c.S4; \
	VFMLA   V19.S4, V20.S4, d.S4

// V0 to V15 hold the tile's four rows of sixteen sums.
TEXT ·vectorTile(SB), NOSPLIT, $0-48
	MOVD y+0(FP), R0
	MOVD yStride+8(FP), R8
	MOVD x+16(FP), R4
	MOVD xStride+24(FP), R9
	MOVD panel+32(FP), R10
	MOVD inputs+40(FP), R11
	ADD  R8<<2, R0, R1
	ADD  R8<<2, R1, R2
	ADD  R8<<2, R2, R3
	ADD  R9<<2, R4, R5
	ADD  R9<<2, R5, R6
	ADD  R9<<2, R6, R7

	VLD1 (R0), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1 (R1), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1 (R2), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1 (R3), [V12.S4, V13.S4, V14.S4, V15.S4]

input:
	VLD1.P 64(R10), [V16.S4, V17.S4, V18.S4, V19.S4]
	ROW(R4, V0, V1, V2, V3)
	ROW(R5, V4, V5, V6, V7)
	ROW(R6, V8, V9, V10, V11)
	ROW(R7, V12, V13, V14, V15)
	SUBS $1, R11
	BNE  input

	VST1 [V0.S4, V1.S4, V2.S4, V3.S4], (R0)
	VST1 [V4.S4, V5.S4, V6.S4, V7.S4], (R1)
	VST1 [V8.S4, V9.S4, V10.S4, V11.S4], (R2)
	VST1 [V12.S4, V13.S4, V14.S4, V15.S4], (R3)
	RET
