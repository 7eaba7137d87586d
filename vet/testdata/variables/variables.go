package variables // want package:"digest"

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

func use(...any) {}

type tally struct{ n int }

func (t *tally) add()     { bump(&t.n) }
func (t *tally) get() int { return t.n }
func (t tally) plus() int { t.n++; return t.n }
func bump(n *int)         { *n++ }

var (
	count   int
	wide    int64
	grid    [4][4]int
	list    []int
	set     map[int]bool
	score   tally
	tallies []*tally
	hits    atomic.Int32
	stream  fixed.Rand
	dice    = rand.New(rand.NewPCG(1, 2))
	events  chan int
)

func writes(*ticklite.Writer) {
	count = 1                 // want `a write to package variable count escapes .*attributes.DefineGlobal \(in writes\)`
	count++                   // want `a write to package variable count`
	grid[1][2] += 3           // want `a write to package variable grid`
	score.n = 1               // want `a write to package variable score`
	list = append(list, 1)    // want `a write to package variable list`
	use(append(list[:0], 1))  // want `a write to package variable list`
	delete(set, 1)            // want `a write to package variable set`
	clear(grid[0][:])         // want `a write to package variable grid`
	slices.Sort(list)         // want `a write to package variable list`
	hits.Add(1)               // want `a write to package variable hits`
	atomic.AddInt64(&wide, 1) // want `a write to package variable wide`
	score.add()               // want `a write to package variable score`
	bump(&count)              // want `a write to package variable count`
	use(stream.IntN(6))       // want `a write to package variable stream`
	use(dice.IntN(6))         // want `a write to package variable dice`
	use(<-events)             // want `a write to package variable events`
	row := &grid[0]           // want `package variable grid, which variables.go:\d+ writes,`
	row[0] = 1                // want `a write to package variable grid`

	for _, t := range tallies { // want `package variable tallies, which`
		t.n = 0 // want `a write to package variable tallies`
	}
}

var (
	difficulty int
	waves      int
	paused     atomic.Bool
	lazy       int
	frames     int
	sine       [8]int
	cosine     = int(math.Cos(1)) // want `a float .* \(in reads > cosine\)`
)

func init() {
	sine[1] = int(math.Sin(1)) // want `a float .* \(in reads > sine > init\)`
}

func menu() {
	difficulty = 2
	flag.IntVar(&waves, "waves", 1, "")
	paused.Store(true)
	frames++
	hook()
}

var hook = func() { lazy = 1 }

func reads(*ticklite.View) {
	use(difficulty)    // want `package variable difficulty, which variables.go:\d+ writes, escapes`
	use(waves)         // want `package variable waves, which`
	use(paused.Load()) // want `package variable paused, which`
	use(lazy)          // want `package variable lazy, which`
	use(sine, cosine)
}

var (
	health   = attributes.Define[int32]("health")
	costs    = []int{1, 2}
	defaults = tally{n: 1}
	squares  [8]int
	cubes    = func() (all [8]int) { squares[0] = 0; return all }()
)

func init() { fill() }
func fill() { squares[2] = 4 }

func constant(w *ticklite.Writer) {
	health.Set(w, w.Owner(), 1)
	own := defaults
	own.n++
	own.add()
	sorted := slices.Clone(costs)
	slices.Sort(sorted)
	first := &costs[0]
	count := *first
	count++
	use(defaults.get(), defaults.plus(), squares[2], cubes)
}

var (
	found [64]entity.ID
	pool  sync.Pool
)

func scratch(v *ticklite.View) {
	use(v.Physics().OverlapBounds(found[:0], fixed.Vec{}, fixed.Vec{}, physics.Filter{})) // want `a write to package variable found`
	pool.Put(1)                                                                           // want `a write to package variable pool`
	var own [64]entity.ID
	use(v.Physics().OverlapBounds(own[:0], fixed.Vec{}, fixed.Vec{}, physics.Filter{}))
	fmt.Fprintln(os.Stderr, "seen")
}
