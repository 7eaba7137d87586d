package abi

import (
	"encoding/json"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/save"
)

// SessionStatus is st_session_status.
func SessionStatus(h Session, info *SessionInfo) error {
	s, err := lockSession(h)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	st := s.peer.Status()
	*info = SessionInfo{
		Tick: st.Tick, Confirmed: st.Confirmed, Agreed: st.Agreed, Hash: st.Hash,
		RoundTripNs: int64(st.RTT), Rollbacks: st.Rollbacks, Stalls: st.Stalls,
		Phase: uint32(st.Phase), Seat: int32(st.Seat), Delay: uint32(st.Delay),
	}
	switch {
	case s.failure != nil:
		info.Phase = Ended
	case s.carrier != nil && s.carrier.Dropped() != nil:
		info.Phase = Connecting
	}
	if s.world != nil {
		info.World = s.world.handle
	}
	if st.Seat != lockstep.NoSeat {
		info.Ticket = Ticket{Seat: uint32(st.Ticket.Seat), Secret: st.Ticket.Secret}
	}
	if st.Paused {
		info.Paused = 1
	}
	return nil
}

// sessionNews is a lockstep.Event as JSON. Its kind says which fields count.
type sessionNews struct {
	Kind   string       `json:"kind"`
	Text   string       `json:"text"`
	Tick   cadence.Tick `json:"tick"`
	Seat   int          `json:"seat"`
	Delay  int          `json:"delay"`
	Seats  []int        `json:"seats,omitempty"`
	Tie    bool         `json:"tie,omitempty"`
	System string       `json:"system,omitempty"`
	Orders []string     `json:"orders,omitempty"` // their commands
	Report *save.Desync `json:"report,omitempty"`
	Error  string       `json:"error,omitempty"`
}

func newsOf(e lockstep.Event) (string, error) {
	news := sessionNews{
		Kind: e.Kind.String(), Text: e.String(), Tick: e.Tick, Seat: e.Seat, Delay: e.Delay,
		Seats: e.Seats, Tie: e.Tie, System: e.System, Report: e.Report,
	}
	for _, order := range e.Orders {
		news.Orders = append(news.Orders, order.Command)
	}
	if e.Err != nil {
		news.Error = e.Err.Error()
	}
	text, err := json.Marshal(news)
	return string(text), Internal.Wrap(err)
}

// SessionEvent is st_session_event.
func SessionEvent(h Session, out Out[byte]) error {
	s, err := lockSession(h)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	if s.news == "" {
		e, ok := s.peer.Event()
		if !ok {
			*out.Needed = 0
			return Nothing
		}
		if s.news, err = newsOf(e); err != nil {
			return err
		}
	}
	if err = PutText(out, s.news); err == nil {
		s.news = ""
	}
	return err
}
