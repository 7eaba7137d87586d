package document

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Load makes a new entity for each of a document's, and returns them by key. Mentions
// of those keys become the new ids, and other ids stay as they are. It also sets the
// document's globals, and starts its ticklites.
//
// The name is for messages. An error lists every problem, and nothing has changed.
// Every peer must load the same bytes: to load what only one has, use Patch.
func Load(w *ticklite.Writer, name string, data []byte) (map[string]entity.ID, error) {
	root, err := jsonfile.Parse(name, data)
	if err != nil {
		return nil, err
	}
	return apply(w, root, true)
}
