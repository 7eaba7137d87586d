package lockstep

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
)

// transfer is the saves that are on their way here. They travel apart from the
// messages that announce them, so either may come first.
type transfer struct {
	assembly wire.Assembly
	// snapshot awaits state.
	snapshot *wire.Snapshot
	state    *delivery
	// own is this peer's side of a desync, and evidence the other.
	own      *save.File
	evidence *delivery
}

type delivery struct {
	tick cadence.Tick
	seat int
	data []byte
}

// giveSave answers with a save, or with none if it cannot.
func (s *Session) giveSave(tick cadence.Tick) {
	var out bytes.Buffer
	file, err := s.saveAt(tick)
	if err == nil {
		err = file.Write(&out)
	}
	if err == nil && out.Len() > wire.MaxSave {
		err = fmt.Errorf("it has %d bytes, and the limit is %d", out.Len(), wire.MaxSave)
	}
	if err != nil {
		out.Reset()
		s.tell(Event{Kind: Warning, Tick: tick, Err: fmt.Errorf("cannot give the room a save: %w", err)})
	}
	for _, chunk := range wire.Cut(tick, out.Bytes()) {
		s.conn.send(chunk)
	}
}

func (s *Session) saveAt(tick cadence.Tick) (*save.File, error) {
	if s.sim == nil || tick > s.confirmed {
		return nil, fmt.Errorf("tick %d is not confirmed here", tick)
	}
	return s.sim.SaveAt(tick)
}

func (s *Session) takeChunk(m *wire.Save) error {
	t := &s.transfer
	data, done, err := t.assembly.Add(m)
	switch {
	case err != nil:
		return breach("%w", err)
	case !done:
		return nil
	case m.Evidence:
		t.evidence = &delivery{m.Tick, m.Seat, data}
		s.diagnose()
		return nil
	}
	t.state = &delivery{m.Tick, m.Seat, data}
	return s.restore()
}

func (s *Session) snapshot(m *wire.Snapshot) error {
	if m.Tick > s.last() {
		return fmt.Errorf("the room is at tick %d, past this peer's LastTick of %d", m.Tick, s.last())
	}
	if err := s.setCourse(m.Tick, m.Present, m.Delay); err != nil {
		return err
	}
	for _, o := range m.Owners {
		if o.System < len(s.owners) {
			s.owners[o.System] = ownership{seat: o.Seat, epoch: o.Epoch}
		}
	}
	s.stage, s.pause, s.transfer.snapshot = loading, m.Paused, m
	return s.restore()
}

// restore loads a snapshot's state once both are here, or asks for another.
func (s *Session) restore() error {
	snapshot, state := s.transfer.snapshot, s.transfer.state
	if snapshot == nil || state == nil || state.tick != snapshot.Tick {
		return nil
	}
	s.transfer.snapshot, s.transfer.state = nil, nil
	kind := Resynced
	if s.sim == nil {
		kind = Started
	}
	if err := s.load(state.data, snapshot); err != nil {
		s.tell(Event{Kind: Warning, Tick: state.tick, Err: fmt.Errorf("the save from seat %d is no good, so another is asked for: %w", state.seat, err)})
		s.conn.send(&wire.NeedSave{})
		return nil
	}
	s.stage = catchingUp
	s.enter(kind)
	s.conn.send(&wire.Loaded{})
	return nil
}

// load changes nothing unless the save is the agreed state. Loading holds its
// contents to the hash that it claims.
func (s *Session) load(data []byte, agreed *wire.Snapshot) error {
	file, err := save.Read(bytes.NewReader(data))
	if err != nil {
		return err
	}
	if file.Tick != agreed.Tick || file.Hash != agreed.Hash {
		return fmt.Errorf("it has hash %016x at tick %d, and the room agreed on %016x at tick %d", file.Hash, file.Tick, agreed.Hash, agreed.Tick)
	}
	if err := file.Rules.Check(s.game.probe.Rules()); err != nil {
		return err
	}
	if s.sim == nil {
		s.sim, _, err = sim.Open(s.game.under(s.terms), file)
		return err
	}
	s.unpredict() // or a recording would end with predictions
	_, err = s.sim.Load(file)
	return err
}

func (s *Session) desync(m *wire.Desync) {
	s.tell(Event{Kind: Desynced, Tick: m.Tick, Seats: m.Minority, Tie: m.Tie})
	if s.stage != seated {
		return
	}
	outvoted := slices.Contains(m.Minority, s.ticket.Seat)
	if outvoted || m.Witness == s.ticket.Seat {
		s.transfer.own, _ = s.saveAt(m.Tick) // without it there is only no report
		s.diagnose()
	}
	if outvoted {
		s.stage = loading
		s.disown()
	}
}

// diagnose compares the two sides of a desync once both are here.
func (s *Session) diagnose() {
	own, evidence := s.transfer.own, s.transfer.evidence
	if own == nil || evidence == nil || own.Tick != evidence.tick {
		return
	}
	s.transfer.own, s.transfer.evidence = nil, nil
	other, err := save.Read(bytes.NewReader(evidence.data))
	if err != nil {
		s.tell(Event{Kind: Warning, Tick: own.Tick, Err: fmt.Errorf("cannot read seat %d's side of the desync: %w", evidence.seat, err)})
	} else if report := save.Diff(own, other); report != nil {
		s.tell(Event{Kind: Diagnosed, Tick: own.Tick, Seat: evidence.seat, Report: report})
	}
}
