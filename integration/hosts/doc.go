// Package hosts tests the built libraries from other languages. The tests have the
// build tag "hosts", and ".ci/hosts test" builds what they need and runs them.
package hosts
