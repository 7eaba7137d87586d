package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/physics/chipmunk"
	"github.com/shadowtick/shadowtick/physics/portable"
)

// solvers lists the choices of --solver, the default first.
func solvers() []physics.Solver { return []physics.Solver{portable.Solver(), chipmunk.Solver()} }

func solverNames() (names []string) {
	for _, s := range solvers() {
		names = append(names, s.Name())
	}
	return names
}

// solverNamed gives the default solver for an empty name.
func solverNamed(name string) (physics.Solver, error) {
	if name == "" {
		return solvers()[0], nil
	}
	i := slices.Index(solverNames(), name)
	if i < 0 {
		return nil, fmt.Errorf("--solver %q is not in this build: use %s", name, strings.Join(solverNames(), " or "))
	}
	return solvers()[i], nil
}
