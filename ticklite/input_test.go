package ticklite_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var march = ticklite.DefineCommand[plain.List[int32]]("march")

func TestOrdersArriveOnceAndHeldInputsHaveAPast(t *testing.T) {
	var log []string
	s := rig.New(t, rig.Script{Calculate: func(v *ticklite.View) {
		line := fmt.Sprint(v.Held(1).Buttons, ticklite.HeldAt(v, 1, v.Tick()).Buttons, ticklite.HeldAt(v, 1, v.Tick()-1).Buttons)
		for from, units := range march.All(v) {
			line += fmt.Sprintf(" %v:%d", from, units.Len())
		}
		for from := range march.At(v, v.Tick()) {
			line += fmt.Sprintf(" was %v", from)
		}
		log = append(log, line)
	}}.With(sim.Config{Definitions: []sim.Definition{march}, InputLookback: 1}))

	many, few := march.Order(plain.ListOf(make([]int32, 200)...)), march.Order(plain.ListOf[int32](1))
	rig.Steps(t, s, 1, ticklite.Input{}, ticklite.Input{Held: ticklite.Held{Buttons: 5}, Orders: []ticklite.Order{many, few}})
	rig.Steps(t, s, 3)
	if want := []string{"5 0 0 {1 0}:200 {1 1}:1", "0 5 0 was {1 0} was {1 1}", "0 0 5", "0 0 0"}; !slices.Equal(log, want) {
		t.Errorf("got %q\nwant %q", log, want)
	}
}

func TestAnIdlePlayerHashesAsOneWithNoInput(t *testing.T) {
	hash := func(inputs ...ticklite.Input) uint64 { return rig.Steps(t, rig.New(t, sim.Config{}), 1, inputs...)[0] }
	if hash() != hash(ticklite.Input{}) || hash() == hash(ticklite.Input{Held: ticklite.Held{Buttons: 1}}) {
		t.Error("the hash does not follow what is held")
	}
}

func TestBadInputsChangeNothing(t *testing.T) {
	follow := ticklite.DefineCommand[entity.ID]("follow")
	config := sim.Config{Definitions: []sim.Definition{march, follow}}
	s, good := rig.New(t, config), march.Order(plain.ListOf[int32](1))
	orders := func(o ...ticklite.Order) ticklite.Input { return ticklite.Input{Orders: o} }
	refused := func(input ticklite.Input, phrases ...string) {
		t.Helper()
		rig.Mentions(t, s.CheckInput(input), phrases...)
		rig.Mentions(t, s.Step(input), append(phrases, "player 0")...)
	}
	if err := s.CheckInput(orders(good)); err != nil {
		t.Error(err)
	}
	refused(ticklite.Input{Absent: true, Held: ticklite.Held{Buttons: 1}}, "Absent")
	refused(ticklite.Input{Absent: true, Orders: []ticklite.Order{good}}, "Absent")
	refused(orders(good, ticklite.Order{Command: "fly"}), `"fly"`, "Config.Definitions")
	refused(orders(ticklite.Order{Command: "march", Data: good.Data[:len(good.Data)-1]}), "order 0", "Command.Order")
	refused(orders(ticklite.Order{Command: "march", Data: append(slices.Clone(good.Data), 0)}), "longer")
	refused(orders(follow.Order(1<<31)), "only a request batch")
	refused(orders(make([]ticklite.Order, ticklite.MaxOrders+1)...), "limit is 65536")
	rig.Mentions(t, s.Step(make([]ticklite.Input, ticklite.MaxPlayers+1)...), "limit is 256")
	if rig.Steps(t, s, 1)[0] != rig.Steps(t, rig.New(t, config), 1)[0] {
		t.Error("a refused input left a trace")
	}
}

type purchase struct{ Count int32 }

func (p purchase) Check() error {
	if 12/p.Count < 0 {
		return errors.New("the count is negative")
	}
	return nil
}

type boost struct{ Number string }

func (b *boost) Check(at ticklite.Site) error {
	if at.Owned || !at.HasNumber(b.Number) {
		return errors.New("no such number")
	}
	return nil
}

func TestAnOrderMustPassItsCheck(t *testing.T) {
	buy, raise := ticklite.DefineCommand[purchase]("buy"), ticklite.DefineCommand[boost]("raise")
	config := sim.Config{Definitions: []sim.Definition{buy, raise, attributes.Define[fixed.Q32]("speed")}}
	s, good := rig.New(t, config), ticklite.Input{Orders: []ticklite.Order{buy.Order(purchase{2}), raise.Order(boost{"speed"})}}
	for phrase, order := range map[string]ticklite.Order{
		`order 1 is not a valid "buy": the count is negative`:                       buy.Order(purchase{-1}),
		"its Check panicked: runtime error: integer divide by zero (input_test.go:": buy.Order(purchase{0}),
		`"raise": no such number`: raise.Order(boost{"sped"}),
	} {
		input := ticklite.Input{Orders: []ticklite.Order{good.Orders[0], order}}
		rig.Mentions(t, s.CheckInput(input), phrase)
		rig.Mentions(t, s.Step(input), phrase, "player 0")
		rig.Mentions(t, s.Begin(input), phrase)
	}
	if err := s.CheckInput(good); err != nil {
		t.Error(err)
	}
	if rig.Steps(t, s, 1, good)[0] != rig.Steps(t, rig.New(t, config), 1, good)[0] {
		t.Error("a refused order left a trace")
	}
}
