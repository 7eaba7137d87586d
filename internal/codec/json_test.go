package codec_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/plain"
)

func TestToJSON(t *testing.T) {
	const pad = `{"On":false,"Target":"none","Damage":0,"small":0,"Tag":[0,0,0,0,0,0,0],"Count":0}`
	const want = `{"Name":"orc","Rate":1.5,"tilt":-2,"Path":[[1,-0.25]],"Items":[{"Who":"3v2","Name":"axe","Ok":true}],` +
		`"Rows":[[1,2],[]],"Map":{"width":100,"height":50,"cells":[[12,40,7]]},"Owner":"12v1",` +
		`"Units":{"width":3,"height":2,"cells":[[2,1,{"Who":"5v1","Name":"","Ok":false}]]},"Pair":[` + pad + "," + pad + "]}"
	c, v := must(codec.For[rich]()), sample()
	if got := must(codec.ToJSON(c.Schema(), c.Append(nil, &v))); string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	_, err := codec.ToJSON(c.Schema(), append(c.Append(nil, &v), 0))
	wantError(t, err, "1 bytes follow")
}

func TestFromJSONFillsAndMatchesNames(t *testing.T) {
	c := must(codec.For[rich]())
	want := rich{Name: "a", Items: plain.ListOf(item{Ok: true}), Map: plain.NewGrid[uint8](20, 20).With(plain.Pt(19, 19), 1).With(plain.Pt(0, 0), 2)}
	got, err := codec.FromJSON(c.Schema(), []byte(`{"map":{"cells":[[19,19,1],[9,0,0],[0,0,2]],"height":20,"width":20},"ITEMS":[{"ok":true}],"Name":"a"}`))
	if !bytes.Equal(got, c.Append(nil, &want)) {
		t.Errorf("got %x, %v", got, err)
	}
	twins := schemaOf[struct{ Hp, HP uint8 }]()
	if got, err := codec.FromJSON(twins, []byte(`{"HP":2}`)); !bytes.Equal(got, []byte{0, 2}) {
		t.Errorf("got %x, %v", got, err)
	}
	_, err = codec.FromJSON(twins, []byte(`{"hp":2}`))
	wantError(t, err, "[Hp HP]")
}

func TestFromJSONErrorsGiveThePath(t *testing.T) {
	schema := schemaOf[rich]()
	for _, test := range [][2]string{
		{`{"Items":[{},{"Age":1}]}`, "Items[1].Age: unknown field: use one of [Who Name Ok]"},
		{`{"Items":[{"Ok":1}]}`, "Items[0].Ok: want true or false, found 1"},
		{`{"tilt":128}`, "tilt: want a whole number that fits int8"},
		{`{"Rows":[[-1]]}`, "Rows[0][0]: want a whole number that fits uint16"},
		{`{"Rate":"1"}`, `Rate: want a number, found "1"`},
		{`{"Rate":40000}`, "Rate: fixed"},
		{`{"Owner":"12"}`, "Owner: \"12\" is not an entity id"},
		{`{"Name":null}`, "Name: want a string, found null"},
		{`{"Name":"a","name":"b"}`, "Name: the field is given twice"},
		{`{"Path":[[1]]}`, "Path[0]: want 2 items, found 1"},
		{`{"Path":[{}]}`, "Path[0]: want [x,y]"},
		{`{"Pair":[{},{},{}]}`, "Pair: there are more than 2"},
		{`{"Map":{"width":-1}}`, "Map: a grid cannot be"},
		{`{"Map":{"width":2,"height":2,"cells":[[2,0,1]]}}`, "Map[2,0]: the cell is outside"},
		{`{"Map":{"width":2,"height":2,"cells":[[1,0,1],[1,0,0]]}}`, "Map[1,0]: the cell is given twice"},
		{`{"Map":{"cells":[[1,0,1,1]]}}`, "Map.cells[0]: want cells"},
		{`{"Name":"a"`, "not JSON"},
		{`{} 1`, "follows"},
	} {
		_, err := codec.FromJSON(schema, []byte(test[0]))
		wantError(t, err, test[1])
	}
}

func TestShortTextCannotMakeEndlessBytes(t *testing.T) {
	type big struct{ A [8192]int64 }
	_, err := codec.FromJSON(schemaOf[plain.List[big]](), []byte("["+strings.Repeat("{},", 2000)+"{}]"))
	wantError(t, err, "[1024]: the value passes the JSON limit")
}

func TestFewBytesCannotMakeEndlessText(t *testing.T) {
	var schema codec.Type
	nested := `"kind":"bool"`
	for range 30 {
		nested = `"kind":"struct","fields":[{"name":"` + strings.Repeat("n", codec.MaxName) + `",` + nested + `}]`
	}
	if err := json.Unmarshal([]byte(`{"kind":"list","elem":{`+nested+`}}`), &schema); err != nil {
		t.Fatal(err)
	}
	_, err := codec.ToJSON(&schema, append(words(20000), make([]byte, 20000)...))
	wantError(t, err, "JSON limit")
}

func FuzzSchemaReaders(f *testing.F) {
	c, v := must(codec.For[rich]()), sample()
	data := c.Append(nil, &v)
	f.Add(must(json.Marshal(c.Schema())), data, must(codec.ToJSON(c.Schema(), data)))
	f.Add([]byte(`{"kind":"list","elem":{"kind":"string"}}`), words(1, 0), []byte(`["a",[255]]`))
	f.Add([]byte(`{"kind":"grid","elem":{"kind":"bool"}}`), words(9, 9, 0), []byte(`{"width":9,"height":9,"cells":[[8,8,true]]}`))
	f.Fuzz(func(t *testing.T, schemaText, data, text []byte) {
		schema := new(codec.Type)
		if json.Unmarshal(schemaText, schema) != nil {
			return
		}
		read, err := codec.FromJSON(schema, text)
		if err != nil {
			read = make([]byte, schema.Size())
		}
		written, err := codec.ToJSON(schema, read)
		if again, err2 := codec.FromJSON(schema, written); err != nil || err2 != nil || !bytes.Equal(again, read) {
			t.Fatalf("%x became %s and then %x: %v, %v", read, written, again, err, err2)
		}
		written, err = codec.ToJSON(schema, data)
		found, diffErr := codec.Diff(schema, data, read, 5)
		if (err == nil) != (diffErr == nil) || err == nil && (!json.Valid(written) || (len(found) == 0) != bytes.Equal(data, read)) {
			t.Fatalf("%x gave %s, %v, and differences %v, %v", data, written, err, found, diffErr)
		}
	})
}
