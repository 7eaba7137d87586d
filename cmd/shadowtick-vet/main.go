// Shadowtick-vet finds what would make a game's peers disagree, and mistakes in its
// fixed-point arithmetic. It runs under go vet, or on its own:
//
//	go vet -vettool=$(which shadowtick-vet) ./...
//	shadowtick-vet ./...
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/shadowtick/shadowtick/vet"
)

func main() { singlechecker.Main(vet.Analyzer) }
