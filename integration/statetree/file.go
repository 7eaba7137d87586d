package statetree

import (
	"fmt"
	"strings"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
)

// MaxFileBytes bounds a tree file.
const MaxFileBytes = 1 << 20

// Parse is [New] for a JSON file, which may have comments and trailing commas. The
// name is for messages. The error gives the line of each mistake and, for an
// unknown name, the nearest valid one.
func Parse[C any](memory Memory, registry Registry, name string, data []byte) (*Tree[C], error) {
	if err := check[C](registry); err != nil {
		return nil, err
	}
	if len(data) > MaxFileBytes {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MiB for a tree: make it smaller", name, MaxFileBytes>>20)
	}
	file, err := jsonfile.Parse(name, data)
	if err != nil {
		return nil, err
	}
	r, top := reader[C]{registry, new(outline)}, file.Object().Only("evaluators", "root")
	var evaluators []Evaluator[C]
	for _, item := range top.Get("evaluators").Items(MaxItems) {
		evaluators = append(evaluators, use[C](r, item, func(*Agent[C]) {}))
	}
	root := top.Get("root").Need(`{"name": "root"}`)
	if root.Kind() != jsonfile.Map {
		root.Object() // says what was found instead
		return nil, file.Err()
	}
	described := r.state(root)
	return newTree(memory, described, evaluators, *r.parts)
}

// reader turns a file into States. It puts a stand-in for whatever is wrong, so
// that New can go on to find the other mistakes.
type reader[C any] struct {
	registry Registry
	parts    *outline // as they are read
}

func (r reader[C]) state(v *jsonfile.Value) State[C] {
	o := v.Object().Only("name", "if", "utility", "tasks", "transitions", "select", "reactive", "children")
	s := State[C]{
		source:   &o,
		Name:     needed(&o, "name", `"patrol"`).Text(),
		If:       r.conditions(o.Get("if")),
		Utility:  r.utility(o.Get("utility")),
		Reactive: o.Get("reactive").Bool(false),
	}
	if rule := o.Get("select"); rule.Present() {
		s.Select = ByUtility // under which the children's utilities draw no complaint
		if i := rule.Choice("rule", strings.Fields(ruleNames)...); i >= 0 {
			s.Select = Rule(i)
		}
	}
	for _, item := range o.Get("tasks").Items(MaxItems) {
		s.Tasks = append(s.Tasks, use(r, item, Task[C]{}))
	}
	for _, item := range o.Get("transitions").Items(MaxItems) {
		if t, ok := r.transition(item); ok {
			s.Transitions = append(s.Transitions, t)
		}
	}
	for _, item := range o.Get("children").Items(MaxStates) {
		if item.Kind() == jsonfile.Map {
			s.Children = append(s.Children, r.state(item))
		} else {
			item.Failf(`a state is needed here: write an object, as in {"name": "patrol"}`)
		}
	}
	return s
}

// needed makes an absent key a member of o, so that it is reported only once.
func needed(o *jsonfile.Object, key, example string) *jsonfile.Value {
	v := o.Get(key).Need(example)
	if !v.Present() {
		o.Members = append(o.Members, v)
	}
	return v
}

func (r reader[C]) transition(v *jsonfile.Value) (t Transition[C], ok bool) {
	o := v.Object().Only("on", "event", "ticks", "if", "to", "priority")
	trigger := o.Get("on").Need(`"success"`).Choice("trigger", strings.Fields(triggerNames)...)
	t = Transition[C]{
		source: &o, On: Trigger(max(trigger, 0)),
		To: needed(&o, "to", `"patrol"`).Text(), If: r.conditions(o.Get("if")),
		Event: o.Get("event").Text(), Ticks: o.Get("ticks").Int(1, MaxDelay),
	}
	if event := o.Get("event"); event.Kind() == jsonfile.String {
		r.find("event", t.Event, event)
	}
	priority := o.Get("priority").Q32(0, fixed.Int(-MaxPriority), fixed.Int(MaxPriority))
	if t.Priority = int(priority / fixed.One); priority%fixed.One != 0 {
		o.Get("priority").Failf("the priority is %v: use a whole number", priority)
	}
	return t, trigger >= 0
}

func (r reader[C]) conditions(v *jsonfile.Value) (conditions []Condition[C]) {
	for _, item := range v.Items(MaxItems) {
		conditions = append(conditions, r.condition(item))
	}
	return conditions
}

func (r reader[C]) condition(v *jsonfile.Value) Condition[C] {
	name, argument := call(v)
	switch {
	case name == notWord && argument != nil:
		r.parts.add(notWord)
		return Not(r.condition(argument))
	case name == anyWord && argument != nil:
		r.parts.add(anyWord)
		conditions := r.conditions(argument)
		r.parts.add("of", len(conditions))
		return Any(conditions...)
	}
	return build(r, v, name, argument, Any[C]())
}

func (r reader[C]) utility(v *jsonfile.Value) Utility[C] {
	if !v.Present() {
		return nil
	}
	if v.Kind() == jsonfile.Number {
		score := v.Q32(0, -MaxWeight, MaxWeight)
		r.parts.add("score", int64(score))
		return Constant[C](score)
	}
	return use(r, v, Constant[C](0))
}

// call reads "name", which has no argument, or {"name": argument}.
func call(v *jsonfile.Value) (name string, argument *jsonfile.Value) {
	if v.Kind() == jsonfile.String {
		return v.Text(), nil
	}
	if v.Kind() == jsonfile.Map {
		if members := v.Object().Members; len(members) == 1 {
			return members[0].Key(), members[0]
		}
	}
	v.Failf(`one name is needed here: write "name", or {"name": parameters}`)
	return "", nil
}

// use returns the part that v names, which is of the stand-in's role.
func use[C, Part any](r reader[C], v *jsonfile.Value, standIn Part) Part {
	name, argument := call(v)
	return build(r, v, name, argument, standIn)
}

func build[C, Part any](r reader[C], v *jsonfile.Value, name string, argument *jsonfile.Value, standIn Part) Part {
	role := roleOf[C](standIn)
	if argument != nil {
		v = argument
	}
	r.parts.add(role, name)
	switch e := r.find(role, name, v); {
	case e == nil:
	case e.schema == nil && argument == nil:
		return e.part.(Part)
	case e.schema == nil:
		v.Failf("this %s takes no parameters: write just %q", role, name)
	case argument == nil:
		v.Failf("this %s needs parameters: write {%q: ...} with a value of type %v", role, name, e.schema)
	default:
		if data := parameters(e.schema, argument); argument.Sound() {
			r.parts.add("with", string(data))
			part, err := e.build(data)
			if err == nil {
				return part.(Part)
			}
			v.Failf("%v", err)
		}
	}
	return standIn
}

// find returns an entry, or records a problem at v and returns nil.
func (r reader[C]) find(role, name string, v *jsonfile.Value) *Entry {
	var names []string
	for i, e := range r.registry {
		if roleOf[C](e.part) != role {
			continue
		}
		if e.name == name {
			return &r.registry[i]
		}
		names = append(names, e.name)
	}
	v.Unknown(role, name, names)
	return nil
}
