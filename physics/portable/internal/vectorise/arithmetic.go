package main

import (
	"cmp"
	"go/token"
)

// long is eight int64s, shifted right. Only narrowing can follow a shift.
type long struct {
	even, odd *node
	shift     int64
}

func (p *program) halves(v *node) (even, odd *node) {
	if v.odd == nil {
		v.odd = p.shift("VPSHUFD", v, 0xf5)
	}
	return cmp.Or(v.even, v), v.odd
}

func (p *program) mul(a, b *node) long {
	evenA, oddA := p.halves(a)
	evenB, oddB := p.halves(b)
	return long{even: p.either("VPMULDQ", evenA, evenB), odd: p.either("VPMULDQ", oddA, oddB)}
}

func (p *program) narrow(v long) *node {
	even := p.shift("VPSRLQ", v.even, v.shift)
	n := p.op("VPBLENDD $0xaa,", even, p.shift("VPSLLQ", v.odd, 32-v.shift))
	n.even, n.odd = even, p.shift("VPSRLQ", v.odd, v.shift)
	return n
}

func (p *program) both(name string, a, b long) long {
	if a.shift != 0 || b.shift != 0 {
		panic("an int64 is used after a shift")
	}
	return long{even: p.op(name, a.even, b.even), odd: p.op(name, a.odd, b.odd)}
}

func (p *program) pick(mask, yes, no *node) *node {
	return p.emit("VPBLENDVB {2}, {m1}, {0}, {d}", no, yes, mask)
}

func (p *program) not(mask *node) *node { return p.op("VPXOR", mask, p.words(-1)) }

func (p *program) least(a, b any) any {
	x, ok := a.(long)
	if !ok {
		return p.either("VPMINSD", a.(*node), b.(*node))
	}
	y := b.(long)
	above := p.both("VPCMPGTQ", x, y)
	return long{even: p.pick(above.even, y.even, x.even), odd: p.pick(above.odd, y.odd, x.odd)}
}

func (p *program) binary(op token.Token, left, right any) any {
	if left == (laneIndex{}) && op == token.AND && right == p.words(7) {
		return left
	}
	if a, ok := left.(long); ok {
		return p.both(named(map[token.Token]string{token.ADD: "VPADDQ", token.SUB: "VPSUBQ"}, op), a, right.(long))
	}
	a, b := left.(*node), right.(*node)
	switch op {
	case token.SUB:
		return p.op("VPSUBD", a, b)
	case token.SHL:
		return p.op("VPSLLVD", a, b)
	case token.SHR:
		return p.op("VPSRAVD", a, b)
	case token.GTR:
		return p.op("VPCMPGTD", a, b)
	case token.LSS:
		return p.op("VPCMPGTD", b, a)
	case token.LEQ:
		return p.not(p.op("VPCMPGTD", a, b))
	case token.NEQ:
		return p.not(p.either("VPCMPEQD", a, b))
	}
	return p.either(named(map[token.Token]string{
		token.ADD: "VPADDD", token.EQL: "VPCMPEQD", token.XOR: "VPXOR",
		token.AND: "VPAND", token.LAND: "VPAND", token.OR: "VPOR", token.LOR: "VPOR",
	}, op), a, b)
}

func named(names map[token.Token]string, op token.Token) string {
	if names[op] == "" {
		panic("no instruction for " + op.String())
	}
	return names[op]
}

// estimate rounds a function of two int32s, computed in doubles, to the nearest.
func (p *program) estimate(a, b *node, f func(a, b *node) *node) *node {
	half := func(a, b *node) *node {
		return p.emit("VCVTPD2DQY {0}, {xd}", f(p.emit("VCVTDQ2PD {x0}, {d}", a), p.emit("VCVTDQ2PD {x0}, {d}", b)))
	}
	const upper = "VEXTRACTI128 $1, {0}, {xd}"
	return p.emit("VINSERTI128 $1, {x1}, {0}, {d}", half(a, b), half(p.emit(upper, a), p.emit(upper, b)))
}

// floor makes an estimate exact. It is one too many where it gives more than it should.
func (p *program) floor(estimate *node, gives, should long) *node {
	over := p.both("VPCMPGTQ", gives, should)
	return p.op("VPADDD", estimate, p.op("VPBLENDD $0xaa,", over.even, over.odd))
}

func (p *program) ratio(n, d *node) *node {
	const twoToThe30 = (1023 + 30) << 52
	q := p.estimate(n, d, func(n, d *node) *node { return p.op("VDIVPD", p.op("VMULPD", n, p.quads(twoToThe30)), d) })
	return p.floor(q, p.mul(q, d), p.mul(n, p.words(1<<30)))
}

func (p *program) hypot(x, y *node) *node {
	r := p.estimate(x, y, func(x, y *node) *node {
		return p.emit("VSQRTPD {0}, {d}", p.op("VADDPD", p.op("VMULPD", x, x), p.op("VMULPD", y, y)))
	})
	return p.floor(r, p.mul(r, r), p.both("VPADDQ", p.mul(x, x), p.mul(y, y)))
}

// bitLen reads a float's exponent. Clearing the bit below the highest stops it rounding up.
func (p *program) bitLen(n *node) *node {
	float := p.emit("VCVTDQ2PS {0}, {d}", p.op("VPANDN", p.shift("VPSRLD", n, 1), n))
	return p.op("VPMAXSD", p.op("VPSUBD", p.shift("VPSRLD", float, 23), p.words(126)), p.words(0))
}

// transpose turns each half of four vectors about its diagonal.
func (p *program) transpose(v [4]*node) [4]*node {
	a, b := p.op("VPUNPCKLDQ", v[0], v[1]), p.op("VPUNPCKLDQ", v[2], v[3])
	c, d := p.op("VPUNPCKHDQ", v[0], v[1]), p.op("VPUNPCKHDQ", v[2], v[3])
	return [4]*node{p.op("VPUNPCKLQDQ", a, b), p.op("VPUNPCKHQDQ", a, b), p.op("VPUNPCKLQDQ", c, d), p.op("VPUNPCKHQDQ", c, d)}
}
