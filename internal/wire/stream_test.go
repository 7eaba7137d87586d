package wire

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
)

var update = flag.Bool("update", false, "rewrite testdata/messages.txt")

// samples is one stream with every kind of message in it.
func samples() []Message {
	terms := Terms{Players: 2, Seats: 4, Base: 300, Seed: 0x0102030405060708, Rate: 120, Delay: 3, Depth: 8, Policy: Remove, Meta: []byte("map")}
	held := Held{Buttons: 5, Sticks: [4]fixed.Vec{{X: fixed.One, Y: -fixed.Half}, 3: {X: 1, Y: math.MinInt64}}}
	return []Message{
		&Refuse{Reason: BadToken, Detail: "no"},
		&Hello{
			Room: "r", Token: "t", Rules: []Rule{{"rate", "120"}}, Systems: []System{{"ai", 8, 3}},
			Terms: terms, Spectate: true, Seat: 1, Secret: Secret{1, 15: 2},
		},
		&List{After: "a"},
		&Rooms{Rooms: []Listing{{Name: "r", Players: 2, Seats: 4, Taken: 3, Spectators: 1, Locked: true}}, More: true},
		&Welcome{Seat: NoSeat, Secret: Secret{9}, Terms: terms, Left: 301, Timeout: 5e9},
		&Ready{}, &Start{Present: []int{0, 2, 63}}, &Bye{},
		&Input{Seat: 1, Tick: 301, Held: held, Orders: []Order{{"build", []byte{1, 2}}, {"stop", nil}}},
		&Input{Seat: 0, Tick: 300},
		&Input{Seat: 1, Tick: 302, Held: held},
		&Input{Seat: 1, Tick: 303, Held: Held{Buttons: 4}},
		&Verdict{System: 1, Epoch: 2, Due: 307},
		&Verdict{System: 1, Epoch: 2, Due: 315, Start: 307, Block: []byte{}},
		&Verdict{System: 1, Epoch: 2, Due: 323, Start: 307, Block: []byte{7}},
		&Seal{Tick: 302}, &Hash{Tick: 301, Hash: 0xfeedface}, &Agreed{Tick: 301, Hash: math.MaxUint64},
		&Joined{Seat: 3, Tick: 310, You: true}, &Left{Seat: 2, Tick: 304, Reason: Lost},
		&Owns{System: 1, Seat: 0, Epoch: 3, Due: 331},
		&Pause{}, &Paused{Seat: 1, Tick: 305}, &Resume{}, &Resumed{Seat: 3},
		&SetDelay{Delay: 5}, &Delay{Tick: 306, Delay: 5},
		&Desync{Tick: 302, Minority: []int{1}, Witness: 0, Tie: true}, &Lead{Ahead: -300},
		&WantSave{Tick: MaxTick},
		&Save{Tick: 301, Evidence: true, Seat: 2, Size: 5, Offset: 2, Data: []byte("abc")},
		&Snapshot{Tick: 301, Hash: 7, Present: []int{0, 1}, Delay: 3, Paused: 305, Owners: []Owns{{Seat: NoSeat, Epoch: 1, Due: 307}}},
		&Loaded{}, &NeedSave{}, &CaughtUp{},
	}
}

func encode(t testing.TB, e *Encoder, m Message) []byte {
	t.Helper()
	data, err := e.Append(nil, m)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEveryMessageKeepsItsBytes(t *testing.T) {
	var e Encoder
	var d Decoder
	var text strings.Builder
	kinds := map[kind]bool{}
	for _, m := range samples() {
		data := encode(t, &e, m)
		fmt.Fprintf(&text, "%-8s %x\n", strings.TrimPrefix(fmt.Sprintf("%T", m), "*wire."), data)
		got, err := d.Decode(data)
		clear(data)
		if diff := cmp.Diff(m, got); err != nil || diff != "" {
			t.Errorf("%T: %v %s", m, err, diff)
		}
		kinds[m.kind()] = true
	}
	if len(kinds) != len(blanks)-1 {
		t.Errorf("the samples have %d of %d kinds", len(kinds), len(blanks)-1)
	}
	const path = "testdata/messages.txt"
	if *update {
		if err := os.WriteFile(path, []byte(text.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if diff := cmp.Diff(string(want), text.String()); err != nil || diff != "" {
		t.Errorf("the bytes changed, which needs a new Version: %v\n%s", err, diff)
	}
}

func TestACutOrPaddedMessageIsAnErrorAndChangesNothing(t *testing.T) {
	var e Encoder
	var d Decoder
	for _, m := range samples() {
		data := encode(t, &e, m)
		for size := range data {
			if _, err := d.Decode(data[:size]); err == nil {
				t.Errorf("%T cut to %d bytes was read", m, size)
			}
		}
		if _, err := d.Decode(append(data, 0)); err == nil {
			t.Errorf("%T with a byte more was read", m)
		}
		if got, err := d.Decode(data); err != nil || !cmp.Equal(m, got) {
			t.Errorf("%T became %+v, %v", m, got, err)
		}
	}
}

func TestAMessagePastALimitIsNotSent(t *testing.T) {
	long := func(n int) string { return strings.Repeat("x", n+1) }
	var e Encoder
	for want, m := range map[string]Message{
		"room's name":   &Hello{Room: long(MaxName)},
		"token":         &Hello{Token: long(MaxToken)},
		"rules":         &Hello{Rules: make([]Rule, MaxRules+1)},
		"Width":         &Hello{Systems: []System{{}}},
		"Offset":        &Hello{Systems: []System{{Width: 2, Offset: 2}}},
		"Meta":          &Hello{Terms: Terms{Meta: make([]byte, MaxMeta+1)}},
		"policy":        &Hello{Terms: Terms{Policy: 2}},
		"players":       &Hello{Terms: Terms{Players: MaxSeats + 1}},
		"seat is 64":    &Input{Seat: MaxSeats},
		"seat is -1":    &Input{Seat: -1},
		"tick is -1":    &Seal{Tick: -1},
		"orders":        &Input{Tick: 9, Orders: make([]Order, MaxOrders+1)},
		"order's":       &Input{Orders: []Order{{Data: make([]byte, MaxOrderData+1)}}},
		"bytes long":    &Hello{Rules: []Rule{{long(MaxMessage / 2), long(MaxMessage / 2)}}},
		"block's len":   &Verdict{Due: 8, Block: make([]byte, MaxBlock+1)},
		"block's age":   &Verdict{Due: 8, Start: 8, Block: []byte{}},
		"delay":         &SetDelay{Delay: MaxDelay + 1},
		"ascend":        &Start{Present: []int{1, 1}},
		"save's size":   &Save{Size: MaxSave + 1},
		"chunk's len":   &Save{Size: 3, Offset: 2, Data: []byte("ab")},
		"chunk's offse": &Save{Size: 3, Offset: 4},
	} {
		if out, err := e.Append([]byte{7}, m); err == nil || !strings.Contains(err.Error(), want) || len(out) != 1 {
			t.Errorf("%s: %d bytes and %v", want, len(out), err)
		}
	}
	if got, want := encode(t, &e, &Seal{Tick: 1}), encode(t, new(Encoder), &Seal{Tick: 1}); !bytes.Equal(got, want) {
		t.Errorf("a failure changed the stream: %x, not %x", got, want)
	}
	encode(t, &e, &Verdict{System: MaxSystems - 1, Epoch: math.MaxInt32, Due: MaxTick, Block: make([]byte, MaxBlock)})
}

func TestBadBytesAreNamed(t *testing.T) {
	for want, data := range map[string][]byte{
		"kind 0":       {0},
		"kind 200":     {200},
		"seat is 64":   {9, 64, 0, 0},
		"tick is -1":   {11, 1},
		"64 bits":      append([]byte{25}, bytes.Repeat([]byte{0xff}, 11)...),
		"set of parts": {9, 0, 0, 0x80, 0x08},
		"shift":        {9, 0, 0, hasAxis, 64, 2},
		"bytes long":   make([]byte, MaxMessage+1),
	} {
		if _, err := new(Decoder).Decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
	for _, m := range []Message{&Hello{}, &List{}} {
		if _, err := new(Decoder).Decode([]byte{byte(m.kind()), Version + 1, 0xff}); !errors.Is(err, ErrVersion) {
			t.Errorf("%T of a later version: %v", m, err)
		}
	}
}

func TestHeldInputsSurviveAnyChangeAndCostLittleWithout(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var e Encoder
	var d Decoder
	var held [4]Held
	for tick := range cadence.Tick(2000) {
		seat := random.IntN(len(held))
		changes := random.IntN(4)
		for range changes {
			*held[seat].axis(random.IntN(axes)) = fixed.Q32(random.Uint64() << random.IntN(64))
			held[seat].Buttons ^= 1 << random.IntN(64)
		}
		m := &Input{Seat: seat, Tick: tick, Held: held[seat]}
		data := encode(t, &e, m)
		if got, err := d.Decode(data); err != nil || got.(*Input).Held != m.Held || changes == 0 && len(data) != 4 {
			t.Fatalf("%+v became %+v in %d bytes: %v", m, got, len(data), err)
		}
	}
	m, buffer := &Input{Held: held[1]}, make([]byte, 0, 256)
	if n := testing.AllocsPerRun(10, func() { _, _ = e.Append(buffer, m) }); n != 0 {
		t.Errorf("an input takes %v allocations to write", n)
	}
}

// FuzzDecode reads a stream of messages, each after a byte of its length. Whatever
// is read must be written and read again as the same.
func FuzzDecode(f *testing.F) {
	var e Encoder
	var all []byte
	for _, m := range samples() {
		alone, next := encode(f, new(Encoder), m), encode(f, &e, m)
		f.Add(append([]byte{byte(len(alone))}, alone...))
		all = append(append(all, byte(len(next))), next...)
	}
	f.Add(all)
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second Decoder
		var e Encoder
		for len(data) > 0 {
			end := min(1+int(data[0]), len(data))
			m, err := first.Decode(data[1:end])
			if data = data[end:]; err != nil {
				continue
			}
			if again, err := second.Decode(encode(t, &e, m)); err != nil || !cmp.Equal(m, again) {
				t.Fatalf("%+v became %+v: %v", m, again, err)
			}
		}
	})
}
