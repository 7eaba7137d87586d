package ticklite

import "fmt"

// Reindex builds the derived tables of a state that has just been loaded, and
// refuses one that no run could have made.
func (s *scheduler) Reindex() error {
	*s.inputs.players.Edit() = MaxPlayers
	for _, k := range s.kinds {
		if k.values.Len(nil) != k.entries.Len() {
			return fmt.Errorf("ticklite %q has %d values for %d schedules", k.name, k.values.Len(nil), k.entries.Len())
		}
		previous := ID(0)
		for row := range k.entries.Len() {
			e, alarm := k.entries.At(row), k.rows.Append()
			if e.ID <= previous || e.ID > *s.lastID.In(nil) || e.Period < 0 || e.Owner != 0 && !s.writing.Alive(e.Owner) {
				return fmt.Errorf("ticklite %q has an impossible schedule in row %d", k.name, row)
			}
			if previous = e.ID; e.running() {
				alarm.link = s.owners.link(e.Owner, e.ID, k)
			} else {
				*k.ended.Edit()++
			}
		}
	}
	return nil
}
