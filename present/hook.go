package present

import (
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/shadow"
)

func init() {
	hook.WatchNamed = watchNamed
}

var (
	borrowView = hook.BorrowView.(func(*shadow.Realm, *shadow.View))
	returnView = hook.ReturnView.(func(*shadow.View))
)
