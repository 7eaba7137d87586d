package transport

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"sync"
	"syscall/js"
)

func dialQUIC(context.Context, *url.URL, []byte) (Conn, error) {
	return nil, errors.New("a browser has no QUIC; use wss:// or ws://")
}

// browser drives the page's WebSocket directly. coder/websocket's wrapper hides
// bufferedAmount, so sends could not be bounded, and it closes with codes that browsers refuse.
type browser struct {
	socket   js.Value
	in       *mailbox
	handlers map[string]js.Func
	stopping sync.Once
	err      error // why it stopped; js/wasm has one thread
}

func dialWebSocket(ctx context.Context, u *url.URL, pin []byte) (Conn, error) {
	if pin != nil {
		return nil, errors.New("a browser cannot pin a certificate; use one that it trusts, and leave out the pin")
	}
	socket, err := newSocket(u.String())
	if err != nil {
		return nil, err
	}
	b := &browser{socket: socket, in: newMailbox(maxBuffered), handlers: map[string]js.Func{}}
	socket.Set("binaryType", "arraybuffer")
	opened := make(chan struct{})
	b.on("onopen", func(js.Value) { close(opened) })
	b.on("onmessage", func(event js.Value) { b.arrive(event.Get("data")) })
	b.on("onclose", func(js.Value) { b.stop(ErrClosed) })
	b.on("onerror", func(js.Value) { b.stop(ErrClosed) })
	select {
	case <-opened:
	case <-b.in.ended:
	case <-ctx.Done():
		b.stop(ErrClosed)
		return nil, ctx.Err()
	}
	select {
	case <-opened:
		return b, nil
	default:
		return nil, errors.New("the browser's console has the reason; check the address, the certificate and the server's origins")
	}
}

// newSocket catches what the constructor throws, as for ws:// from a secure page.
func newSocket(address string) (socket js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("cannot make a WebSocket: %v", thrown)
		}
	}()
	return js.Global().Get("WebSocket").New(address), nil
}

// on sets a handler, which must not block.
func (b *browser) on(name string, handle func(event js.Value)) {
	b.handlers[name] = js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	b.socket.Set(name, b.handlers[name])
}

func (b *browser) arrive(data js.Value) {
	if data.Type() != js.TypeObject {
		b.stop(errForeign)
		return
	}
	array := js.Global().Get("Uint8Array").New(data)
	packet := make([]byte, min(array.Length(), MaxPacket+1))
	js.CopyBytesToGo(packet, array)
	if checkSize(packet) != nil {
		b.stop(errForeign)
	} else if full, _ := b.in.put(packet); full { // a page cannot make the sender wait
		b.stop(fmt.Errorf("%w: more than %d bytes were left unread", ErrClosed, maxBuffered))
	}
}

func (b *browser) stop(err error) {
	b.stopping.Do(func() {
		b.err = err
		b.in.end(err)
		for name, handler := range b.handlers {
			b.socket.Set(name, js.Null())
			handler.Release()
		}
		b.socket.Call("close")
	})
}

func (b *browser) Send(packet []byte) error {
	if err := checkSize(packet); err != nil {
		return err
	}
	if b.err == nil && b.socket.Get("bufferedAmount").Int()+len(packet) > maxBuffered {
		b.stop(ErrStalled)
	}
	if b.err != nil {
		return b.err
	}
	array := js.Global().Get("Uint8Array").New(len(packet))
	js.CopyBytesToJS(array, packet)
	b.socket.Call("send", array)
	return nil
}

func (b *browser) Receive(ctx context.Context) ([]byte, error) { return b.in.take(ctx) }

func (*browser) Reliable() bool { return true }

func (b *browser) Close() error {
	b.stop(ErrClosed)
	b.in.discard(ErrClosed)
	return nil
}
