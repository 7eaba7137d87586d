package abi

import (
	"fmt"
	"io"
	"testing"
)

func TestTheOutermostStatusCounts(t *testing.T) {
	for err, want := range map[error]Status{
		nil:                                   OK,
		io.EOF:                                Invalid,
		fmt.Errorf("so: %w", Nothing):         Nothing,
		Failed.Wrap(BadHandle.Errorf("gone")): Failed,
	} {
		if got := StatusOf(err); got != want {
			t.Errorf("%v has status %d, want %d", err, got, want)
		}
	}
}
