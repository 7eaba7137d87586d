package main

import (
	"fmt"
	"slices"
	"strings"
)

// node is a 256-bit value, or a store.
type node struct {
	// text has {0} for an argument in a register, {m0} for one that may be in memory,
	// {x0} for the lower half of one, and {d} or {xd} for the result.
	text  string
	args  []*node
	store bool
	// home is where the value is in memory, if it is.
	home string
	// even and odd, if set, have this value's even and odd lanes in their even ones.
	even, odd *node
	// uses has the steps that have yet to read it.
	uses []int
}

// program is straight-line code.
type program struct {
	nodes []*node
	known map[string]*node
	pool  *constants
	slots int
}

// slot returns new room on the stack, to which DX points.
func (p *program) slot() string {
	p.slots++
	return fmt.Sprintf("%d(DX)", 32*p.slots-32)
}

func (p *program) emit(text string, args ...*node) *node {
	key := text
	for _, arg := range args {
		key += fmt.Sprintf(" %p", arg)
	}
	if p.known[key] == nil {
		p.known[key] = &node{text: text, args: args, store: !strings.Contains(text, "d}")}
		p.nodes = append(p.nodes, p.known[key])
	}
	return p.known[key]
}

// op returns a op b.
func (p *program) op(name string, a, b *node) *node { return p.emit(name+" {m1}, {0}, {d}", a, b) }

// either is op where the order does not matter, so that either may stay in memory.
func (p *program) either(name string, a, b *node) *node {
	if a.home != "" {
		a, b = b, a
	}
	return p.op(name, a, b)
}

func (p *program) shift(name string, a *node, by int64) *node {
	return p.emit(fmt.Sprintf("%s $%d, {0}, {d}", name, by), a)
}

func (p *program) memory(home string) *node {
	if p.known[home] == nil {
		p.known[home] = &node{home: home}
	}
	return p.known[home]
}

func (p *program) quads(n uint64) *node { return p.memory(p.pool.address(n)) }

func (p *program) words(n int64) *node {
	v := p.quads(uint64(uint32(n)) * (1<<32 + 1))
	v.odd = v
	return v
}

// assemble drops what no store needs, and gives out the registers.
func (p *program) assemble() string {
	var live []*node
	for step, n := range slices.Backward(p.nodes) {
		if n.store || len(n.uses) > 0 {
			live = append(live, n)
			for _, arg := range n.args {
				arg.uses = slices.Insert(arg.uses, 0, step)
			}
		}
	}
	a := allocator{program: p}
	for _, n := range slices.Backward(live) {
		a.place(n)
	}
	return a.text.String()
}

type allocator struct {
	*program
	held [16]*node
	text strings.Builder
}

func (a *allocator) place(n *node) {
	text := n.text
	for i, arg := range n.args {
		inMemory := fmt.Sprintf("{m%d}", i)
		r := slices.Index(a.held[:], arg)
		if r < 0 && strings.Contains(text, inMemory) {
			text = strings.ReplaceAll(text, inMemory, arg.home)
			continue
		}
		if r < 0 {
			r = a.take(arg, n.args)
			fmt.Fprintf(&a.text, "\tVMOVDQU %s, Y%d\n", arg.home, r)
		}
		y := fmt.Sprint("Y", r)
		text = strings.NewReplacer(inMemory, y, fmt.Sprintf("{%d}", i), y, fmt.Sprintf("{x%d}", i), fmt.Sprint("X", r)).Replace(text)
	}
	for _, arg := range n.args {
		arg.uses = arg.uses[1:]
	}
	if !n.store {
		r := a.take(n, nil)
		text = strings.NewReplacer("{d}", fmt.Sprint("Y", r), "{xd}", fmt.Sprint("X", r)).Replace(text)
	}
	a.text.WriteString("\t" + strings.ReplaceAll(text, "; ", "\n\t") + "\n")
}

// take gives n a free register, or else the one that is needed last.
func (a *allocator) take(n *node, keep []*node) int {
	best := -1
	for r, held := range a.held {
		if held == nil || len(held.uses) == 0 {
			a.held[r] = n
			return r
		}
		if !slices.Contains(keep, held) && (best < 0 || held.uses[0] > a.held[best].uses[0]) {
			best = r
		}
	}
	if old := a.held[best]; old.home == "" {
		old.home = a.slot()
		fmt.Fprintf(&a.text, "\tVMOVDQU Y%d, %s\n", best, old.home)
	}
	a.held[best] = n
	return best
}

// constants are vectors of four equal quadwords.
type constants []uint64

func (c *constants) address(n uint64) string {
	if !slices.Contains(*c, n) {
		*c = append(*c, n)
	}
	return fmt.Sprintf("pool<>+%d(SB)", 32*slices.Index(*c, n))
}

func (c *constants) String() string {
	var text strings.Builder
	text.WriteString("\n")
	for i := range 4 * len(*c) {
		fmt.Fprintf(&text, "DATA pool<>+%d(SB)/8, $%#x\n", 8*i, (*c)[i/4])
	}
	fmt.Fprintf(&text, "GLOBL pool<>(SB), RODATA|NOPTR, $%d\n", 32*len(*c))
	return text.String()
}
