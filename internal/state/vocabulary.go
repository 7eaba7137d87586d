package state

// vocabulary finds the verbs of a world by name.
type vocabulary struct {
	byName map[string]*RawVerb
	// quick has the first verb with each glance, which spares most requests the map.
	quick [1024]*RawVerb
}

// glance is a hash of four bytes of a name that is not empty.
func glance[S string | []byte](name S) uint32 {
	n := len(name)
	return (uint32(name[0]) | uint32(name[n/2])<<8 | uint32(name[n-1])<<16 | uint32(n)<<24) * 0x9e3779b1 >> 22
}

func (vs *vocabulary) add(v *RawVerb) {
	if vs.byName == nil {
		vs.byName = map[string]*RawVerb{}
	}
	vs.byName[v.name] = v
	if place := &vs.quick[glance(v.name)]; *place == nil {
		*place = v
	}
}

// find returns nil if there is no such verb.
func (vs *vocabulary) find(name []byte) *RawVerb {
	if len(name) == 0 {
		return nil
	}
	if v := vs.quick[glance(name)]; v != nil && v.name == string(name) {
		return v
	}
	return vs.byName[string(name)]
}
