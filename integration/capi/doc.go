// Package capi exports the functions of include/shadowtick.h from the program
// that imports it: through cgo, or as WebAssembly exports under GOOS=wasip1.
//
// cmd/libshadowtick is the library with the stock ticklites. A game ships its
// own from a main package that calls [Register], built with
//
//	go build -buildmode=c-shared -o libgame.so .
//
// docs/embedding.md is the guide.
package capi

//go:generate go run ./internal/generate
