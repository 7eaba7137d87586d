package present

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/shadowtick/shadowtick/ticklite"
)

// cueMatcher finds which cues of a tick came again when it was simulated anew. It
// uses neither who emitted a cue nor its place among others, since a corrected
// input shifts both.
type cueMatcher struct {
	records []*cueRecord
	// Those that have no partner yet. New ones are indexes of the emissions.
	old []*cueRecord
	new []int
}

// match returns the old record of each emission or nil, and the old records that are
// left over. Both lists are good until the next call.
//
// Cues of one name and subject pair off by value, and the rest of them in order: a
// hit that lands a little to the left is still that hit.
func (m *cueMatcher) match(old []*cueRecord, emissions []ticklite.Emission) (records, gone []*cueRecord) {
	m.records = slices.Grow(m.records[:0], len(emissions))[:len(emissions)]
	clear(m.records)
	if len(old) == 0 {
		return m.records, nil
	}
	m.old, m.new = append(m.old[:0], old...), m.new[:0]
	for i := range emissions {
		m.new = append(m.new, i)
	}
	m.pair(emissions, compareCueValues)
	// With no subject, only its value says which cue it is.
	m.new = slices.DeleteFunc(m.new, func(i int) bool { return emissions[i].Subject == 0 })
	m.pair(emissions, compareCueSubjects)
	return m.records, m.old
}

// pair takes the equals out of the two lists, and leaves the rest as first emitted.
func (m *cueMatcher) pair(emissions []ticklite.Emission, compare func(a, b *ticklite.Emission) int) {
	slices.SortStableFunc(m.old, func(a, b *cueRecord) int { return compare(&a.Emission, &b.Emission) })
	slices.SortStableFunc(m.new, func(a, b int) int { return compare(&emissions[a], &emissions[b]) })
	for o, n := 0, 0; o < len(m.old) && n < len(m.new); {
		order := compare(&m.old[o].Emission, &emissions[m.new[n]])
		if order == 0 {
			m.records[m.new[n]], m.old[o] = m.old[o], nil
		}
		if order <= 0 {
			o++
		}
		if order >= 0 {
			n++
		}
	}
	m.old = slices.DeleteFunc(m.old, func(r *cueRecord) bool { return r == nil })
	m.new = slices.DeleteFunc(m.new, func(i int) bool { return m.records[i] != nil })
	slices.SortFunc(m.old, func(a, b *cueRecord) int { return cmp.Compare(a.ID, b.ID) })
	slices.Sort(m.new)
}

func compareCueSubjects(a, b *ticklite.Emission) int {
	return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Cue, b.Cue))
}

func compareCueValues(a, b *ticklite.Emission) int {
	return cmp.Or(compareCueSubjects(a, b), bytes.Compare(a.Data, b.Data))
}
