package vet_test

import (
	"fmt"
	"log"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/shadowtick/shadowtick/vet"
)

// The package holds one function:
//
//	func Hit(damage, factor fixed.Q32) fixed.Q32 { return damage*factor + 5 }
func Example() {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax | packages.NeedModule}, "./testdata/crit")
	if err != nil {
		log.Fatal(err)
	}
	loaded[0].Imports = nil // to follow calls into other packages, keep these and use LoadAllSyntax
	result, err := checker.Analyze([]*analysis.Analyzer{vet.Analyzer}, loaded, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range result.Roots[0].Diagnostics {
		fmt.Printf("%s: %s\n", d.Category, d.Message)
	}
	// Output:
	// product: * between two fixed-point values is wrong by a factor of fixed.One: write x.Mul(y)
	// constant: a bare 5 counts steps of 2^-32: write fixed.Int(5) or 5*fixed.One, or fixed.Q32(5) if steps are meant
}
