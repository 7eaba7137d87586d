package capi

/*
#cgo nocallback capi_depth
#cgo nocallback capi_message
#cgo nocallback capi_set_message
#include "thread.h"
*/
import "C"

import "unsafe"

// An export runs on the thread of the host that called it, so the C side's
// thread-local slots are that host's.

func init() {
	if C.capi_start() == 0 {
		panic("shadowtick: the process has no thread-local slots left")
	}
}

func inCallback() bool { return callbacks.Load() != 0 && C.capi_depth() != 0 }

func message() string { return C.GoString(C.capi_message()) }

func setMessage(text string) {
	C.capi_set_message((*C.char)(unsafe.Pointer(unsafe.StringData(text))), C.size_t(len(text)))
}
