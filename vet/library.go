package vet

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// The standard library and Shadowtick are judged by the tables in this file, not by
// their code, which is full of pools, caches and maps that never reach a result.

const module = "github.com/shadowtick/shadowtick/"

// standard goes by the module, since a game's import path need not have a dot either.
func standard(pass *analysis.Pass) bool {
	if m := pass.Module; m != nil && m.Path != "" {
		return m.Path == "std" || m.Path == "cmd"
	}
	first, _, _ := strings.Cut(pass.Pkg.Path(), "/")
	return !strings.Contains(first, ".") && !strings.HasPrefix(first, "command-line-arguments")
}

// trusted reports whether a package is Shadowtick's, and not a game that comes with it.
func trusted(path string) bool {
	inner, ok := strings.CutPrefix(path, module)
	return ok && !slices.ContainsFunc(strings.Split(inner, "/"), func(folder string) bool {
		return folder == "examples" || folder == "bench" || folder == "testdata"
	})
}

// is reports whether t is one of the named types of a package of Shadowtick.
func is(t types.Type, pkg string, names ...string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == module+pkg && slices.Contains(names, named.Obj().Name())
}

// takes reports whether a function has a parameter that is, or points to, such a type.
func takes(f *types.Signature, pkg string, names ...string) bool {
	for p := range f.Params().Variables() {
		if is(pointee(p.Type()), pkg, names...) {
			return true
		}
	}
	return false
}

func pointee(t types.Type) types.Type {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

// nameOf returns "F" for a function or variable, and "T.M" for a method.
func nameOf(obj types.Object) string {
	if f, ok := obj.(*types.Func); ok && f.Signature().Recv() != nil {
		if named, ok := types.Unalias(pointee(f.Signature().Recv().Type())).(*types.Named); ok {
			return named.Obj().Name() + "." + f.Name()
		}
	}
	return obj.Name()
}

func qualified(obj types.Object) string { return obj.Pkg().Name() + "." + nameOf(obj) }
func keyOf(obj types.Object) string     { return obj.Pkg().Path() + "." + nameOf(obj) }

// listed reports whether a name is among some words. One that ends in * is a prefix.
func listed(words, name string) bool {
	for word := range strings.FieldsSeq(words) {
		if prefix, open := strings.CutSuffix(word, "*"); name == word || open && strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

const globalRandom = "ExpFloat64 Float* Int* N NormFloat64 Perm Read Seed Shuffle Uint*"

var hazardous = map[string]struct {
	rule  rule
	names string
}{
	"time":         {clocks, "Now Since Until Sleep After AfterFunc Tick NewTicker NewTimer Timer.* Ticker.*"},
	"context":      {clocks, "WithTimeout* WithDeadline*"},
	"math/rand":    {randomness, globalRandom},
	"math/rand/v2": {randomness, globalRandom},
	"crypto/rand":  {randomness, "*"},
	"hash/maphash": {randomness, "MakeSeed Hash.Sum* Hash.Seed"},
	"maps":         {mapOrder, "All Keys Values"},
	"reflect":      {mapOrder, "Value.MapRange Value.MapKeys"},
	"sync":         {mapOrder, "Map.Range"},
}

// libraryHazard judges a function or variable whose code is not followed.
func libraryHazard(obj types.Object) (hazard, bool) {
	h := hazard{What: qualified(obj)}
	f, isFunc := obj.(*types.Func)
	switch entry := hazardous[obj.Pkg().Path()]; {
	case listed(entry.names, nameOf(obj)):
		h.Rule = entry.rule
	case keyOf(obj) == "sync.WaitGroup.Go":
		h.Rule = goroutines
	case isFunc && (anyFloat(f.Signature().Params()) || anyFloat(f.Signature().Results())):
		h.Rule = floats
	}
	return h, h.Rule != ""
}

func anyFloat(list *types.Tuple) bool {
	return slices.ContainsFunc(slices.Collect(list.Variables()), func(v *types.Var) bool { return isFloat(v.Type().Underlying()) })
}

// changers lists the functions that store through their receiver or first argument.
var changers = map[string]string{
	"bytes":          "Buffer.Write* Buffer.Read* Buffer.Next Buffer.Reset Buffer.Truncate",
	"container/heap": "Init Push Pop Remove Fix",
	"container/list": "List.Init List.Insert* List.Move* List.Push* List.Remove",
	"flag":           "BoolVar DurationVar Float64Var IntVar Int64Var StringVar TextVar UintVar Uint64Var Var",
	"fmt":            "Fprint*",
	"maps":           "Copy DeleteFunc Insert",
	"math/rand":      "Rand.* Source.* Zipf.*",
	"math/rand/v2":   "Rand.* Source.* Zipf.* PCG.Seed PCG.Uint64 ChaCha8.Seed ChaCha8.Read ChaCha8.Uint64",
	"slices":         "Compact* Delete* Insert Replace Reverse Sort SortFunc SortStableFunc",
	"sort":           "Float64s Ints Slice SliceStable Sort Stable Strings",
	"strings":        "Builder.Write* Builder.Reset",
	"sync":           "Map.Clear Map.Compare* Map.Delete Map.LoadAndDelete Map.LoadOrStore Map.Store Map.Swap Pool.*",
}

// libraryChanges returns the operands that a function of the standard library or of
// Shadowtick stores through. A receiver is operand 0.
func libraryChanges(f *types.Func) []int {
	switch path := f.Pkg().Path(); {
	case listed(changers[path], nameOf(f)), path == "sync/atomic" && !strings.HasPrefix(f.Name(), "Load"):
		return []int{0}
	case trusted(path) && f.Signature().Recv() != nil && f.Signature().Params().Len() > 0 && f.Signature().Params().At(0).Name() == "dst":
		return []int{1}
	case strings.HasPrefix(path, "encoding/") && listed("Unmarshal Decoder.Decode", nameOf(f)):
		return []int{1}
	}
	return nil
}
