package released_test

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/internal/frozen"
)

var (
	threadsComment = regexp.MustCompile(`\[(any|host|writer)\] \*/`)
	notDeclaration = regexp.MustCompile(`(?s:/\*.*?\*/|#ifdef __cplusplus.*?#endif)|(?m:^#.*$)`)
	macro          = regexp.MustCompile(`(?m)^#define ST_.*$`)
	statement      = regexp.MustCompile(`(?:\{.*?\}|[^;{])+`)
	constants      = regexp.MustCompile(`^enum \{(.*)\}$`)
	record         = regexp.MustCompile(`^typedef struct \w+ \{(.*); \} (\w+)$`)
	member         = regexp.MustCompile(`^ (\w+) (\w+)(?:\[(\d+)\])?$`)
	alias          = regexp.MustCompile(`^typedef (\w+) (\w+)$`)
	function       = regexp.MustCompile(`^(?:@(\w+) )?(.*?(st_\w+)\)?)\((.*)\)$`)
	parameter      = regexp.MustCompile(`^(ST_OPTIONAL )?(.*?)(?:\b \w+|(\*)\w+)?$`)
)

// promises lists what a program that was compiled with a header relies on. The names
// of parameters and reserved fields are not among them.
func promises(header string) []string {
	facts := macro.FindAllString(header, -1)
	sizes := map[string]int{"char": 1, "uint8_t": 1, "int32_t": 4, "uint32_t": 4, "int64_t": 8, "uint64_t": 8, "double": 8}
	header = notDeclaration.ReplaceAllString(threadsComment.ReplaceAllString(header, "*/ @$1"), "")
	for _, s := range statement.FindAllString(strings.Join(strings.Fields(header), " "), -1) {
		s = strings.TrimSpace(s)
		if m := constants.FindStringSubmatch(s); m != nil {
			for constant := range strings.SplitSeq(m[1], ",") {
				if !strings.Contains(constant, "ST_ABI_MINOR") {
					facts = append(facts, strings.TrimSpace(constant))
				}
			}
		} else if m := record.FindStringSubmatch(s); m != nil {
			facts = append(facts, layout(m[2], m[1], sizes)...)
		} else if m := function.FindStringSubmatch(s); m != nil {
			facts = append(facts, signature(m[1], m[2], m[3], m[4])...)
		} else {
			if m := alias.FindStringSubmatch(s); m != nil {
				sizes[m[2]] = sizes[m[1]]
			}
			facts = append(facts, s)
		}
	}
	return facts
}

// layout adds up offsets, as the header's generator refuses hidden padding.
func layout(name, fields string, sizes map[string]int) (facts []string) {
	for field := range strings.SplitSeq(fields, ";") {
		m := member.FindStringSubmatch(field)
		if m == nil || sizes[m[1]] == 0 {
			panic(fmt.Sprintf("the size of%s in %s is unknown", field, name))
		}
		if m[2] != "reserved" {
			facts = append(facts, fmt.Sprintf("%s has%s at byte %d", name, field, sizes[name]))
		}
		length, _ := strconv.Atoi(m[3]) // 0 unless it is an array
		sizes[name] += sizes[m[1]] * max(length, 1)
	}
	return append(facts, fmt.Sprintf("%s has %d bytes", name, sizes[name]))
}

func signature(threads, head, name, parameters string) (facts []string) {
	var types []string
	for i, p := range strings.Split(parameters, ", ") {
		m := parameter.FindStringSubmatch(p)
		if types = append(types, m[2]+m[3]); m[1] != "" {
			facts = append(facts, fmt.Sprintf("%s takes NULL for parameter %d", name, i+1))
		}
	}
	for _, mark := range []string{"host", "writer", "any"} {
		if threads == mark || threads == "any" {
			facts = append(facts, fmt.Sprintf("%s may be called as [%s]", name, mark))
		}
	}
	return append(facts, fmt.Sprintf("%s(%s)", head, strings.Join(types, ", ")))
}

func headers(t *testing.T) (released, today string) {
	text := must(os.ReadFile("../../include/shadowtick.h"))
	return string(frozen.Made(t, "v1/made/shadowtick.h", func() []byte { return text })), strings.ReplaceAll(string(text), "\r\n", "\n")
}

// The library's exports and struct layouts are generated from the header, and checked against it as they compile.
func TestTheReleasedHeaderStillHolds(t *testing.T) {
	released, today := headers(t)
	for _, gone := range frozen.Missing(promises(released), promises(today)) {
		t.Errorf("include/shadowtick.h no longer says that %s\n%s", gone, frozen.Advice)
	}
}

func TestOnlyABreakingChangeToTheHeaderIsRefused(t *testing.T) {
	released, _ := headers(t)
	promised := promises(released)
	for _, c := range []struct{ old, changed, gone string }{
		{"st_status st_shutdown(void);", "st_status st_stop(void);", "st_status st_shutdown(void)"},
		{"st_world world, st_tick last);", "st_world world, int32_t last);", "st_status st_world_start(st_world, st_tick)"},
		{"const st_rules *rules", "st_rules *rules", "st_status st_game_rules(st_game, const st_rules *)"},
		{"ST_OPTIONAL const char *failure", "const char *failure", "st_window_submit takes NULL for parameter 2"},
		{"plus its minor. [any]", "plus its minor. [host]", "st_abi_version may be called as [any]"},
		{"(void *user, st_writer writer);", "(void *user);", "typedef int32_t (*st_setup_fn)(void *, st_writer)"},
		{"ST_WAKE = 13", "ST_WAKE = 14", "ST_WAKE = 13"},
		{"ST_ABI_MAJOR = 1", "ST_ABI_MAJOR = 2", "ST_ABI_MAJOR = 1"},
		{"1 << 32", "1 << 16", "#define ST_ONE ((st_fixed)1 << 32)"},
		{"typedef int64_t st_tick;", "typedef uint64_t st_tick;", "typedef int64_t st_tick"},
		{"double x;\n\tdouble y;", "double y;\n\tdouble x;", "st_transform has double x at byte 8"},
		{"uint32_t reserved[4];", "uint32_t reserved[6];", "st_room has 88 bytes"},

		{"uint32_t reserved[4];", "uint32_t fresh;\n\tuint32_t reserved[3];", ""},
		{"ST_WAKE = 13", "ST_WAKE = 13, ST_FRESH = 14", ""},
		{"ST_ABI_MINOR = 0", "ST_ABI_MINOR = 1", ""},
		{"st_status st_shutdown(void);", "st_status st_shutdown(void);\n/* [any] */\nst_status st_fresh(void);", ""},
		{"const st_rules *rules", "ST_OPTIONAL const st_rules *renamed", ""},
	} {
		changed := strings.Replace(released, c.old, c.changed, 1)
		gone := strings.Join(frozen.Missing(promised, promises(changed)), "\n")
		if changed == released || !strings.Contains(gone, c.gone) || c.gone == "" && gone != "" {
			t.Errorf("with %q these are gone, not %q:\n%s", c.changed, c.gone, gone)
		}
	}
}
