package viewer

import (
	"encoding/json"
	"fmt"

	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/viewer/internal/picture"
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
	}
	return nil
}

func taking[Q any](answer func(*Viewer, *stage, Q) (any, error)) call {
	return func(v *Viewer, st *stage, body []byte) (any, error) {
		var q Q
		if err := json.Unmarshal(body, &q); err != nil {
			return nil, fmt.Errorf("the body does not fit this call: %w", err)
		}
		return answer(v, st, q)
	}
}

func viewing[Q any](answer func(present, ghost *shadow.View, q Q) (any, error)) call {
	return func(v *Viewer, st *stage, body []byte) (any, error) {
		return taking(func(_ *Viewer, _ *stage, behind struct{ Lag int }) (any, error) {
			if behind.Lag < 0 || behind.Lag > sim.MaxHistory {
				return nil, fmt.Errorf("the lag is %d: use 0 to %d", behind.Lag, sim.MaxHistory)
			}
			return taking(func(_ *Viewer, _ *stage, q Q) (any, error) {
				return st.read(behind.Lag, func(present, ghost *shadow.View) (any, error) { return answer(present, ghost, q) })
			})(v, st, body)
		})(v, st, body)
	}
}

func (v *Viewer) answer(c call, body []byte) ([]byte, error) {
	var choice struct{ Side int }
	if err := json.Unmarshal(body, &choice); err != nil {
		return nil, fmt.Errorf("the body must be a JSON object, with a whole number for any side: %w", err)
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
