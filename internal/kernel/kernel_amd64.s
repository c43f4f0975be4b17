//go:build !purego

#include "textflag.h"

#define START_SUM MOVQ SI, R10; MOVQ DX, R11; MOVQ BX, R12
#define ADD_ROW(offset, sum) VMULPS offset(R11), Y4, Y5; VADDPS Y5, sum, sum
#define NEXT_ROW ADDQ $4, R10; ADDQ R9, R11; DECQ R12

// Four vectors at a time hide the latency of the additions; the rest go singly.
TEXT ·combineAVX(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ vectors+8(FP), CX
	MOVQ weights+16(FP), SI
	MOVQ count+24(FP), BX
	MOVQ rows+32(FP), DX
	MOVQ stride+40(FP), R9
	SHLQ $2, R9

four:
	CMPQ CX, $4
	JLT  one
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	START_SUM

sumFour:
	VBROADCASTSS (R10), Y4
	ADD_ROW(0, Y0)
	ADD_ROW(32, Y1)
	ADD_ROW(64, Y2)
	ADD_ROW(96, Y3)
	NEXT_ROW
	JNZ     sumFour
	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	ADDQ    $128, DI
	ADDQ    $128, DX
	SUBQ    $4, CX
	JMP     four

one:
	TESTQ  CX, CX
	JZ     done
	VXORPS Y0, Y0, Y0
	START_SUM

sumOne:
	VBROADCASTSS (R10), Y4
	ADD_ROW(0, Y0)
	NEXT_ROW
	JNZ     sumOne
	VMOVUPS Y0, (DI)
	ADDQ    $32, DI
	ADDQ    $32, DX
	DECQ    CX
	JMP     one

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
