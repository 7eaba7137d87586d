package document_test

import (
	"fmt"

	"github.com/shadowtick/shadowtick/document"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func Example() {
	s, err := sim.New(sim.Config{
		Definitions: []sim.Definition{health, parent, document.Patches()},
		Setup: func(w *ticklite.Writer) {
			document.Accept(w, 0)
			_, err := document.Load(w, "level.json", []byte(`{"entities": {"#tank": {"attributes": {"health": 100}}}}`))
			check(err)
		},
	})
	check(err)
	defer s.Close()

	before, err := s.Pin()
	check(err)
	defer before.Release()
	_, err = document.Patch(before, "edit", []byte(`{"entities": {"0v1": {"attributes": {"helth": 5}}}}`))
	fmt.Println(err)
	order, err := document.Patch(before, "edit", []byte(`{"entities": {"#turret": {"links": {"parent": "0v1"}}}}`))
	check(err)
	check(s.Step(ticklite.Input{Orders: []ticklite.Order{order}}))

	after, err := s.Pin()
	check(err)
	defer after.Release()
	data, err := document.Export(after, document.Options{})
	check(err)
	fmt.Print(string(data))
	// Output:
	// edit:1:38: entities.0v1.attributes.helth: unknown attribute "helth": did you mean "health"?
	// {
	//   "format": 1,
	//   "entities": {
	//     "#0": {
	//       "attributes": {
	//         "health": 100
	//       }
	//     },
	//     "#1": {
	//       "links": {
	//         "parent": "#0"
	//       }
	//     }
	//   }
	// }
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
