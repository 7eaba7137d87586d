package state

// FindVerb returns the verb of a name, or nil if there is none that takes a T.
func FindVerb[T any](w *World, name []byte) *Verb[T] {
	if named := w.verbs.find(name); named != nil {
		v, _ := named.typed.(*Verb[T])
		return v
	}
	return nil
}
