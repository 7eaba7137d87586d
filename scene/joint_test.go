package scene_test

import (
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/scene"
)

func TestJointsReadAsWritten(t *testing.T) {
	level, err := scene.Parse("joints.json", []byte(`{
		"bodies": [{"name": "a"}, {"name": "b", "position": [2, 0]}],
		"joints": [
			{"kind": "revolute", "a": "a", "b": "b", "anchor_a": [1, 0], "anchor_b": [-1, 0], "limit": [-1, 2], "motor_speed": 3, "max_torque": 4, "collide": true},
			{"kind": "spring", "b": "b", "length": 5, "hertz": 6, "damping_ratio": 0.5},
			{"kind": "prismatic", "b": "a", "axis": [0, 1]}
		]}`), nil)
	if err != nil {
		t.Fatal(err)
	}
	const a, b, one = entity.ID(1), entity.ID(1<<32 | 1), fixed.One
	space := rig.Pin(t, rig.New(t, level.Config())).Physics()
	for i, want := range []physics.JointDef{
		{
			Kind: physics.RevoluteJoint, A: a, B: b, AnchorA: fixed.V(1, 0), AnchorB: fixed.V(-1, 0),
			Limited: true, Lower: -one, Upper: 2 * one, MotorSpeed: 3 * one, MaxTorque: 4 * one, Collide: true,
		},
		{Kind: physics.SpringJoint, B: b, Length: 5 * one, Hertz: 6 * one, DampingRatio: fixed.Half},
		{Kind: physics.PrismaticJoint, B: a, Axis: fixed.V(0, 1)},
	} {
		if got, _ := space.Joint(entity.ID(2+i)<<32 | 1); got.Def != want {
			t.Errorf("joint %d is %+v, want %+v", i, got, want)
		}
	}
}
