package rules // want package:"digest"

import (
	"cmp"
	"context"
	secure "crypto/rand"
	"errors"
	"fmt"
	"hash/maphash"
	"maps"
	"math"
	"math/bits"
	old "math/rand"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/ticklite"
)

func use(...any) {}

type seconds float32

func floats(v *ticklite.View, x fixed.Q32, s seconds) {
	use(int(float64(v.Rate()) * 1.5)) // want `^a float may differ between CPUs: use fixed.Q32.* \(in floats\)$`
	use(s + s)                        // want `a float`
	use(math.Sqrt)                    // want `math.Sqrt may differ`
	use(x.Float64())                  // want `a float`
	use(fixed.FromFloat64(1.5))       // want `fixed.FromFloat64 may differ`
	use(complex(1, 2))                // want `a float`

	const scale, typed = 2.5, float64(4)
	use(int(scale*2), int(typed), fixed.Int(1e3), math.MaxInt32, x.Sqrt(), fixed.MustParse("1.5"))
}

func order(_ *ticklite.View, m map[int]int, shared *sync.Map) {
	for k := range m { // want `a range over a map .* slices.Sorted\(maps.Keys\(m\)\)`
		use(k)
	}
	for _, value := range m { // want `a range over a map`
		use(value)
	}
	use(slices.Collect(maps.Keys(m)))                 // want `maps.Keys goes in`
	use(maps.Values(m))                               // want `maps.Values goes in`
	use(maps.All(m))                                  // want `maps.All goes in`
	use(slices.SortedFunc(maps.Keys(m), cmp.Compare)) // want `maps.Keys goes in`
	use(reflect.ValueOf(m).MapRange())                // want `reflect.Value.MapRange goes in`
	shared.Range(nil)                                 // want `sync.Map.Range goes in`

	keys := slices.Values(slices.Sorted(maps.Keys(m)))
	use(keys)
	for range m {
		use(m[1], len(m), maps.Clone(m))
	}
	for _, k := range slices.Sorted(maps.Keys(m)) {
		use(k, slices.Sorted(maps.Values(m)))
	}
}

func generic[M ~map[int]int, S ~[]int](_ *ticklite.View, m M, s S) {
	for k := range m { // want `a range over a map`
		use(k)
	}
	for i := range s {
		use(i)
	}
}

func clocks(_ *ticklite.Writer, then time.Time) {
	use(time.Now())                  // want `time.Now depends on the clock: count ticks with v.Tick\(\)`
	use(time.Since(then))            // want `time.Since`
	use(time.Until(then))            // want `time.Until`
	time.Sleep(1)                    // want `time.Sleep`
	use(time.After(1))               // want `time.After`
	use(time.NewTimer(1))            // want `time.NewTimer`
	use(context.WithTimeout(nil, 1)) // want `context.WithTimeout`

	use(time.Second.Milliseconds(), then.After(time.Unix(0, 0)))
}

func random(v *ticklite.View) {
	use(old.Intn(6))        // want `rand.Intn differs in each run: draw from v.Rand\(\)`
	use(rand.N(6))          // want `rand.N differs`
	rand.Shuffle(0, nil)    // want `rand.Shuffle differs`
	use(secure.Text())      // want `rand.Text differs`
	use(secure.Reader)      // want `rand.Reader differs`
	use(maphash.MakeSeed()) // want `maphash.MakeSeed differs`

	use(v.Rand().IntN(6), rand.New(rand.NewPCG(v.Rand().Uint64(), 0)).IntN(6), rand.New(v.Rand()).Perm(3))
}

func timing(_ *ticklite.View, done chan int, group *sync.WaitGroup) {
	go use()      // want `a go statement depends on timing: .*harvester.DefineJob`
	group.Go(nil) // want `sync.WaitGroup.Go depends on timing`
	select {      // want `a select statement`
	case <-done:
	default:
	}
}

func quiet(v *ticklite.View, list []int) {
	slices.Sort(list)
	err := errors.New(fmt.Sprintf("%d %v", bits.Len(3), strconv.Itoa(4)))
	use(err.Error(), v.Physics(), v.Entities(), fixed.V(3, 4).Unit())
}

// Nothing in a step calls this.
func draw(m map[int]float64) {
	for k := range m {
		go use(m[k]*2, time.Now(), rand.N(6))
	}
}
