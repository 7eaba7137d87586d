package abi

import (
	"math"
	"sync"
	"time"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/present"
)

// stage is a present.Stage whose handlers fill a queue.
type stage struct {
	mu         sync.Mutex
	shown      *present.Stage // nil once destroyed
	frame      *present.Frame // nil before the first
	view       View           // of the frame
	grant      *grant         // behind view
	watched    map[string]bool
	events     eventQueue
	transforms []present.Transform // keeps its memory
}

// StageCreate is st_stage_create.
func StageCreate(h World, handle *Stage) error {
	w, err := worldOf(h)
	if err != nil {
		return err
	}
	s := &stage{watched: map[string]bool{}}
	if s.shown, err = present.New(w.sim, present.Options{}); err != nil {
		return err
	}
	made, err := newHandle[Stage]("stage", s, uint64(h))
	if err != nil {
		s.destroy()
		return err
	}
	*handle = made
	return nil
}

// StageDestroy is st_stage_destroy.
func StageDestroy(h Stage) error { return destroyHandle[*stage](h, "stage") }

func (s *stage) destroy() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endView()
	s.shown.Close()
	s.shown = nil
}

// endView waits for the frame's readers, even if another thread is ending the handle.
func (s *stage) endView() {
	if s.grant != nil {
		dropHandle(s.view)
		s.grant.destroy()
	}
}

// lockStage returns a stage whose lock the caller must release.
func lockStage(h Stage) (*stage, error) {
	s, err := lookup[*stage](h, "stage")
	if err != nil {
		return nil, err
	}
	if s.mu.Lock(); s.shown == nil {
		s.mu.Unlock()
		return nil, BadHandle.Errorf("the stage has just been destroyed")
	}
	return s, nil
}

// StageFrame is st_stage_frame.
func StageFrame(h Stage, nowNs int64, frame *Frame) error {
	s, err := lockStage(h)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	s.endView()
	lost := int64(s.events.trim())
	f := s.shown.Frame(time.Duration(nowNs))
	for _, c := range f.Cues {
		kind := CuePredicted + uint32(c.Status-present.Predicted)
		s.events.add(stageEvent{tick: c.Tick, entity: c.Subject, cue: uint64(c.ID), kind: kind, moot: c.Moot, name: c.Cue}, c.Data)
	}
	s.events.age()
	s.frame, s.grant = f, viewGrant(f.View)
	if s.view, err = newHandle[View]("frame's view", s.grant, uint64(h)); err != nil {
		return err
	}
	lost += f.LostCues.Count + int64(f.LostTicks)
	*frame = Frame{Time: f.Time, Tick: f.Tick, View: s.view, Lost: uint32(min(lost, math.MaxUint32))}
	if f.Cut {
		frame.Cut = 1
	}
	return nil
}

// StageCut is st_stage_cut.
func StageCut(h Stage) error {
	s, err := lockStage(h)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	s.shown.Cut()
	return nil
}

var errNoFrame = WrongState.Errorf("the stage has no frame yet: call st_stage_frame first")

// StageTransforms is st_stage_transforms.
func StageTransforms(h Stage, out Out[Transform]) error {
	s, err := lockStage(h)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	if s.frame == nil {
		return errNoFrame
	}
	s.transforms = s.frame.Transforms(s.transforms[:0])
	room, err := out.Reserve(len(s.transforms))
	for i, t := range s.transforms[:len(room)] {
		room[i] = Transform{t.ID, t.X, t.Y, t.Angle}
	}
	return err
}

// StageContacts is st_stage_contacts.
func StageContacts(h Stage, out Out[Contact]) error {
	s, err := lockStage(h)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	if s.frame == nil {
		return errNoFrame
	}
	room, err := out.Reserve(len(s.frame.Contacts))
	for i := range room {
		room[i] = describeContact(s.frame.Contacts[i].Event)
	}
	return err
}

// StageWatch is st_stage_watch.
func StageWatch(h Stage, name *string) error {
	s, err := lockStage(h)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	var key string // empty for the entities
	if name != nil {
		if key = *name; key == "" || len(key) >= len(Event{}.Name) {
			return Invalid.Errorf("the name has %d bytes: use 1 to %d, or NULL for entities", len(key), len(Event{}.Name)-1)
		}
	}
	switch {
	case s.watched[key]:
	case name == nil:
		present.WatchEntities(s.shown.Scope(), s.hearEntity)
	default:
		err = watchNamed(s.shown.Scope(), key, func(c present.Change[[]byte]) {
			kind := ValueAdded + uint32(c.Kind-present.Added)
			s.events.add(stageEvent{tick: s.shown.Tick(), entity: c.Entity, kind: kind, name: key}, c.New)
		})
	}
	if err == nil {
		s.watched[key] = true
	}
	return err
}

func (s *stage) hearEntity(id entity.ID, alive bool) {
	e := stageEvent{tick: s.shown.Tick(), entity: id, kind: Despawned}
	if alive {
		e.kind = Spawned
	}
	s.events.add(e, nil)
}

// StageEvent is st_stage_event.
func StageEvent(h Stage, event *Event, out Out[byte]) error {
	s, err := lockStage(h)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	return s.events.take(event, out)
}

var watchNamed = hook.WatchNamed.(func(*present.Scope, string, func(present.Change[[]byte])) error)
