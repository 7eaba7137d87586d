package replay

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/ticklite"
)

// offsets gives every offset in a file but, for speed, only some from deep within
// its keyframes.
func offsets(data []byte) (some []int) {
	places := must(read(data)).places
	for i := range data {
		deep := slices.ContainsFunc(places, func(p place) bool { return int64(i) > p.from+32 && int64(i) < p.to-8 })
		if !deep || i%97 == 0 {
			some = append(some, i)
		}
	}
	return some
}

func TestACutAtAnyBytePlaysToTheLastWholeChunk(t *testing.T) {
	data := tape(t, start(t, plainGame()), 70, 0)
	started := int(must(read(data)).places[0].to)
	var ends []cadence.Tick
	for _, size := range offsets(data) {
		switch r, err := read(data[:size]); {
		case size < started:
			if !errors.Is(err, archive.ErrCut) {
				t.Fatalf("%d bytes: got %v", size, err)
			}
		case err != nil || !r.CutOff:
			t.Fatalf("%d bytes: got %v, %v", size, r, err)
		case !slices.Contains(ends, r.Last):
			ends = append(ends, verify(t, data[:size], plainGame()).Last)
		}
	}
	if !slices.Equal(ends, []cadence.Tick{0, 30, 60, 70}) {
		t.Errorf("the cuts end at %v", ends)
	}
}

func TestAnAlteredByteIsNoticed(t *testing.T) {
	data := tape(t, start(t, plainGame()), 35, 0)
	endMark := int(must(read(data)).places[1].to)
	for _, i := range offsets(data) {
		data[i] ^= 0x10
		// An end mark that claims more bytes is an end mark that was cut.
		if r, err := read(data); err == nil && (i < endMark || !r.CutOff) {
			t.Fatalf("byte %d of %d: got %+v", i, len(data), r.Info)
		}
		data[i] ^= 0x10
	}
	_, err := read(append(data, 0))
	wantError(t, err, "bytes follow its end")
	data[archive.HeaderSize-4]++
	_, err = read(data)
	wantError(t, err, "newer Shadowtick")
}

func unpack(data []byte) (records []record) {
	for in := must(archive.NewReader(bytes.NewReader(data), archive.Replay)); in.Offset() < int64(len(data)); {
		tag, data, err := in.Next(maxKeyframe)
		ok(err)
		records = append(records, record{tag: tag, data: data})
	}
	return records
}

// pack gives records sound checksums.
func pack(records ...record) []byte {
	var out bytes.Buffer
	w := archive.NewWriter(&out, archive.Replay)
	for _, r := range records {
		ok(w.Write(r.tag, r.data))
	}
	return out.Bytes()
}

func TestImpossibleRecordsAreRefused(t *testing.T) {
	r := unpack(tape(t, start(t, plainGame()), 5, 0))
	head, first, ticks, last := r[0], r[1], r[2], r[3]
	withTicks := func(data []byte) []byte { return pack(head, first, record{tag: tagTicks, data: data}) }
	for want, data := range map[string][]byte{
		"'K' stands where 'H'": pack(first),
		"'K' at byte":          pack(head, first, last),
		"'H' at byte":          pack(head, first, head),
		"over the limit":       pack(record{tag: tagHead, data: make([]byte, maxHead+1)}),
		"count of ticks":       withTicks([]byte{255, 255, 255, 255}),
		"ends early":           withTicks(ticks.data[:len(ticks.data)-1]),
		"longer than":          withTicks(append(slices.Clone(ticks.data), 0)),
	} {
		_, err := read(data)
		wantError(t, err, want)
	}
	_, err := must(read(pack(head, first, ticks, first))).Keyframe(5)
	wantError(t, err, "of another run")

	var blank entry
	blank.reset(len(must(read(pack(r...))).fragments))
	later := entry{marks: blank.marks, inputs: []ticklite.Input{{}}, extras: []extra{{"weather", []byte{1}}}}
	p := play(t, withTicks(later.appendAfter(archive.AppendCount(nil, 1), &blank)), plainGame())
	wantError(t, p.Step(t.Context()), `"weather"`, "newer Shadowtick")
}

// FuzzRead takes the bytes as a whole file if part is past the records, and
// otherwise as one record behind sound checksums.
func FuzzRead(f *testing.F) {
	whole := tape(f, start(f, plainGame()), 14, 7)
	records, original := unpack(whole), must(read(whole))
	f.Add(uint8(len(records)), whole)
	for i, r := range records {
		f.Add(uint8(i), r.data)
	}
	f.Fuzz(func(t *testing.T, part uint8, data []byte) {
		if int(part) < len(records) {
			changed := slices.Clone(records)
			changed[part].data = data
			data = pack(changed...)
		}
		r, err := read(data)
		if err != nil {
			return
		}
		if end, err := r.trackAt(r.Last); err != nil || end.hash != r.Hash {
			t.Fatalf("a replay that was accepted cannot be read to its end: %v", err)
		}
		if m, err := Diff(original, r); err == nil && m == nil && r.Hash != original.Hash {
			t.Fatal("Diff missed another hash")
		}
		p, err := NewPlayer(r, plainGame())
		if err != nil {
			return
		}
		defer p.Close()
		if p.FastForward(t.Context(), r.Last, nil) == nil && p.Sim().Hash() != r.Hash {
			t.Fatal("it played to another hash")
		}
	})
}
