package main

import (
	"errors"
	"io"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/shadowtick/shadowtick/internal/manual"
)

const top = "../.."

var (
	shellWord = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"|&;()<>])+|[|&;()<>]+`)
	unquote   = strings.NewReplacer(`'`, "", `"`, "")
	setting   = regexp.MustCompile(`^[A-Z_]+=`)
)

// commandsIn returns the words of each command on a line of shell, without settings, redirections and comments.
func commandsIn(line string) [][]string {
	all := [][]string{nil}
	for words := shellWord.FindAllString(strings.TrimPrefix(line, "$ "), -1); len(words) > 0 && words[0][0] != '#'; words = words[1:] {
		switch word, last := words[0], &all[len(all)-1]; {
		case strings.ContainsAny(word[:1], "<>"):
			words = words[min(1, len(words)-1):]
		case strings.ContainsAny(word[:1], "|&;()"):
			all = append(all, nil)
		case *last != nil || !setting.MatchString(word):
			*last = append(*last, unquote.Replace(word))
		}
	}
	return all
}

// parses runs nothing. A command that prose only mentions may leave out what is required.
func parses(args []string, mention bool) error {
	helped := false
	parser, err := kong.New(new(commands), kong.Writers(io.Discard, io.Discard), kong.Exit(func(int) { helped = true }),
		helpVars())
	if err != nil {
		return err
	}
	if mention {
		trace, err := kong.Trace(parser, args)
		if err != nil {
			return err
		}
		return trace.Error
	}
	if _, err = parser.Parse(args); helped {
		return nil
	}
	return err
}

// checkCommand holds the arguments of shadowtick to its grammar, and looks for the files of this module that a command names.
func checkCommand(words []string, mention bool) (err error) {
	if len(words) < 2 || words[0] != "go" && words[0] != "shadowtick" {
		return nil
	}
	for i, word := range words {
		folder := words[0] == "go" && strings.HasPrefix(word, "./") && words[i-1] != "-o"
		if folder || strings.HasPrefix(word, "examples/") {
			_, missing := os.Stat(path.Join(top, strings.TrimSuffix(word, "...")))
			err = errors.Join(err, missing)
		}
	}
	if words[0] == "shadowtick" {
		return errors.Join(err, parses(words[1:], mention))
	}
	if len(words) > 3 && slices.Equal(words[1:3], []string{"run", "./cmd/shadowtick"}) {
		return errors.Join(err, parses(words[3:], mention))
	}
	return err
}

// wrongCommands returns "page:line: cause" for each.
func wrongCommands(page manual.Page) (wrong []string) {
	check := func(at manual.Code, line string, mention bool) {
		for _, words := range commandsIn(line) {
			if err := checkCommand(words, mention); err != nil {
				wrong = append(wrong, at.Place()+": "+err.Error())
			}
		}
	}
	for _, block := range slices.Concat(page.In("sh"), page.In("console"), page.In("")) {
		begun := ""
		for line := range strings.Lines(block.Text) {
			if start, goesOn := strings.CutSuffix(line, "\\\n"); goesOn {
				begun += start
			} else {
				if block.Language != "console" || strings.HasPrefix(begun+line, "$ ") {
					check(block, begun+line, false)
				}
				begun = ""
			}
			block.Line++
		}
	}
	for _, span := range page.Spans() {
		check(span, span.Text, true)
	}
	return wrong
}

func TestTheManualsCommandsParse(t *testing.T) {
	for _, page := range manual.Pages(t, top) {
		for _, wrong := range wrongCommands(page) {
			t.Error(wrong)
		}
	}
}

func TestAWrongCommandInTheManualIsCaught(t *testing.T) {
	for text, want := range map[string]string{
		"    shadowtick run --ticks 1 > out.txt # --gone":     "",
		"`shadowtick join URL [SCENE]`":                       "",
		"```console\n$ shadowtick --help\nshadowtick is\n```": "",
		"    shadowtick run --gone":                           "a.md:1: unknown flag --gone",
		"    shadowtick run \\\n      --ticks many":           "a.md:2: --ticks",
		"```sh\nA=1 go run ./cmd/shadowtick verify\n```":      "a.md:2: expected",
		"```console\n$ echo '|' | shadowtick gone\n```":       "a.md:2: unexpected argument gone",
		"Try\n`shadowtick run --gone`":                        "a.md:2: unknown flag --gone",
		"    go run ./examples/gone":                          "a.md:1: ",
		"    shadowtick run examples/gone.json":               "a.md:1: ",
	} {
		if got := strings.Join(wrongCommands(manual.Parse("a.md", text)), "\n"); !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%q gave %q, not %q", text, got, want)
		}
	}
}

func TestTheManualShowsTheAnswerToABadQuery(t *testing.T) {
	got := invoke(t.Context(), "\n\n"+`{"op": "cats"}`+"\n", "query", doorScene).stdout
	if !slices.ContainsFunc(manual.Blocks(t, top, "json"), func(block manual.Code) bool { return block.Text == got }) {
		t.Errorf("docs/cli.md does not show %s", got)
	}
}
