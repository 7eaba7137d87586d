package store

import "unsafe"

const (
	pageShift = 6
	// PageRows is the number of rows that are copied and hashed together.
	PageRows = 1 << pageShift

	dirShift = 6
	dirPages = 1 << dirShift

	// mostPrefetched is about as many bytes as a core can have on their way at once.
	mostPrefetched = 2048
)

// A column is a three-level tree. An edit copies its path: root, dir and page.
// A part that was never written is the column's shared blank dir or page.
//
// Nothing here is generic, since Go would compile it again for each row type in
// every package that imports the simulation.
type (
	// page is the head of a typed page, whose rows follow it. The commit that seals
	// the page fills it in.
	page struct {
		born uint64
		hash uint64 // its term of the root's sum; 0 if it is blank
	}
	dir struct {
		born  uint64
		pages [dirPages]*page
	}
	root struct {
		dirs   []*dir
		blank  *page
		length int // of a List
		born   uint64
		sum    uint64
	}
)

func (p *page) rows() unsafe.Pointer { return unsafe.Add(unsafe.Pointer(p), unsafe.Sizeof(*p)) }

func (r *root) page(index int) *page {
	if d := uint(index) >> dirShift; d < uint(len(r.dirs)) {
		return r.dirs[d].pages[index&(dirPages-1)]
	}
	return r.blank
}

// pages is a column of any type.
type pages struct {
	live   *root
	sealed *root // the one that live was copied from
	// open has, by index, the pages that only the live state holds.
	open  []*page
	store *Store
	index int
	about Spec
	layout

	coding    *coding // nil if the column is derived
	blankHash uint64
	blankDir  *dir

	rootPool pool[root]
	dirPool  pool[dir]
	pagePool pool[page]
}

func (c *pages) init(s *Store, spec Spec, form Form, row RowType) error {
	coding, err := codingOf(row.Type, spec, form)
	if err != nil {
		return err
	}
	l := layoutOf(row, form)
	*c = pages{live: &root{blank: l.allocate()}, store: s, about: spec, layout: l, coding: coding, blankDir: new(dir)}
	c.rootPool.allocate, c.dirPool.allocate, c.pagePool.allocate = func() *root { return new(root) }, func() *dir { return new(dir) }, l.allocate
	for i := range c.blankDir.pages {
		c.blankDir.pages[i] = c.live.blank
	}
	if coding != nil {
		c.blankHash = coding.hash(c.live.blank, &s.scratch)
	}
	c.index, err = s.add(c)
	return err
}

// in returns the root in a snapshot, or the live one for nil.
func (c *pages) in(at *Snapshot) *root {
	if at == nil {
		return c.live
	}
	return at.roots[c.index]
}

// opened returns a page if only the live state holds it, and otherwise nil.
func (c *pages) opened(index int) *page {
	if uint(index) < uint(len(c.open)) {
		return c.open[index]
	}
	return nil
}

// edit returns the rows of a page that only the live state holds.
func (c *pages) edit(index int) unsafe.Pointer {
	if p := c.opened(index); p != nil {
		return p.rows()
	}
	old := c.live.page(index)
	p := c.replace(index)
	c.copy(p, old)
	if c.opened(index-1) != nil { // the caller is going through the pages in order
		c.warm(nextNode(&c.pagePool))
		c.warm(c.live.page(index + 1))
	}
	return p.rows()
}

// overwrite is edit for a caller that fills the whole page.
func (c *pages) overwrite(index int) *page {
	if p := c.opened(index); p != nil {
		return p
	}
	return c.replace(index)
}

func (c *pages) reserve(index int) bool {
	if c.opened(index) != nil {
		return false
	}
	c.replace(index)
	return true
}

func (c *pages) fill(index int) {
	c.copy(c.open[index], c.sealed.page(index))
	if next := c.opened(index + 1); next != nil {
		c.warm(next)
		c.warm(c.sealed.page(index + 1))
	}
}

// warm starts to fetch a page that will soon be needed. A recycled one was last used
// a whole history ago, and has left the caches.
func (c *pages) warm(p *page) {
	if p != nil {
		prefetch(unsafe.Pointer(p), min(unsafe.Sizeof(*p)+c.size, mostPrefetched))
	}
}

// replace touches the memory of neither the old page nor the new.
func (c *pages) replace(index int) *page {
	epoch := c.store.epoch
	r := c.editRoot()
	for index>>dirShift >= len(r.dirs) {
		r.dirs = append(r.dirs, c.blankDir)
	}
	if index >= len(c.open) {
		c.open = append(c.open, make([]*page, index+1-len(c.open))...)
	}
	d := r.dirs[index>>dirShift]
	if d.born != epoch {
		old := d
		d = replaceNode(&c.dirPool, old, old.born, epoch, 0)
		d.born, d.pages = epoch, old.pages
		r.dirs[index>>dirShift] = d
	}
	p := replaceNode(&c.pagePool, d.pages[index&(dirPages-1)], 0, epoch, index)
	d.pages[index&(dirPages-1)], c.open[index] = p, p
	return p
}

func (c *pages) editRoot() *root {
	if old, epoch := c.live, c.store.epoch; old.born != epoch {
		r := replaceNode(&c.rootPool, old, old.born, epoch, 0)
		*r = root{dirs: append(r.dirs[:0], old.dirs...), blank: old.blank, length: old.length, born: epoch, sum: old.sum}
		c.live, c.sealed = r, old
	}
	return c.live
}

func (c *pages) recycle(oldest uint64) {
	if c.store.commits%trimPeriod == 0 {
		trimNodes(&c.rootPool)
		trimNodes(&c.dirPool)
		trimNodes(&c.pagePool)
	}
	if len(c.rootPool.log)+len(c.rootPool.held) == 0 {
		return
	}
	recycleNodes(&c.rootPool, c.store, oldest)
	recycleNodes(&c.dirPool, c.store, oldest)
	recycleNodes(&c.pagePool, c.store, oldest)
}

func (c *pages) restore(sealed *root, epoch uint64) {
	for _, s := range swapsSince(&c.pagePool, c.store.epoch) {
		c.open[s.index] = nil
	}
	c.live = sealed
	undoSwaps(&c.rootPool, c.store, epoch)
	undoSwaps(&c.dirPool, c.store, epoch)
	undoSwaps(&c.pagePool, c.store, epoch)
}

// truncate drops the rows of a list from n on, if there are any.
func (c *pages) truncate(n int) {
	length := c.live.length
	if n >= length {
		return
	}
	for index := n >> pageShift; index<<pageShift < length; index++ {
		if kept := n - index<<pageShift; kept > 0 {
			c.copyRows(c.row(c.edit(index), kept), c.live.blank.rows(), PageRows-kept)
		} else {
			c.copy(c.overwrite(index), c.live.blank)
		}
	}
	c.editRoot().length = n
}
