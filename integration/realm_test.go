package integration_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func somewhere(r *fixed.Rand) fixed.Vec { return r.Direction().Scale(r.Between(0, fixed.Int(12))) }

func someShape(r *fixed.Rand) physics.ShapeDef {
	size := r.Between(fixed.Half, fixed.Int(2))
	return []physics.ShapeDef{
		physics.Circle(size),
		physics.Box(size, fixed.One),
		physics.Capsule(fixed.Vec{}, fixed.Vec{X: size}, fixed.Half),
		physics.Polygon(fixed.Vec{}, fixed.Vec{X: size}, fixed.Vec{Y: size}),
	}[r.IntN(4)]
}

// churn spawns, despawns, reshapes and moves bodies at random.
func churn(w *ticklite.Writer) {
	r, alive := w.Rand(), slices.Collect(w.Entities())
	if len(alive) < 25 {
		def := physics.BodyDef{Type: physics.BodyType(r.IntN(3)), Position: somewhere(r)}
		if def.Type != physics.Static {
			def.Velocity, def.Spin = somewhere(r), r.Q32()
		}
		physics.AddBody(w, w.Spawn(), def, someShape(r))
	}
	if len(alive) == 0 {
		return
	}
	switch id := alive[r.IntN(len(alive))]; r.IntN(6) {
	case 0:
		w.Despawn(id)
	case 1:
		physics.AddShape(w, id, someShape(r))
	case 2:
		physics.SetShape(w, id, 0, someShape(r))
	case 3:
		physics.RemoveShape(w, id, 1)
	case 4:
		physics.SetPosition(w, id, somewhere(r))
	}
}

// survey answers a fixed set of queries, and checks each against asking every
// body on its own.
func survey(t *testing.T, space physics.Space) (answers []string) {
	var ids []entity.ID
	for body := range space.Bodies() {
		ids, answers = append(ids, body.ID), append(answers, fmt.Sprint(body))
	}
	r := fixed.NewRand(7, 7, 7)
	for range 4 {
		from, to, radius, shape := somewhere(&r), somewhere(&r), fixed.Half*fixed.Q32(r.IntN(2)), someShape(&r)
		var cast, nearest physics.Hit
		var overlap []entity.ID
		for i := range ids {
			only := physics.Filter{Ignore: slices.Delete(slices.Clone(ids), i, i+1)}
			if hit, ok := space.Cast(from, to, radius, only); ok && (cast.Body == 0 || hit.Fraction < cast.Fraction) {
				cast = hit
			}
			if hit, ok := space.Nearest(to, fixed.Int(5), only); ok && (nearest.Body == 0 || hit.Distance < nearest.Distance) {
				nearest = hit
			}
			overlap = space.Overlap(overlap, shape, from, 0, only)
		}
		gotCast, _ := space.Cast(from, to, radius, everything)
		gotNearest, _ := space.Nearest(to, fixed.Int(5), everything)
		got := fmt.Sprint(gotCast, gotNearest, space.Overlap(nil, shape, from, 0, everything))
		if want := fmt.Sprint(cast, nearest, overlap); got != want {
			t.Errorf("the queries give %s\nbody by body gives %s", got, want)
		}
		answers = append(answers, got)
	}
	return answers
}

func TestARealmAnswersAsTheLiveWorldDid(t *testing.T) {
	for seed := range uint64(3) {
		var live [][]string
		s := rig.New(t, rig.Script{
			Calculate: func(v *ticklite.View) { live = append(live, survey(t, v.Physics())) },
			Apply:     churn,
		}.With(sim.Config{Seed: seed, History: 12}))
		for range 100 {
			rig.Steps(t, s, 1)
			for _, lag := range []int{1, 12} {
				realm, _ := s.Realm(lag)
				view, err := realm.Pin()
				if err != nil {
					t.Fatal(err)
				}
				if !slices.Equal(survey(t, view.Physics()), live[view.Tick()]) {
					t.Fatalf("seed %d: the realm at lag %d differs from the live world at tick %d", seed, lag, view.Tick())
				}
				view.Release()
			}
		}
	}
}
