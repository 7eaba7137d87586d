package state

// Err returns what has spoiled the batch, or nil.
func (b *Batch) Err() error { return b.err }
