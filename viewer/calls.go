package viewer

import (
	"encoding/json"
	"fmt"

	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/viewer/internal/picture"
	"github.com/shadowtick/shadowtick/viewer/internal/trace"
)

// A call answers a request's body with a value to encode, or with bytes that are
// JSON already. Neither may refer to a view.
type call func(v *Viewer, st *stage, body []byte) (any, error)

func callNamed(name string) call {
	switch name {
	case "status":
		return func(v *Viewer, st *stage, _ []byte) (any, error) { return v.status(st) }
	case "control":
		return taking(func(v *Viewer, st *stage, c command) (any, error) { return v.control(st, c) })
	case "frame":
		return viewing(func(present, ghost *shadow.View, q picture.FrameQuery) (any, error) {
			return picture.Frame(nil, present, ghost, q)
		})
	case "cast":
		return viewing(func(present, ghost *shadow.View, q picture.CastQuery) (any, error) {
			return picture.Cast(present, ghost, q)
		})
	case "entity":
		return viewing(func(present, _ *shadow.View, q picture.EntityQuery) (any, error) {
			return picture.Entity(present, q)
		})
	case "timeline":
		return taking(func(_ *Viewer, st *stage, q trace.TimelineQuery) (any, error) { return st.trace.Timeline(q) })
	case "history":
		return taking(func(_ *Viewer, st *stage, q trace.HistoryQuery) (any, error) { return st.trace.History(q), nil })
	case "window":
		return taking(func(_ *Viewer, st *stage, q trace.WindowQuery) (any, error) { return st.trace.Window(q) })
	}
	return nil
}

func taking[Q any](answer func(*Viewer, *stage, Q) (any, error)) call {
	return func(v *Viewer, st *stage, body []byte) (any, error) {
		q, err := decode[Q](body)
		if err != nil {
			return nil, err
		}
		return answer(v, st, q)
	}
}

func viewing[Q any](answer func(present, ghost *shadow.View, q Q) (any, error)) call {
	return func(_ *Viewer, st *stage, body []byte) (any, error) {
		q, err := decode[Q](body)
		if err != nil {
			return nil, err
		}
		behind, err := decode[struct{ Lag int }](body)
		if err != nil {
			return nil, err
		}
		if behind.Lag < 0 || behind.Lag > sim.MaxHistory {
			return nil, fmt.Errorf("the lag is %d: use 0 to %d", behind.Lag, sim.MaxHistory)
		}
		return st.read(behind.Lag, func(present, ghost *shadow.View) (any, error) { return answer(present, ghost, q) })
	}
}

func decode[Q any](body []byte) (q Q, err error) {
	if err := json.Unmarshal(body, &q); err != nil {
		return q, fmt.Errorf("the body must be a JSON object with this call's fields: %w", err)
	}
	return q, nil
}

func (v *Viewer) answer(c call, body []byte) ([]byte, error) {
	choice, err := decode[struct{ Side int }](body)
	if err != nil {
		return nil, err
	}
	if choice.Side < 0 || choice.Side >= len(v.stages) {
		return nil, fmt.Errorf("there is no side %d: use 0, or 1 in a comparison", choice.Side)
	}
	value, err := c(v, v.stages[choice.Side], body)
	if err != nil {
		return nil, err
	}
	if encoded, ok := value.([]byte); ok {
		return encoded, nil
	}
	return json.Marshal(value)
}
