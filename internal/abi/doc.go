// Package abi is the C interface of include/shadowtick.h, in pure Go.
//
// Each C function has one Go function: st_world_step_to is [WorldStepTo]. An
// st_status is an error, which [StatusOf] turns back into a status, and a
// caller's buffer is an [Out]. Slices borrow the caller's memory for the call.
// Package integration/capi exports the functions, and recovers their panics.
package abi
