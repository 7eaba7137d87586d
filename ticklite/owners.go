package ticklite

import (
	"errors"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/store"
)

// owners finds the ticklites of an entity, through a doubly linked list for
// each. It is derived, and the order within a list means nothing. Nodes are
// numbered from 1; node 0 only holds the head of the free list.
type owners struct {
	heads *store.Table[int32] // by entity slot
	nodes *store.List[ownerNode]
}

type ownerNode struct {
	id         ID
	kind       *kind
	prev, next int32
}

func (o *owners) install(st *store.Store) error {
	var problems [2]error
	o.heads, problems[0] = store.NewTable[int32](st, store.Spec{Name: "owners/heads", Derived: true})
	o.nodes, problems[1] = store.NewList[ownerNode](st, store.Spec{Name: "owners/nodes", Derived: true})
	o.nodes.Append()
	return errors.Join(problems[:]...)
}

// link returns the new node, or 0 for no owner.
func (o *owners) link(owner entity.ID, id ID, k *kind) int32 {
	if owner == 0 {
		return 0
	}
	node := o.nodes.At(0).next
	if node != 0 {
		o.nodes.Edit(0).next = o.nodes.At(int(node)).next
	} else {
		node = int32(o.nodes.Len())
		o.nodes.Append()
	}
	head := o.heads.Edit(owner.Slot())
	*o.nodes.Edit(int(node)) = ownerNode{id: id, kind: k, next: *head}
	if *head != 0 {
		o.nodes.Edit(int(*head)).prev = node
	}
	*head = node
	return node
}

func (o *owners) unlink(owner entity.ID, node int32) {
	if node == 0 {
		return
	}
	n := *o.nodes.At(int(node))
	if n.prev != 0 {
		o.nodes.Edit(int(n.prev)).next = n.next
	} else {
		*o.heads.Edit(owner.Slot()) = n.next
	}
	if n.next != 0 {
		o.nodes.Edit(int(n.next)).prev = n.prev
	}
	free := o.nodes.Edit(0)
	*o.nodes.Edit(int(node)) = ownerNode{next: free.next}
	free.next = node
}

// first returns one of an entity's ticklites, or nil.
func (o *owners) first(owner entity.ID) *ownerNode {
	if node := *o.heads.At(owner.Slot()); node != 0 {
		return o.nodes.At(int(node))
	}
	return nil
}
