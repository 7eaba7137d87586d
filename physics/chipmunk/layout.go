package chipmunk

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/jakecoffman/cp/v2"
)

// Each of these types repeats the leading fields of one of cp's, to reach those
// that it does not export. checkLayouts must pass before any is used.
type (
	bodyFields struct {
		_              any
		_              int
		_              cp.BodyVelocityFunc
		_              cp.BodyPositionFunc
		_              float64
		invMass        float64 `cp:"m_inv"`
		_              float64
		invInertia     float64 `cp:"i_inv"`
		_              cp.Vector
		center         cp.Vector `cp:"p"`
		velocity       cp.Vector `cp:"v"`
		_              cp.Vector
		_              float64
		spin           float64 `cp:"w"`
		_              float64
		transform      cp.Transform `cp:"transform"`
		pushOut        cp.Vector    `cp:"v_bias"`
		pushOutTurning float64      `cp:"w_bias"`
	}
	contactFields struct {
		armA           cp.Vector `cp:"r1"`
		armB           cp.Vector `cp:"r2"`
		_, _, _        float64
		normalImpulse  float64 `cp:"jnAcc"`
		tangentImpulse float64 `cp:"jtAcc"`
		_, _           float64
		hash           cp.HashValue `cp:"hash"`
	}
	collisionFields struct {
		a        *cp.Shape    `cp:"a"`
		b        *cp.Shape    `cp:"b"`
		cachedID uint32       `cp:"collisionId"`
		normal   cp.Vector    `cp:"n"`
		count    int          `cp:"count"`
		contacts []cp.Contact `cp:"arr"`
	}
	arbiterFields struct {
		restitution float64 `cp:"e"`
		friction    float64 `cp:"u"`
		_           cp.Vector
		_           any
		_, _        *cp.Shape
		bodyA       *cp.Body `cp:"body_a"`
		bodyB       *cp.Body `cp:"body_b"`
		_, _        cp.ArbiterThread
		count       int          `cp:"count"`
		contacts    []cp.Contact `cp:"contacts"`
		normal      cp.Vector    `cp:"n"`
	}
	circleFields struct {
		_      *cp.Shape
		center cp.Vector `cp:"c"`
		_      cp.Vector
		radius float64 `cp:"r"`
	}
	polygonFields struct {
		_     *cp.Shape
		_     float64
		count int `cp:"count"`
		// planes holds count planes in the world, and then the same in the body.
		planes []cp.SplittingPlane `cp:"planes"`
	}
	planeFields struct {
		corner cp.Vector `cp:"v0"`
		normal cp.Vector `cp:"n"` // of the edge that ends at corner
	}
	constraintFields struct {
		_         cp.Constrainer
		_         *cp.Space
		a         *cp.Body `cp:"a"`
		b         *cp.Body `cp:"b"`
		_, _      *cp.Constraint
		maxForce  float64 `cp:"maxForce"`
		errorBias float64 `cp:"errorBias"`
		maxBias   float64 `cp:"maxBias"`
	}
	pinFields struct {
		_       *cp.Constraint
		_, _    cp.Vector
		_       float64
		_, _, _ cp.Vector
		_       float64
		impulse float64 `cp:"jnAcc"`
		bias    float64 `cp:"bias"`
	}
	pivotFields struct {
		_          *cp.Constraint
		_, _, _, _ cp.Vector
		mass       cp.Mat2x2 `cp:"k"`
		impulse    cp.Vector `cp:"jAcc"`
		bias       cp.Vector `cp:"bias"`
	}
	grooveFields struct {
		_             *cp.Constraint
		_, _, _, _, _ cp.Vector
		_             float64
		armA          cp.Vector `cp:"r1"`
		armB          cp.Vector `cp:"r2"`
		mass          cp.Mat2x2 `cp:"k"`
		impulse       cp.Vector `cp:"jAcc"`
	}
	gearFields struct {
		_            *cp.Constraint
		phase        float64 `cp:"phase"`
		ratio        float64 `cp:"ratio"`
		inverseRatio float64 `cp:"ratio_inv"`
		_, _         float64
		impulse      float64 `cp:"jAcc"`
	}
	matrixFields struct {
		xx float64 `cp:"a"`
		xy float64 `cp:"b"`
		yx float64 `cp:"c"`
		yy float64 `cp:"d"`
	}
)

func bodyOf(b *cp.Body) *bodyFields                    { return (*bodyFields)(unsafe.Pointer(b)) }
func contactOf(c *cp.Contact) *contactFields           { return (*contactFields)(unsafe.Pointer(c)) }
func arbiterOf(a *cp.Arbiter) *arbiterFields           { return (*arbiterFields)(unsafe.Pointer(a)) }
func circleOf(c *cp.Circle) *circleFields              { return (*circleFields)(unsafe.Pointer(c)) }
func polygonOf(p *cp.PolyShape) *polygonFields         { return (*polygonFields)(unsafe.Pointer(p)) }
func planeOf(p *cp.SplittingPlane) *planeFields        { return (*planeFields)(unsafe.Pointer(p)) }
func collisionOf(c *cp.CollisionInfo) *collisionFields { return (*collisionFields)(unsafe.Pointer(c)) }
func constraintOf(c *cp.Constraint) *constraintFields  { return (*constraintFields)(unsafe.Pointer(c)) }
func pinOf(j *cp.PinJoint) *pinFields                  { return (*pinFields)(unsafe.Pointer(j)) }
func pivotOf(j *cp.PivotJoint) *pivotFields            { return (*pivotFields)(unsafe.Pointer(j)) }
func grooveOf(j *cp.GrooveJoint) *grooveFields         { return (*grooveFields)(unsafe.Pointer(j)) }
func gearOf(j *cp.GearJoint) *gearFields               { return (*gearFields)(unsafe.Pointer(j)) }
func matrixOf(m *cp.Mat2x2) *matrixFields              { return (*matrixFields)(unsafe.Pointer(m)) }

func checkLayouts() error {
	return errors.Join(
		checkLayout[bodyFields, cp.Body](),
		checkLayout[contactFields, cp.Contact](),
		checkLayout[collisionFields, cp.CollisionInfo](),
		checkLayout[arbiterFields, cp.Arbiter](),
		checkLayout[circleFields, cp.Circle](),
		checkLayout[polygonFields, cp.PolyShape](),
		checkLayout[planeFields, cp.SplittingPlane](),
		checkLayout[constraintFields, cp.Constraint](),
		checkLayout[pinFields, cp.PinJoint](),
		checkLayout[pivotFields, cp.PivotJoint](),
		checkLayout[grooveFields, cp.GrooveJoint](),
		checkLayout[gearFields, cp.GearJoint](),
		checkLayout[matrixFields, cp.Mat2x2](),
	)
}

func checkLayout[Ours, Theirs any]() error {
	ours, theirs := reflect.TypeFor[Ours](), reflect.TypeFor[Theirs]()
	for i := range ours.NumField() {
		want := ours.Field(i)
		if i < theirs.NumField() {
			got := theirs.Field(i)
			if got.Type == want.Type && got.Offset == want.Offset && (want.Name == "_" || got.Name == want.Tag.Get("cp")) {
				continue
			}
		}
		return fmt.Errorf("field %d of %v is not what the chipmunk solver expects: require github.com/jakecoffman/cp/v2 v2.4.0", i, theirs)
	}
	return nil
}
