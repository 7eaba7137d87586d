package arena

import (
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Rally is player 0's command to plant a flag, which red agents make for when
// they have no one to fight. Stick 0 drags the flag, planting it if need be, and
// holding Dismiss lifts it. The origin is the centre of the field.
var Rally = ticklite.DefineCommand[fixed.Vec]("rally")

// Dismiss is the button that lifts the flag.
const Dismiss = 1 << 0

const flagStep = 20 * fixed.One / Rate // metres a tick, at full stick

var (
	rallyFlag = attributes.DefineGlobal[flag]("flag")
	rallying  = ticklite.Define[rally]("rally")
)

type flag struct {
	Position fixed.Vec
	Planted  bool
}

// rally turns player 0's input into the flag.
type rally struct{ flag flag }

func (r *rally) Calculate(v *ticklite.View) {
	for sender, position := range Rally.All(v) {
		if sender.Player == 0 {
			r.flag = flag{position, true}
		}
	}
	held := v.Held(0)
	if stick := held.Sticks[0].ClampLen(fixed.One); stick != (fixed.Vec{}) {
		r.flag = flag{r.flag.Position.Add(stick.Scale(flagStep)), true}
	}
	if held.Buttons&Dismiss != 0 {
		r.flag.Planted = false
	}
	r.flag.Position = within(fieldCorner.Get(v), r.flag.Position)
}

func (r *rally) Apply(w *ticklite.Writer) {
	if rallyFlag.Get(w) != r.flag {
		rallyFlag.Set(w, r.flag)
	}
}
