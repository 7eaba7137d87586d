package capi

// WebAssembly has one thread.

var lastMessage string

func inCallback() bool { return callbacks.Load() != 0 }

func message() string { return lastMessage }

func setMessage(text string) { lastMessage = text }
