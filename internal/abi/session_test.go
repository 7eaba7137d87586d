package abi

import (
	"encoding/json"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/internal/room"
)

// shepherd is a host in a room.
type shepherd struct {
	*pen
	session Session
	info    SessionInfo
	conn    *room.Conn // nil if the session has a url
	news    []string
	whistle bool // once, when the game starts
}

func (p *pen) join(url *string, settings Room) *shepherd {
	s := &shepherd{pen: p, whistle: true}
	p.ok(SessionJoin(p.game, url, "pen", new("secret"), &settings, &s.session))
	p.Cleanup(func() { _ = SessionDestroy(s.session) })
	return s
}

func (s *shepherd) frame(elapsed time.Duration) {
	s.Helper()
	for err := SessionAdvance(s.session, int64(elapsed)); ; err = SessionAdvance(s.session, 0) {
		s.ok(SessionStatus(s.session, &s.info))
		if StatusOf(err) != Serve {
			s.ok(err)
			break
		}
		win, _ := s.poll(s.info.World)
		s.ok(s.herd(win))
	}
	if s.info.World != 0 && s.whistle {
		s.whistle = false
		s.ok(WorldOrder(s.info.World, 0, "whistle", word(int64(s.info.Seat))))
	}
	for StatusOf(SessionEvent(s.session, Out[byte]{Needed: new(uint32)})) == ShortBuffer {
		var news sessionNews
		text := fetch(s.pen, func(out Out[byte]) error { return SessionEvent(s.session, out) })
		s.ok(json.Unmarshal(text[:len(text)-1], &news))
		s.news = append(s.news, news.Kind)
	}
}

// fold is a relay whose packets the test carries, on a clock of its own.
type fold struct {
	*pen
	relay *room.Relay
	now   time.Duration
	hosts []*shepherd
}

func newFold(p *pen) *fold {
	relay, err := room.New(room.Limits{})
	p.ok(err)
	return &fold{pen: p, relay: relay}
}

func (f *fold) connect(s *shepherd) {
	var err error
	s.conn, err = f.relay.Open(false, nil, f.now)
	f.ok(err)
}

func (f *fold) admit(settings Room) *shepherd {
	s := f.join(nil, settings)
	f.connect(s)
	f.hosts = append(f.hosts, s)
	f.until("a welcome", func(s *shepherd) bool { return s.info.Phase != Connecting })
	return s
}

// until gives each host frames until something holds for all.
func (f *fold) until(what string, holds func(*shepherd) bool) {
	f.Helper()
	const frame = time.Second / 60
	for range 2000 {
		f.now += frame
		for _, s := range f.hosts {
			for packet := s.conn.Packet(nil, f.now); packet != nil; packet = s.conn.Packet(nil, f.now) {
				f.ok(SessionReceive(s.session, packet))
			}
			s.frame(frame)
			for StatusOf(SessionPacket(s.session, Out[byte]{Needed: new(uint32)})) == ShortBuffer {
				s.conn.Receive(fetch(f.pen, func(out Out[byte]) error { return SessionPacket(s.session, out) }), f.now)
			}
		}
		if !slices.ContainsFunc(f.hosts, func(s *shepherd) bool { return !holds(s) }) {
			return
		}
	}
	f.Fatalf("%s never came: the first host is at %+v after %q", what, f.hosts[0].info, f.hosts[0].news)
}

func (s *shepherd) agreed() bool { return s.info.Phase == Agreed }

// agreeOn checks that hosts ended on one state, in which the AI has acted.
func (p *pen) agreeOn(windows int64, hosts ...*shepherd) {
	p.Helper()
	for _, s := range hosts {
		progress := p.progress(s.info.World)
		if s.info.Hash != hosts[0].info.Hash || progress.Hash != s.info.Hash || slices.Contains(s.news, "desynced") {
			p.Errorf("a host ended at %+v after %q, and the first with hash %d", s.info, s.news, hosts[0].info.Hash)
		}
		var v View
		p.ok(WorldPin(s.info.World, -1, &v))
		if got := int64(len(p.sheep(v))); got != 2+2*windows {
			p.Errorf("there are %d sheep, want two more for each of %d windows", got, windows)
		}
	}
}

func TestHostsPlayOverTheirOwnTransport(t *testing.T) {
	for _, def := range []SystemDef{{}, {Mode: Owned, Width: 16}} {
		p := newPen(t, def)
		p.counting = true
		caller := goroutineName()
		var strays, heard atomic.Int64
		p.ok(DefineTicklite(p.game, "ear", "", nil, func(method uint32, handle uint64, _ []Instance, _ []byte) int32 {
			if goroutineName() != caller {
				strays.Add(1)
			}
			var player uint32
			for n := uint32(0); method == Calculate && ReadOrder(View(handle), "whistle", 0, n, &player, Out[byte]{word(0), new(uint32)}) == nil; n++ {
				heard.Or(1 << player)
			}
			return 0
		}))
		p.ok(GameSetup(p.game, func(w Writer) int32 {
			for range 300 {
				p.ok(Start(w, "ear", 0, nil, nil, nil))
			}
			return 0
		}))

		f := newFold(p)
		settings := Room{Options: Options{Workers: 4, CallbacksOnCaller: 1}, LastTick: 96, Depth: 4, Flags: NoDelay}
		a, b := f.admit(settings), f.admit(settings)
		f.until("tick 30", func(s *shepherd) bool { return s.info.Confirmed >= 30 })
		settings.Flags = Spectate
		watcher := f.admit(settings)
		f.until("the end", (*shepherd).agreed)

		p.agreeOn(96/int64(max(def.Width, 8)), a, b, watcher)
		if a.info.Seat != 0 || b.info.Seat != 1 || watcher.info.Seat != -1 || a.info.Rollbacks == 0 && b.info.Rollbacks == 0 {
			t.Errorf("the hosts ended at\n%+v\n%+v\n%+v", a.info, b.info, watcher.info)
		}
		if strays.Load() > 0 || heard.Load() != 0b11 {
			t.Errorf("%d callbacks left the caller, and the seats whose orders came are %b", strays.Load(), heard.Load())
		}
	}
}

func TestASessionsActions(t *testing.T) {
	p := newPen(t, SystemDef{})
	f := newFold(p)
	a, b := f.admit(Room{}), f.admit(Room{Flags: Lobby})
	p.gives(WrongState, SessionAct(b.session, Pause, 0))
	p.ok(SessionAct(b.session, Ready, 0))
	f.until("play", func(s *shepherd) bool { return s.info.Tick > 10 })
	p.gives(WrongState, WorldStepTo(a.info.World, 1000))
	p.gives(WrongState, WorldDestroy(a.info.World))

	p.gives(Invalid, SessionAct(a.session, SetDelay, 1<<32-1))
	p.ok(SessionAct(a.session, SetDelay, 6))
	f.until("the delay", func(s *shepherd) bool { return s.info.Delay == 6 })
	p.ok(SessionAct(a.session, Pause, 0))
	f.until("the pause", func(s *shepherd) bool { return s.info.Paused == 1 })
	p.ok(SessionAct(b.session, Resume, 0))
	f.until("the resumption", func(s *shepherd) bool { return s.info.Paused == 0 })

	b.conn.Close(f.now)
	f.connect(b)
	p.ok(SessionAct(b.session, Reconnect, 0))
	f.until("the return", func(s *shepherd) bool { return s.info.Phase == Playing && slices.Contains(b.news, "resynced") })

	old := b.info
	b.conn.Close(f.now)
	p.ok(SessionDestroy(b.session))
	p.gives(BadHandle, WorldProgress(old.World, new(Progress)))
	p.gives(BadHandle, SessionAdvance(b.session, 0))
	f.hosts = f.hosts[:1]
	b = f.admit(Room{Ticket: old.Ticket})
	f.until("the old seat", func(s *shepherd) bool { return s.info.Phase == Playing && b.info.Seat == old.Seat })

	p.ok(SessionAct(b.session, Leave, 0))
	p.gives(Failed, SessionAdvance(b.session, 0), "left")
	if p.ok(SessionStatus(b.session, &b.info)); b.info.Phase != Ended || slices.Contains(a.news, "desynced") {
		t.Errorf("one host is at %+v, and the other heard %q", b.info, a.news)
	}
}

func TestSessionsRefuseBadValues(t *testing.T) {
	p := newPen(t, SystemDef{})
	for _, settings := range []Room{{Flags: 32}, {Flags: NoDelay, Delay: 1}, {Delay: 1<<32 - 1}, {LastTick: -1}, {Ticket: Ticket{Reserved: 1}}} {
		p.gives(Invalid, SessionJoin(p.game, nil, "pen", nil, &settings, new(Session)))
	}
	p.gives(Invalid, SessionJoin(p.game, nil, strings.Repeat("n", 1000), nil, nil, new(Session)))
	p.gives(Invalid, SessionJoin(p.game, new("nonsense"), "pen", nil, nil, new(Session)), "NULL")

	s := p.join(nil, Room{TimeoutMs: 100}).session
	p.gives(Invalid, SessionAdvance(s, -1))
	p.gives(Invalid, SessionAdvance(s, 1<<63-1))
	p.gives(Invalid, SessionReceive(s, nil))
	p.gives(Invalid, SessionAct(s, 0, 0))
	p.gives(Invalid, SessionAct(s, Ready, 1))
	p.gives(Failed, SessionAdvance(s, int64(time.Second)), "stopped answering")
}
