// Package manual reads this module's Markdown, for the tests that hold it to the code.
package manual

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

// Page is a Markdown file, taken apart.
type Page struct {
	Path   string // from the top of the module, with slashes
	Blocks []Code
	Prose  string // the page with empty lines in place of its blocks
}

// Code is a block, fenced or indented, or a span between backquotes.
type Code struct {
	Path     string
	Line     int    // of the start of Text
	Language string // as the fence says
	Text     string
}

// Place returns "path:line".
func (c Code) Place() string { return fmt.Sprintf("%s:%d", c.Path, c.Line) }

// Pages returns every page of the module whose top folder is given.
func Pages(t testing.TB, top string) (pages []Page) {
	t.Helper()
	files := os.DirFS(top)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := path.Base(name); {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (name == "build" || base == "node_modules" || base[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) != ".md":
			return nil
		}
		text, err := fs.ReadFile(files, name)
		pages = append(pages, Parse(name, string(text)))
		return err
	})
	if err != nil || len(pages) == 0 {
		t.Fatalf("no pages under %s: %v", top, err)
	}
	return pages
}

// Blocks returns the module's blocks in one language.
func Blocks(t testing.TB, top, language string) (blocks []Code) {
	t.Helper()
	for _, page := range Pages(t, top) {
		blocks = append(blocks, page.In(language)...)
	}
	return blocks
}

var (
	fence = regexp.MustCompile("^ *(```+|~~~+) *([^`]*)$")
	span  = regexp.MustCompile("`[^`]+`")
)

// Parse takes a page apart.
func Parse(name, text string) Page {
	page := Page{Path: name}
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i := 0; i < len(lines); i++ {
		block, start := Code{Path: name, Line: i + 1}, i
		if opening := fence.FindStringSubmatch(lines[i]); opening != nil {
			block.Line, block.Language = i+2, strings.TrimSpace(opening[2])
			for i++; i < len(lines) && strings.TrimSpace(lines[i]) != opening[1]; i++ {
				block.Text += lines[i] + "\n"
			}
		} else if i == 0 || lines[i-1] == "" {
			for ; i < len(lines) && strings.HasPrefix(lines[i], "    "); i++ {
				block.Text += lines[i][4:] + "\n"
			}
			i = max(i-1, start)
		}
		if block.Text != "" {
			page.Blocks = append(page.Blocks, block)
			clear(lines[start:min(i+1, len(lines))])
		}
	}
	page.Prose = strings.Join(lines, "\n")
	return page
}

// In returns the page's blocks in one language.
func (p Page) In(language string) (blocks []Code) {
	for _, block := range p.Blocks {
		if block.Language == language {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// Spans returns the code within the page's prose.
func (p Page) Spans() (spans []Code) {
	for _, at := range span.FindAllStringIndex(p.Prose, -1) {
		spans = append(spans, p.cut(at[0]+1, at[1]-1))
	}
	return spans
}

var link = regexp.MustCompile(`\]\(([^)\s]+)\)`)

// Links returns the target of each link and image.
func (p Page) Links() (targets []Code) {
	masked := span.ReplaceAllStringFunc(p.Prose, func(s string) string { return strings.Repeat(" ", len(s)) })
	for _, at := range link.FindAllStringSubmatchIndex(masked, -1) {
		targets = append(targets, p.cut(at[2], at[3]))
	}
	return targets
}

func (p Page) cut(from, to int) Code {
	return Code{Path: p.Path, Line: 1 + strings.Count(p.Prose[:from], "\n"), Text: strings.ReplaceAll(p.Prose[from:to], "\n", " ")}
}

var (
	heading     = regexp.MustCompile(`(?m)^#+ +(.*\S)`)
	punctuation = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// Anchors returns the name that GitHub gives to each heading.
func (p Page) Anchors() (anchors []string) {
	seen := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(p.Prose, -1) {
		title := punctuation.ReplaceAllString(link.ReplaceAllString(match[1], ""), "")
		anchor := strings.ReplaceAll(strings.ToLower(title), " ", "-")
		if seen[anchor]++; seen[anchor] > 1 {
			anchor = fmt.Sprint(anchor, "-", seen[anchor]-1)
		}
		anchors = append(anchors, anchor)
	}
	return anchors
}
