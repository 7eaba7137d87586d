package store

import "unsafe"

// Draft leads straight to the pages of a table that have been edited since the last
// commit. It is good until the next commit or restore, and may lack pages that are
// edited after it was made. It has no type, so drafts of any tables can be kept together.
type Draft struct {
	open []*page
}

// Draft returns the table's draft.
func (r *Raw) Draft() Draft { return Draft{r.pages.open} }

// Has reports whether the draft has a row's page.
func (d *Draft) Has(i int) bool {
	index := uint(i) >> pageShift
	return index < uint(len(d.open)) && d.open[index] != nil
}

// Row is Edit for a row that the draft has, given the size of one.
func (d *Draft) Row(i int, size uintptr) unsafe.Pointer {
	return unsafe.Add(d.open[uint(i)>>pageShift].rows(), uintptr(i&(PageRows-1))*size)
}
