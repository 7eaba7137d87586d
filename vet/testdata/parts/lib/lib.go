package lib // want package:"digest"

import (
	"time"

	"github.com/shadowtick/shadowtick/ticklite"
	"github.com/shadowtick/shadowtick/vet/testdata/parts/base"
)

var (
	Mode    int
	Started = time.Now()
	//shadowtick:allow only ever printed
	Calls int
)

func SetMode(m int)     { Mode = m }
func Deep() int64       { return inner() }
func inner() int64      { return base.Stamp() }
func Pure(n int) int    { return n * base.Size }
func Speed() int        { return base.Speed }
func Timer() base.Timer { return base.Timer{} }
func Fill(list []int)   { list[0] = 1 }
func Run(p Planner)     { p.Name() }

func Sum[K comparable](m map[K]int) (n int) {
	for _, v := range m {
		n += v
	}
	return n
}

func Allowed() { time.Now() } //shadowtick:allow for a log

func Root(*ticklite.View) int {
	time.Now() // want `\(in Root\)`
	return base.Gravity
}

type (
	Planner interface {
		Plan()
		Name()
	}
	hidden struct{}
	Shown  struct{}
)

func (hidden) Plan() { go inner() }
func (hidden) Name() {}
func (Shown) Think() { time.Sleep(1) }
