package store

const (
	pageShift = 6
	// PageRows is the number of rows that are copied and hashed together.
	PageRows = 1 << pageShift

	dirShift = 6
	dirPages = 1 << dirShift
)

// A column is a three-level tree. An edit copies its path: root, dir and page.
// A part that was never written is the column's shared blank dir or page.
type (
	page[A any] struct {
		born uint64
		hash uint64 // its term of the root's sum; 0 if it is blank
		rows A
	}
	dir[A any] struct {
		born  uint64
		pages [dirPages]*page[A]
	}
	root[A any] struct {
		dirs   []*dir[A]
		blank  *page[A]
		length int // of a List
		born   uint64
		sum    uint64
	}
)

func (r *root[A]) page(index int) *page[A] {
	if d := uint(index) >> dirShift; d < uint(len(r.dirs)) {
		return r.dirs[d].pages[index&(dirPages-1)]
	}
	return r.blank
}

// changed calls visit with the index of each page that two roots do not share,
// until it returns false.
func (r *root[A]) changed(other *root[A], visit func(index int) bool) bool {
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

// pages is a column whose pages each hold an A.
type pages[A any] struct {
	live  *root[A]
	store *Store
	index int
	about Spec

	coding    *coding[A] // nil if the column is derived
	blankHash uint64
	blankDir  *dir[A]

	rootPool pool[root[A]]
	dirPool  pool[dir[A]]
	pagePool pool[page[A]]
}

func (c *pages[A]) init(s *Store, spec Spec, coding *coding[A]) (err error) {
	*c = pages[A]{live: &root[A]{blank: new(page[A])}, store: s, about: spec, coding: coding, blankDir: new(dir[A])}
	for i := range c.blankDir.pages {
		c.blankDir.pages[i] = c.live.blank
	}
	if coding != nil {
		c.blankHash = coding.hash(&c.live.blank.rows)
	}
	c.index, err = s.add(c)
	return err
}

// in returns the root in a snapshot, or the live one for nil.
func (c *pages[A]) in(at *Snapshot) *root[A] {
	if at == nil {
		return c.live
	}
	return at.roots[c.index].(*root[A])
}

// edit returns a page that only the live state holds.
func (c *pages[A]) edit(index int) *A {
	p := c.live.page(index)
	if p.born != c.store.epoch {
		old := p
		p = c.replace(index)
		p.rows = old.rows
	}
	return &p.rows
}

// overwrite is edit for a caller that fills the whole page.
func (c *pages[A]) overwrite(index int) *A {
	p := c.live.page(index)
	if p.born != c.store.epoch {
		p = c.replace(index)
	}
	return &p.rows
}

func (c *pages[A]) replace(index int) *page[A] {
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

func (c *pages[A]) editRoot() *root[A] {
	if old, epoch := c.live, c.store.epoch; old.born != epoch {
		r := c.rootPool.replace(old, old.born, epoch, 0)
		*r = root[A]{dirs: append(r.dirs[:0], old.dirs...), blank: old.blank, length: old.length, born: epoch, sum: old.sum}
		c.live = r
	}
	return c.live
}

func (c *pages[A]) spec() Spec { return c.about }

func (c *pages[A]) seal() (any, uint64) {
	r := c.live
	if c.coding == nil {
		return r, 0
	}
	if r.born == c.store.epoch {
		for _, s := range c.pagePool.since(r.born) {
			s.copy.hash = c.term(&s.copy.rows, s.index)
			r.sum += s.copy.hash - s.old.hash
		}
	}
	return r, r.sum + mix(uint64(r.length))
}

// term makes a page of zero rows count the same as one never written.
func (c *pages[A]) term(rows *A, index int) uint64 {
	hash := c.coding.hash(rows)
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

func (c *pages[A]) recycle(oldest uint64) {
	if len(c.rootPool.log) == 0 {
		return
	}
	c.rootPool.recycle(c.store, oldest)
	c.dirPool.recycle(c.store, oldest)
	c.pagePool.recycle(c.store, oldest)
}

func (c *pages[A]) restore(sealed any, epoch uint64) {
	c.live = sealed.(*root[A])
	c.rootPool.undo(c.store, epoch)
	c.dirPool.undo(c.store, epoch)
	c.pagePool.undo(c.store, epoch)
}
