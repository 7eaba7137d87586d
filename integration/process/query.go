package process

import (
	"fmt"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/query"
	"github.com/shadowtick/shadowtick/physics"
)

// allowance counts what a program has asked in one window.
type allowance struct{ messages, queries int }

func (a *allowance) answer(message jsonfile.Object, space physics.Space) ([]byte, error) {
	items := message.Only("type", "queries").Get("queries").Need("[]").Items(MaxQueries)
	if a.messages, a.queries = a.messages+1, a.queries+len(items); a.messages > MaxQueryMessages || a.queries > MaxQueries {
		return nil, fmt.Errorf("it passed the limit of %d queries or %d messages in one window: ask less, and many at once", MaxQueries, MaxQueryMessages)
	}
	var t text
	t.put(`{"type":"answers","answers":[`)
	for _, v := range items {
		q := query.Read(v)
		if !v.Sound() || t.err != nil {
			break
		}
		answer, err := q.Answer(space, entity.ID.String)
		if err != nil {
			v.Object().Get("ignore").Failf(`it names something that is not an id: write each as in "12v1"`)
		}
		t.item("%s", t.marshal(answer))
	}
	t.put("]}")
	if err := message.Value().Err(); err != nil {
		return nil, err
	}
	return t.bytes, t.err
}
