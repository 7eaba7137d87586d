//go:build !purego

#include "textflag.h"

// func addClamped(sums, terms []velocity, limit int32)
TEXT ·addClamped(SB), NOSPLIT, $0-52
	MOVQ         sums_base+0(FP), DI
	MOVQ         sums_len+8(FP), CX
	MOVQ         terms_base+24(FP), SI
	MOVL         limit+48(FP), AX
	VMOVD        AX, X1
	VPBROADCASTD X1, X1
	VPXOR        X2, X2, X2
	VPSUBD       X1, X2, X2
	TESTQ        CX, CX
	JZ           done

loop:
	VMOVDQU (DI), X0
	VPADDD  (SI), X0, X0
	VPMINSD X1, X0, X0
	VPMAXSD X2, X0, X0
	VMOVDQU X0, (DI)
	ADDQ    $16, SI
	ADDQ    $16, DI
	DECQ    CX
	JNZ     loop

done:
	RET
