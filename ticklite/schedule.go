package ticklite

import (
	"errors"
	"math"
	"sort"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/store"
)

const never = cadence.Tick(math.MaxInt64)

// entry says when one ticklite runs. First and Last are the states that its
// first run and its expiry make; a Last of 0 is no expiry. An ended ticklite
// keeps only its ID, so that rows stay sorted until they are compacted.
type entry struct {
	ID          ID
	Owner       entity.ID
	First, Last cadence.Tick
	Period      cadence.Tick
}

func (e *entry) running() bool { return e.Period != 0 }

// schedule finds the due rows of one kind without visiting the others. Three
// levels of alarms say when a row, a page and a group of pages next need a
// look. They are derived, and zero means "look now", so clearing is always safe.
type schedule struct {
	entries *store.List[entry]
	rows    *store.List[rowAlarm]
	pages   *store.Table[pageAlarm]
	groups  *store.Table[cadence.Tick]
}

type rowAlarm struct {
	wake cadence.Tick
	link int32 // the row's node in the owner index
}

type pageAlarm struct {
	wake   cadence.Tick
	always uint64 // rows that run on every tick
}

// duePage is the work of one page in one step, as masks of its rows.
type duePage struct {
	index         int
	due, expiring uint64
}

func (s *schedule) install(st *store.Store, name string) error {
	var problems [4]error
	s.entries, problems[0] = store.NewList[entry](st, store.Spec{Name: "schedules/" + name})
	s.rows, problems[1] = store.NewList[rowAlarm](st, store.Spec{Name: "row alarms/" + name, Derived: true})
	s.pages, problems[2] = store.NewTable[pageAlarm](st, store.Spec{Name: "page alarms/" + name, Derived: true})
	s.groups, problems[3] = store.NewTable[cadence.Tick](st, store.Spec{Name: "group alarms/" + name, Derived: true})
	return errors.Join(problems[:]...)
}

// find returns the row of a running ticklite.
func (s *schedule) find(at *store.Snapshot, id ID) (row int, ok bool) {
	entries := s.entries.In(at)
	row = sort.Search(entries.Len(), func(i int) bool { return entries.At(i).ID >= id })
	return row, entries.At(row).ID == id && entries.At(row).running()
}

// disturb makes the next step look at a row.
func (s *schedule) disturb(row int) {
	s.rows.Edit(row).wake = 0
	s.pages.Edit(row / store.PageRows).wake = 0
	*s.groups.Edit(row / store.PageRows / store.PageRows) = 0
}

// collect appends the pages that have work in the step that makes a tick.
func (s *schedule) collect(work []duePage, tick cadence.Tick) []duePage {
	pages := (s.entries.Len() + store.PageRows - 1) / store.PageRows
	for group := 0; group*store.PageRows < pages; group++ {
		if *s.groups.At(group) > tick {
			continue
		}
		wake, alarms := never, s.pages.In(nil).Page(group)
		if alarms == nil {
			alarms = s.pages.EditPage(group)
		}
		// A review may copy the page of alarms, but changes only its own.
		for i, alarm := range alarms[:min(store.PageRows, pages-group*store.PageRows)] {
			index, due, expiring := group*store.PageRows+i, alarm.always, uint64(0)
			if alarm.wake <= tick {
				page := duePage{index: index}
				alarm = *s.review(&page, tick)
				due, expiring = page.due, page.expiring
			}
			if due|expiring != 0 {
				work = append(work, duePage{index, due, expiring})
			}
			if wake = min(wake, alarm.wake); alarm.always != 0 {
				wake = 0
			}
		}
		if *s.groups.At(group) != wake {
			*s.groups.Edit(group) = wake
		}
	}
	return work
}

// review looks at the rows of a page whose alarms have rung, and sets them anew.
func (s *schedule) review(page *duePage, tick cadence.Tick) *pageAlarm {
	count := min(store.PageRows, s.entries.Len()-page.index*store.PageRows)
	entries, rows := s.entries.In(nil).Page(page.index), s.rows.EditPage(page.index)
	alarm := s.pages.Edit(page.index)
	wake, always := never, alarm.always&(1<<count-1)
	page.due = always
	for i := range count {
		if rows[i].wake <= tick {
			e, bit := &entries[i], uint64(1)<<i
			due, next := e.next(tick)
			always, page.due = always&^bit, page.due&^bit
			if due {
				page.due |= bit
			}
			if due && e.Period == 1 {
				always, next = always|bit, never
			}
			if e.running() && e.Last != 0 {
				next = min(next, e.Last)
				if e.Last <= tick {
					page.expiring |= bit
				}
			}
			rows[i].wake = next
		}
		wake = min(wake, rows[i].wake)
	}
	*alarm = pageAlarm{wake, always}
	return alarm
}

// next reports whether the entry is due at a tick, and when it is after that.
func (e *entry) next(tick cadence.Tick) (due bool, next cadence.Tick) {
	switch {
	case !e.running():
		return false, never
	case tick < e.First:
		return false, e.First
	}
	since := (tick - e.First) % e.Period
	return since == 0, tick - since + e.Period
}
