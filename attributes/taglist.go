package attributes

import "slices"

// List returns the tags of the set, in name order.
func (x Tags) List() []Tag { return slices.Clone(x.tags) }
