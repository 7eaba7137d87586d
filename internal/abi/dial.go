//go:build !wasip1

package abi

import (
	"context"
	"strings"

	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/lockstep/online"
	"github.com/shadowtick/shadowtick/lockstep/transport"
)

func dial(url string, config lockstep.Config) (*lockstep.Session, carrier, error) {
	if scheme, _, _ := strings.Cut(url, "://"); scheme != "ws" && scheme != "wss" && scheme != "quic" {
		return nil, nil, Invalid.Errorf("the url is %.200q: start it with ws://, wss:// or quic://, or pass NULL to carry the packets", url)
	}
	connect := func(ctx context.Context, url string) (transport.Conn, error) {
		conn, err := transport.Dial(ctx, url)
		return conn, Failed.Wrap(err)
	}
	client, err := online.Dial(context.Background(), url, config, online.Options{Dial: connect})
	if err != nil {
		return nil, nil, err
	}
	return client.Session(), client, nil
}
