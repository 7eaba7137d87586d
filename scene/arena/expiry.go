package arena

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/integration/statetree"
	"github.com/shadowtick/shadowtick/ticklite"
)

var expiring = ticklite.Define[expiry]("expiry", ticklite.Once())

// expiry is a timer that despawns its owner. It costs nothing while it waits.
type expiry struct{}

func (*expiry) Calculate(*ticklite.View) {}

func (*expiry) Apply(w *ticklite.Writer) { w.Despawn(w.Owner()) }

// spawnFor makes an entity that lasts a number of ticks.
func spawnFor(w statetree.Writer, ticks int) entity.ID {
	id := w.Spawn()
	expiring.Add(w, expiry{}, ticklite.Owner(id), ticklite.Offset(ticks-1))
	return id
}
