// Libshadowtick is the C library of include/shadowtick.h, with the stock ticklites.
//
//	go build -buildmode=c-shared -o libshadowtick.so ./cmd/libshadowtick
//	go build -buildmode=c-archive -o libshadowtick.a ./cmd/libshadowtick
//	GOOS=wasip1 GOARCH=wasm go build -buildmode=c-shared -o shadowtick.wasm ./cmd/libshadowtick
package main

import (
	_ "github.com/shadowtick/shadowtick/integration/capi"
	"github.com/shadowtick/shadowtick/internal/abi"
)

func init() { abi.CaptureLog() }

func main() {}
