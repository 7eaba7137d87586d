package sums // want package:"digest"

import (
	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
)

type (
	metres = fixed.Q32
	burn   struct {
		Damage fixed.Q32
		Turns  int
	}
)

const (
	five            = 5
	whole           = 5 * fixed.One
	steps           = fixed.Q32(5)
	wrong fixed.Q32 = 5 // want `a bare 5`
)

var health = attributes.Define[fixed.Q32]("health")

func use(...fixed.Q32) {}

func products(x, y fixed.Q32, m metres, small fixed.Q16, n int) {
	use(x * y)                  // want `\* between two fixed-point values .* write x.Mul\(y\)`
	use(x / y)                  // want `/ between .* write x.Div\(y\)`
	x *= y                      // want `write x = x.Mul\(y\)`
	x /= y                      // want `write x = x.Div\(y\)`
	use(m * m)                  // want `Mul`
	use(x * fixed.Half)         // want `Mul`
	use(x * fixed.Int(n))       // want `Mul`
	use(x * fixed.Q32(y))       // want `Mul`
	use(fixed.One / fixed.Half) // want `Div`
	use(1 / x)                  // want `fixed.Int\(n\).Div\(y\)`
	use(fixed.Q32(n) / x)       // want `fixed.Int\(n\).Div\(y\)`
	_ = small * small           // want `Mul`
	_ = float64(x / y)          // want `Div`
	_ = int(x * y)              // want `Mul`
	changed := fixed.Q32(n)
	changed = y
	use(x * changed) // want `Mul`

	use(x*2, 2*x, x/2, x*-(five+1), x.Mul(y), x%y, x+y, x<<2, x&0xffff, x*(1<<n))
	use(x*fixed.Q32(n), x/fixed.Q32(n), fixed.Q32(n)*fixed.One, x/(2*fixed.Q32(n)), fixed.One*3/2)
	x *= 2
	x /= fixed.Q32(n)
	x >>= 1
	parts := fixed.Q32(n)
	use(x / parts)
	_ = int(x/y) * n
}

func constants(w access.Writer, id entity.ID, x fixed.Q32, small fixed.Q16) fixed.Q32 {
	_ = burn{Damage: 5, Turns: 5}    // want `a bare 5 counts steps of 2\^-32: write fixed.Int\(5\) or 5\*fixed.One, or fixed.Q32\(5\)`
	_ = x > 10                       // want `a bare 10`
	_ = fixed.Vec{X: 1}              // want `a bare 1`
	_ = []fixed.Q32{3: -2}           // want `a bare -2`
	attributes.Add(w, health, id, 5) // want `a bare 5`
	health.Set(w, id, five)          // want `a bare five`
	use(x + 1)                       // want `a bare 1`
	use(x.Mul(2))                    // want `a bare 2`
	use(x % 2)                       // want `a bare 2`
	use(fixed.One + 1)               // want `a bare 1`
	use(max(x, 1))                   // want `a bare 1`
	use(max(1, 2))                   // want `a bare max\(1, 2\)`
	use(five + 1)                    // want `\(five \+ 1\)\*fixed.One`
	x -= 1.0                         // want `a bare 1.0`
	x++                              // want `a bare 1`
	_ = small < 3                    // want `2\^-16: write 3\*fixed.One16`
	switch x {
	case 7: // want `a bare 7`
	}

	use(0, five-5, fixed.Int(5), fixed.Ratio(1, 2), whole, -steps, fixed.Q32(5), fixed.Q32((1 << 20)), metres(3), x.Portion(1, 3))
	_ = x > 0 && x.Int() > 10 && fixed.V(1, 2).X < whole

	return 5 // want `a bare 5`
}
