// Package released holds what each release stored and spoke, under testdata, and
// tests that today's code still understands it. docs/compatibility.md says what is
// promised, and how to add a fixture.
package released
