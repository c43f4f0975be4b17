//go:build !purego

#include "textflag.h"

#define ZERO(offset, sum) VXORPS sum, sum, sum
#define ADD_ROW(offset, sum) VMULPS offset(R11), Y6, Y7; VADDPS Y7, sum, sum
#define STORE(offset, sum) VMOVUPS sum, offset(DI)

#define ONE(do) do(0, Y0)
#define TWO(do) ONE(do); do(32, Y1)
#define THREE(do) TWO(do); do(64, Y2)
#define FOUR(do) THREE(do); do(96, Y3)
#define FIVE(do) FOUR(do); do(128, Y4)
#define SIX(do) FIVE(do); do(160, Y5)

// STRIP sums n vectors of each row, as long as that many are left.
#define STRIP(n, each, start, loop, next) \
start: \
	CMPQ CX, $n; \
	JLT  next; \
	each(ZERO); \
	MOVQ SI, R10; MOVQ DX, R11; MOVQ BX, R12; \
loop: \
	VBROADCASTSS (R10), Y6; \
	each(ADD_ROW); \
	ADDQ $4, R10; ADDQ R9, R11; DECQ R12; \
	JNZ  loop; \
	each(STORE); \
	ADDQ $(32*n), DI; ADDQ $(32*n), DX; SUBQ $n, CX; \
	JMP  start

// Several vectors at a time hide the latency of the additions.
TEXT ·combineAVX(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ vectors+8(FP), CX
	MOVQ weights+16(FP), SI
	MOVQ count+24(FP), BX
	MOVQ rows+32(FP), DX
	MOVQ stride+40(FP), R9
	SHLQ $2, R9
	STRIP(6, SIX, six, sumSix, five)
	STRIP(5, FIVE, five, sumFive, four)
	STRIP(4, FOUR, four, sumFour, three)
	STRIP(3, THREE, three, sumThree, two)
	STRIP(2, TWO, two, sumTwo, one)
	STRIP(1, ONE, one, sumOne, done)

done:
	VZEROUPPER
	RET

TEXT ·blendAVX(SB), NOSPLIT, $0-52
	MOVQ         dst+0(FP), DI
	MOVQ         vectors+8(FP), CX
	MOVQ         a+16(FP), SI
	MOVQ         b+24(FP), DX
	MOVQ         c+32(FP), BX
	VBROADCASTSS p+40(FP), Y4
	VBROADCASTSS q+44(FP), Y5
	VXORPS       Y0, Y0, Y0
	XORQ         AX, AX

loop:
	VMOVUPS (SI)(AX*1), Y1
	VMULPS  (DX)(AX*1), Y1, Y1
	VMULPS  Y4, Y1, Y1
	VMULPS  (BX)(AX*1), Y5, Y2
	VADDPS  Y2, Y1, Y1
	VMOVUPS Y1, (DI)(AX*1)
	VADDPS  Y1, Y0, Y0
	ADDQ    $32, AX
	DECQ    CX
	JNZ     loop

	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VMOVHLPS     X0, X0, X1
	VADDPS       X1, X0, X0
	VMOVSHDUP    X0, X1
	VADDSS       X1, X0, X0
	VMOVSS       X0, ret+48(FP)
	VZEROUPPER
	RET
