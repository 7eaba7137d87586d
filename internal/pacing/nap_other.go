//go:build !linux

package pacing

import "time"

func systemNap() func(time.Duration) { return nil }
