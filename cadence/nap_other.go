//go:build !linux

package cadence

import "time"

func systemNap() func(time.Duration) { return nil }
