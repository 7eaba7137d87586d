package base // want package:"digest"

import "time"

var Speed, Gravity, Size int

type Timer struct{}

func (Timer) Read() int64 { return Stamp() }
func Stamp() int64        { return time.Now().Unix() }
