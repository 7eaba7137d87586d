// Package document turns entities into JSON and back, for editors, prefabs and tools.
//
// [Export] writes a world or some of its entities, and [Load] makes new entities from
// that. [Patch] turns a part of a document into an order, so that an edit is recorded,
// replayed and sent to peers like any other input. [Hash] tells whether an entity has
// changed, and [Schema] describes a game's documents to other programs.
//
// A document holds what a game defined, exactly. It is not a save: it has no past,
// contacts or outside systems, so a world loaded from one may go on differently.
package document

import (
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
)

// Limits on one document.
const (
	MaxBytes      = jsonfile.MaxBytes
	MaxPatchBytes = codec.MaxString // without comments and spaces
	// MaxDataBytes bounds the values that it stands for, since {} can be a large one.
	MaxDataBytes = 64 << 20
)

// format is the version that Export writes.
const format = 1

// label starts the key of an entity or ticklite that does not exist yet.
const label = "#"

// section is a key of an entity whose members are faces.
type section struct {
	key, noun string
	faces     []*state.Face
}

// game is a reader's state, and the definitions that a document may name.
type game struct {
	*state.Access
	space    physics.Space
	globals  section
	sections [3]section
	kinds    []state.Kind
	mentions mentions
	// now is what ticks count from, and new ticklites have the ids after lastTicklite.
	now          cadence.Tick
	lastTicklite uint64
}

// rebuilder is the world of package physics, where its methods are described.
type rebuilder interface {
	RestAngle(a *state.Access, joint entity.ID) fixed.Q32
	RestoreJoint(a *state.Access, id entity.ID, def physics.JointDef, rest fixed.Q32)
	Redefine(a *state.Access, id entity.ID, def physics.BodyDef)
}

func gameOf(r access.Reader) *game {
	a := state.Reading(r)
	g := &game{
		Access: a, space: peek.Space(a), globals: section{key: "globals", noun: "global"},
		sections: [...]section{{key: "attributes", noun: "attribute"}, {key: "tags", noun: "tag"}, {key: "links", noun: "link"}},
	}
	g.now, g.lastTicklite = a.Now()
	g.mentions = mentions{}
	for _, f := range a.World.Faces() {
		g.mentions.add(f.Schema, f.GoType)
		s := &g.sections[2]
		switch f.Sort {
		case state.SortGlobal:
			s = &g.globals
		case state.SortAttribute:
			s = &g.sections[0]
		case state.SortTag:
			s = &g.sections[1]
		}
		s.faces = append(s.faces, f)
	}
	g.kinds = slices.DeleteFunc(a.World.Kinds(), func(k state.Kind) bool {
		return k.Service || k.Name == patchName || strings.HasPrefix(k.Name, "harvester/") || strings.HasPrefix(k.Name, "job/")
	})
	for _, k := range g.kinds {
		g.mentions.add(k.Schema, k.GoType)
	}
	return g
}

func (g *game) physics() rebuilder { return g.World.Physics.(rebuilder) }
