package allow // want package:"digest"

import (
	"time"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/ticklite"
)

func lines(_ *ticklite.View, x fixed.Q32) {
	time.Now() //shadowtick:allow on the line
	time.Now() // want `time.Now`

	//shadowtick:allow on the line before
	time.Now()
	time.Now() // want `time.Now`

	//shadowtick:allow with a reason that
	// takes two lines
	x *= x

	profile() //shadowtick:allow a call, and so all behind it

	//shadowtick:allow // want `this opt-out gives no reason`
	time.Now() // want `time.Now`

	//shadowtick:allowed is another word
	time.Now() // want `time.Now`

	calls++
	_ = tuning
	traced(nil)
}

func profile() { time.Now() }

// traced has a doc comment.
//
//shadowtick:allow in all of the function
func traced(*ticklite.View) fixed.Q32 {
	profile()
	_ = func(*ticklite.Writer) { time.Now() }
	return 5
}

//shadowtick:allow every use of the variable
var calls int

var tuning int

func load() {
	tuning = 1 //shadowtick:allow a write, which then troubles no reader
} //shadowtick:allow on the last line
