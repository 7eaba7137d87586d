// Package integration holds the tests that cross packages: those that run a whole
// simulation, and those that hold the source to the house rules.
package integration
