package shadow

import "github.com/shadowtick/shadowtick/internal/hook"

func init() {
	hook.NewChain = func(history int) any { return &chain{history: history} }
	hook.PinWindow, hook.BorrowView, hook.ReturnView = pinWindow, borrow, giveBack
}
