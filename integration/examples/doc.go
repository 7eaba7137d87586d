// Package examples holds the tests that run the Node and Python clients and their
// examples as real programs. Run ".ci/hosts install" first. A test skips if its host
// is missing, or fails if SHADOWTICK_NO_SKIP is 1.
package examples
