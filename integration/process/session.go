package process

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/state"
)

// errUnwanted ends a window that was cancelled, with the program in good order.
var errUnwanted = errors.New("the window is not wanted")

// patience is how long, in real time, a program that was asked to end has to do so.
const patience = 500 * time.Millisecond

// link carries messages. It is made with a context whose end kills the program,
// and so frees any call that is blocked.
type link interface {
	// receive returns a message that is good until the next call.
	receive() ([]byte, error)
	// send may append to the message. It reports no error, so that receive can
	// tell what the program said last and how it ended.
	send(message []byte)
	// end asks the program to stop, kills it after patience, and waits for that.
	end()
}

// session is one life of a program, from its start to its end or first fault.
type session struct {
	config Config
	life   context.Context
	abort  context.CancelCauseFunc
	stderr *tail

	sending      sync.Mutex
	link         link
	catalog      *catalog
	subscription subscription
	current      bool // the program holds the driver's memory
}

func newSession(c Config) *session {
	s := &session{config: c}
	s.life, s.abort = context.WithCancelCause(context.Background())
	s.stderr = &tail{flooded: s.abort}
	return s
}

// serve takes the program through a window, and returns its memory afterwards.
func (s *session) serve(ctx context.Context, w *harvester.Window, memory []byte) (_ []byte, err error) {
	defer s.limitTime()()
	defer func() {
		if value := recover(); value != nil {
			err = state.Recovered(value) // the program is mid-window, so it cannot be kept
		}
	}()
	s.stderr.renew()
	if s.link == nil {
		if err := s.start(w); err != nil {
			return nil, err
		}
	}
	if ctx.Err() != nil {
		return nil, errUnwanted
	}
	message, err := s.subscription.describe(w, s.catalog, memory, !s.current)
	if err != nil {
		return nil, err
	}
	s.send(message)
	s.current = true
	cancel := fmt.Appendf(nil, `{"type":"cancel","tick":%d}`, w.Tick())
	told := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		s.send(cancel)
		close(told)
	})
	done, err := s.converse(w)
	if err != nil {
		s.abort(err)
	}
	if !stop() {
		<-told
		if err == nil {
			return nil, errUnwanted
		}
	}
	if err != nil {
		return nil, err
	}
	return s.conclude(done, w, memory)
}

// limitTime aborts the session after the timeout, unless its result is called first.
func (s *session) limitTime() (stop func()) {
	expired, stopTimer := s.config.Clock.After(s.config.Timeout)
	over := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		select {
		case <-expired:
			s.abort(fmt.Errorf("%w after %v: check that it reads its input, flushes its output and ends each window with \"done\", or raise the timeout", harvester.ErrTimeout, s.config.Timeout))
		case <-over:
		}
	})
	return func() {
		close(over)
		watcher.Wait()
		stopTimer()
	}
}

func (s *session) start(w *harvester.Window) (err error) {
	if s.config.URL != "" {
		s.link, err = dial(s.life, s.config.URL)
	} else {
		s.link, err = spawn(s.life, s.config, s.stderr)
	}
	if err != nil {
		return err
	}
	s.catalog = newCatalog(state.Reading(w).World)
	hello, err := s.catalog.hello(s.config, w.Rate())
	if err != nil {
		return err
	}
	s.send(hello)
	o, _, err := s.receive("hello")
	if err == nil {
		s.subscription, err = readHello(o, s.catalog)
	}
	return err
}

// converse answers queries, and returns the message that ends the window.
func (s *session) converse(w *harvester.Window) (jsonfile.Object, error) {
	var asked allowance
	for {
		o, kind, err := s.receive("query", "done")
		if err != nil {
			return o, err
		}
		if kind == "done" {
			tick := o.Only("type", "tick", "batches", "snapshot").Get("tick").Need(fmt.Sprint(w.Tick()))
			if got := tick.Uint64(0, 1<<63-1); got != uint64(w.Tick()) {
				tick.Failf("the open window is of tick %d, not %d: send one \"done\" for each window, with its tick", w.Tick(), got)
			}
			return o, o.Value().Err()
		}
		answers, err := asked.answer(o, w.Physics())
		if err != nil {
			return o, err
		}
		s.send(answers)
	}
}

func (s *session) conclude(done jsonfile.Object, w *harvester.Window, memory []byte) ([]byte, error) {
	if v := done.Get("snapshot"); v.Kind() == jsonfile.Null {
		memory = nil
	} else if v.Present() {
		if memory = v.JSON(); len(memory) > harvester.MaxSnapshotBytes {
			v.Failf("it has %d bytes, and the limit is %d: keep more of the memory in attributes", len(memory), harvester.MaxSnapshotBytes)
		}
	}
	err := submit(done.Get("batches"), w, s.catalog)
	if errors.Is(err, harvester.ErrClosed) {
		err = errUnwanted
	}
	return memory, err
}

func (s *session) send(message []byte) {
	s.sending.Lock()
	defer s.sending.Unlock()
	s.link.send(message)
}

// receive returns the next message and its type, which must be one of those given.
func (s *session) receive(types ...string) (o jsonfile.Object, kind string, err error) {
	text, err := s.link.receive()
	if err != nil {
		return o, "", err
	}
	root, err := jsonfile.Parse("its message", text)
	if err != nil || root.Kind() != jsonfile.Map {
		return o, "", errors.Join(fmt.Errorf("it sent %.200q, which is not a JSON object: send only messages, and log to standard error", text), err)
	}
	o = root.Object()
	v := o.Get("type").Need(`"` + types[0] + `"`)
	if kind = v.Text(); kind == "error" {
		return o, "", fmt.Errorf("it reported an error: %.2000q", o.Get("message").Text())
	}
	v.Choice("type of message at this point", types...)
	return o, kind, root.Err()
}

// fail kills the program, and returns the first thing that went wrong.
func (s *session) fail(err error) error {
	s.abort(err)
	s.end()
	return s.stderr.explain(context.Cause(s.life))
}

func (s *session) end() {
	if s.link != nil {
		s.link.end()
	}
	s.abort(harvester.ErrClosed)
}
