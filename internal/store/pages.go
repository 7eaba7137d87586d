package store

import "unsafe"

const (
	pageShift = 6
	// PageRows is the number of rows that are copied and hashed together.
	PageRows = 1 << pageShift

	dirShift = 6
	dirPages = 1 << dirShift
)

// A column is a three-level tree. An edit copies its path: root, dir and page.
// A part that was never written is the column's shared blank dir or page.
//
// Nothing here is generic, since Go would compile it again for each row type in
// every package that imports the simulation.
type (
	// page is the head of a typed page, whose rows follow it.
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

type typedPage[A any] struct {
	page
	_ A
}

func (p *page) rows() unsafe.Pointer { return unsafe.Add(unsafe.Pointer(p), unsafe.Sizeof(*p)) }

// layout is what a column knows of its type of page.
type layout struct {
	allocate func() *page
	copy     func(to, from *page)
}

func layoutOf[A any]() layout {
	return layout{
		allocate: func() *page { return &new(typedPage[A]).page },
		copy:     func(to, from *page) { *(*A)(to.rows()) = *(*A)(from.rows()) },
	}
}

func (r *root) page(index int) *page {
	if d := uint(index) >> dirShift; d < uint(len(r.dirs)) {
		return r.dirs[d].pages[index&(dirPages-1)]
	}
	return r.blank
}

// changed calls visit with the index of each page that two roots do not share,
// until it returns false.
func (r *root) changed(other *root, visit func(index int) bool) bool {
	for d := range max(len(r.dirs), len(other.dirs)) {
		if d < min(len(r.dirs), len(other.dirs)) && r.dirs[d] == other.dirs[d] {
			continue
		}
		for index := d << dirShift; index < (d+1)<<dirShift; index++ {
			if r.page(index) != other.page(index) && !visit(index) {
				return false
			}
		}
	}
	return true
}

// pages is a column of any type.
type pages struct {
	live  *root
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

func (c *pages) init(s *Store, spec Spec, l layout, coding *coding) (err error) {
	*c = pages{live: &root{blank: l.allocate()}, store: s, about: spec, layout: l, coding: coding, blankDir: new(dir)}
	c.rootPool.allocate, c.dirPool.allocate, c.pagePool.allocate = func() *root { return new(root) }, func() *dir { return new(dir) }, l.allocate
	for i := range c.blankDir.pages {
		c.blankDir.pages[i] = c.live.blank
	}
	if coding != nil {
		c.blankHash = coding.hash(c.live.blank)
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

// edit returns a page that only the live state holds.
func (c *pages) edit(index int) unsafe.Pointer {
	p := c.live.page(index)
	if p.born != c.store.epoch {
		old := p
		p = c.replace(index)
		c.copy(p, old)
	}
	return p.rows()
}

// overwrite is edit for a caller that fills the whole page.
func (c *pages) overwrite(index int) *page {
	p := c.live.page(index)
	if p.born != c.store.epoch {
		p = c.replace(index)
	}
	return p
}

func (c *pages) replace(index int) *page {
	epoch := c.store.epoch
	r := c.editRoot()
	for index>>dirShift >= len(r.dirs) {
		r.dirs = append(r.dirs, c.blankDir)
	}
	d := r.dirs[index>>dirShift]
	if d.born != epoch {
		old := d
		d = c.dirPool.replace(old, old.born, epoch, 0)
		d.born, d.pages = epoch, old.pages
		r.dirs[index>>dirShift] = d
	}
	old := d.pages[index&(dirPages-1)]
	p := c.pagePool.replace(old, old.born, epoch, index)
	p.born = epoch
	d.pages[index&(dirPages-1)] = p
	return p
}

func (c *pages) editRoot() *root {
	if old, epoch := c.live, c.store.epoch; old.born != epoch {
		r := c.rootPool.replace(old, old.born, epoch, 0)
		*r = root{dirs: append(r.dirs[:0], old.dirs...), blank: old.blank, length: old.length, born: epoch, sum: old.sum}
		c.live = r
	}
	return c.live
}

// seal hashes the pages edited in this epoch, and returns the root and its hash.
func (c *pages) seal() (*root, uint64) {
	r := c.live
	if c.coding == nil {
		return r, 0
	}
	if r.born == c.store.epoch {
		for _, s := range c.pagePool.since(r.born) {
			s.copy.hash = c.term(s.copy, s.index)
			r.sum += s.copy.hash - s.old.hash
		}
	}
	return r, r.sum + mix(uint64(r.length))
}

// term makes a page of zero rows count the same as one never written.
func (c *pages) term(p *page, index int) uint64 {
	hash := c.coding.hash(p)
	if hash == c.blankHash {
		return 0
	}
	return mix(hash + mix(uint64(index)+1))
}

// mix is a bijection that spreads every bit, with mix(0) = 0.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func (c *pages) recycle(oldest uint64) {
	if len(c.rootPool.log) == 0 {
		return
	}
	c.rootPool.recycle(c.store, oldest)
	c.dirPool.recycle(c.store, oldest)
	c.pagePool.recycle(c.store, oldest)
}

func (c *pages) restore(sealed *root, epoch uint64) {
	c.live = sealed
	c.rootPool.undo(c.store, epoch)
	c.dirPool.undo(c.store, epoch)
	c.pagePool.undo(c.store, epoch)
}
