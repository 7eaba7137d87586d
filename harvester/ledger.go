package harvester

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/plain"
)

// ledger is the state that the blocks of a system or job leave behind.
type ledger struct {
	record *store.Cell[record]
	// blocks holds those of the last step that issued any, in pieces. It is in the
	// hash and in saves, so a desync can be traced to a request.
	blocks *store.Raw // a list of strings
}

type record struct {
	// From is the start of the first window: later than the Offset if the system
	// joined when a save was loaded.
	From                       cadence.Tick
	Windows, Requests, Skipped int64
	// The last block came from the view of Start, and went into the state At.
	Start, At cadence.Tick
	Skips     plain.List[Skip]
	Spawns    plain.List[Spawn]
	// Memory is what System.Snapshot last returned.
	Memory string
}

func (l *ledger) install(s *store.Store, name string) error {
	var problems [2]error
	l.record, problems[0] = store.NewCell[record](s, store.Spec{Name: "systems/" + name})
	l.blocks, problems[1] = store.NewRaw(s, store.Spec{Name: "blocks/" + name}, store.FormList, store.RowTypeOf[string]())
	return errors.Join(problems[:]...)
}

// issue applies a checked block that came from the view of a tick, by a run or else
// in a verdict. The state then shares its bytes, so nobody may change them.
func (s *source) issue(a *state.Access, from *run, start cadence.Tick, block []byte) {
	var skips []Skip
	var spawns []Spawn
	var out state.Outcome
	var skipped []int // for the probe, as a Skip does not say which of a source's batches
	requests, observed := 0, s.runner.probe != nil
	for batch, rest, err := state.NextBatch(block); err == nil; batch, rest, err = state.NextBatch(rest) {
		a.Issue(&batch, &out)
		for _, index := range out.Skipped {
			skips = append(skips, Skip{batch.Source, int64(index)})
			if observed {
				skipped = append(skipped, requests+index)
			}
		}
		requests += out.Requests
		for _, id := range out.Spawned {
			spawns = append(spawns, Spawn{batch.Source, id})
		}
	}

	if observed {
		s.noteIssue(from, start, a.Tick+1, block, requests, skipped)
	}
	r := s.record.Edit()
	if r.At != a.Tick+1 {
		s.blocks.Truncate(0)
	}
	for piece := range slices.Chunk(block, codec.MaxString) {
		*(*string)(s.blocks.Append()) = unsafe.String(&piece[0], len(piece))
	}
	r.Windows, r.Requests, r.Skipped = r.Windows+1, r.Requests+int64(requests), r.Skipped+int64(len(skips))
	r.Start, r.At, r.Skips, r.Spawns = start, a.Tick+1, plain.ListOf(skips...), plain.ListOf(spawns...)
}

func (l *ledger) remember(_ *state.Access, _ entity.ID, memory string) bool {
	l.record.Edit().Memory = memory
	return true
}

func (r *record) report() Report {
	if r.Windows == 0 {
		return Report{}
	}
	return Report{Fate: Issued, Start: r.Start, Skipped: slices.Collect(r.Skips.Values()), Spawned: slices.Collect(r.Spawns.Values())}
}
