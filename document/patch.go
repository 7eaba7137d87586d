package document

import (
	"fmt"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

const patchName = "document.patch"

var (
	orders = ticklite.DefineCommand[string](patchName)
	// Patches come last, so that nothing calculated from the old state undoes them.
	patchers = ticklite.Define[patcher](patchName, ticklite.In(ticklite.Resolve))
	patches  = state.NewDef("document", "patches", func(w *state.World) (any, error) {
		return nil, w.Install([]state.Definition{orders, patchers})
	})
)

// patcher applies the patches of each step. It keeps no reasons for those that it
// skips, whose wording would then be part of the hash.
type patcher struct {
	Players [ticklite.MaxPlayers / 8]uint8 // a bit each; Accept needs them first
	Skipped plain.List[sender]
}

type sender struct{ Player, Index int32 }

// Patches returns what a game that takes patches must list in sim.Config.Definitions.
func Patches() sim.Definition { return patches }

// Accept lets these players, and no others, give patches. Call it in Setup, and
// again in Apply to change who may. A patch can change anything.
func Accept(w *ticklite.Writer, players ...int) {
	var p patcher
	for _, player := range players {
		if player < 0 || player >= ticklite.MaxPlayers {
			panic(fmt.Errorf("document.Accept: there is no player %d: use 0 to %d", player, ticklite.MaxPlayers-1))
		}
		p.Players[player/8] |= 1 << (player % 8)
	}
	a := state.Reading(w)
	a.World.Part(patches) // panics with the remedy if it is not listed
	if k, in, ok := accepting(a); ok {
		copy(in.Fields, p.Players[:])
		k.Put(a, in)
		return
	}
	patchers.Add(w, p)
}

// Patch returns the order that applies a part of a document, to put in an Input. It
// touches only what is present, and null removes. An entity or ticklite under its id
// is edited, and one under a label such as "#door" is made.
//
// The patch is checked against r, and an error lists every problem; the name is for
// those messages. It is checked again in its step, and if it no longer fits, as when an
// entity has died, every peer skips all of it.
func Patch(r access.Reader, name string, data []byte) (ticklite.Order, error) {
	g := gameOf(r)
	if _, _, ok := accepting(g.Access); !ok {
		return ticklite.Order{}, fmt.Errorf("%s: this simulation takes no patches: list document.Patches() in Config.Definitions, and call document.Accept in Setup", name)
	}
	root, err := jsonfile.Parse(name, data)
	if err != nil {
		return ticklite.Order{}, err
	}
	compact := root.JSON()
	if len(compact) > MaxPatchBytes {
		return ticklite.Order{}, fmt.Errorf("%s: the patch has %d bytes, and the limit is %d: split it", name, len(compact), MaxPatchBytes)
	}
	if _, err := plan(g, root, false, nil, nil); err != nil {
		return ticklite.Order{}, err
	}
	return orders.Order(string(compact)), nil
}

// accepting returns the patcher, if there is one.
func accepting(a *state.Access) (_ state.Kind, _ state.Instance, ok bool) {
	for _, k := range a.World.Kinds() {
		if k.Name != patchName {
			continue
		}
		if ids := k.IDs(a); len(ids) > 0 {
			in, _ := k.Instance(a, ids[0])
			return k, in, true
		}
	}
	return state.Kind{}, state.Instance{}, false
}

// Skipped returns where the patches stood that the last step skipped. Patch, on a view
// of the tick before, will usually say why.
func Skipped(r access.Reader) (senders []ticklite.Sender) {
	for _, p := range patchers.All(r) {
		for i := range p.Skipped.Len() {
			s := p.Skipped.At(i)
			senders = append(senders, ticklite.Sender{Player: int(s.Player), Index: int(s.Index)})
		}
	}
	return senders
}

func (p *patcher) Apply(w *ticklite.Writer) {
	var skipped []sender
	for from, patch := range orders.All(w) {
		if p.Players[from.Player/8]>>(from.Player%8)&1 == 0 || !applies(w, patch) {
			skipped = append(skipped, sender{int32(from.Player), int32(from.Index)})
		}
	}
	p.Skipped = plain.ListOf(skipped...)
}

func applies(w *ticklite.Writer, patch string) bool {
	root, err := jsonfile.Parse("", []byte(patch))
	if err == nil {
		_, err = apply(w, root, false)
	}
	return err == nil
}
