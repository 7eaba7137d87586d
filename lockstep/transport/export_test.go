//go:build !js

package transport

const MaxUnaccepted = maxUnaccepted
