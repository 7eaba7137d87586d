//go:build cgo

package capi

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/internal/abi"
	"github.com/shadowtick/shadowtick/shadow"
)

func TestAPanicBecomesAStatusAndAMessage(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for _, c := range []struct {
		call  func()
		want  abi.Status
		words string
	}{
		{func() { panic(errors.New("too far back")) }, abi.Invalid, "st_it: too far back"},
		{func() { panic(fmt.Errorf("reading: %w", shadow.ErrReleased)) }, abi.BadHandle, "st_it: reading"},
		{func() { panic(errors.New("raise Config.History")) }, abi.Invalid, "raise st_options.history"},
		{func() { panic("unreachable") }, abi.Internal, "status_test.go"},
		{func() { *at[byte](0) = 1 }, abi.Internal, "nil pointer"},
	} {
		got := func() (status int32) {
			defer rescue("st_it", &status)
			c.call()
			return 0
		}()
		if abi.Status(got) != c.want || !strings.Contains(message(), c.words) {
			t.Errorf("got %d and %q, want %d and %q", got, message(), c.want, c.words)
		}
	}
}
