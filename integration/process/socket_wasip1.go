package process

import (
	"context"
	"errors"
)

func dial(context.Context, string) (link, error) {
	return nil, errors.New("a WASI build has no sockets: serve the system from the host")
}
