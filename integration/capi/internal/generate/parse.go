package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	preprocessorPattern = regexp.MustCompile(`(?s:#ifdef __cplusplus.*?#endif)|(?m:^#.*$)`)
	commentPattern      = regexp.MustCompile(`(?s)/\*(.*?)\*/`)
	statementPattern    = regexp.MustCompile(`(?s)^((?:\s|/\*.*?\*/)*)((?:\{.*?\}|[^;{])*);`)
	aliasPattern        = regexp.MustCompile(`^typedef (u?int(?:32|64)_t) (st_\w+)$`)
	enumPattern         = regexp.MustCompile(`^enum \{(.*)\}$`)
	constantPattern     = regexp.MustCompile(`^ ?(ST_\w+) = (-?\d+) ?$`)
	recordPattern       = regexp.MustCompile(`^typedef struct (st_\w+) \{(.*); \} st_\w+$`)
	fieldPattern        = regexp.MustCompile(`^ (\w+) (\w+)(?:\[(\d+)\])?$`)
	callbackPattern     = regexp.MustCompile(`^typedef (\w+) \(\*(st_\w+)\)\((void \*user, .*)\)$`)
	functionPattern     = regexp.MustCompile(`^(\w+) (st_\w+)\((.*)\)$`)
	paramPattern        = regexp.MustCompile(`^(ST_OPTIONAL )?(const )?(\w+) (\*)?(\w+)$`)
	threadsPattern      = regexp.MustCompile(`\[(any|host|writer)\]$`)
)

// parse reads the small part of C that the header keeps to, and refuses the rest.
func parse(source string) (*header, error) {
	h := &header{source: source}
	source = preprocessorPattern.ReplaceAllString(source, "")
	for {
		m := statementPattern.FindStringSubmatch(source)
		if m == nil {
			break
		}
		source = source[len(m[0]):]
		var doc string
		if comments := commentPattern.FindAllStringSubmatch(m[1], -1); comments != nil {
			doc = squeeze(strings.ReplaceAll(comments[len(comments)-1][1], "\n *", "\n"))
		}
		if err := h.declare(squeeze(commentPattern.ReplaceAllString(m[2], "")), doc); err != nil {
			return nil, err
		}
	}
	if rest := squeeze(commentPattern.ReplaceAllString(source, "")); rest != "" {
		return nil, fmt.Errorf("cannot read %q", rest)
	}
	return h, nil
}

func squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }

func (h *header) declare(statement, doc string) error {
	if m := aliasPattern.FindStringSubmatch(statement); m != nil {
		h.aliases = append(h.aliases, alias{name: m[2], base: m[1]})
		return nil
	}
	if m := enumPattern.FindStringSubmatch(statement); m != nil {
		return h.declareEnum(m[1])
	}
	if m := recordPattern.FindStringSubmatch(statement); m != nil {
		return h.declareRecord(m[1], m[2])
	}
	if m := callbackPattern.FindStringSubmatch(statement); m != nil {
		params, err := parseParams(m[3])
		h.callbacks = append(h.callbacks, function{name: m[2], result: m[1], doc: doc, params: params})
		return err
	}
	m := functionPattern.FindStringSubmatch(statement)
	if m == nil {
		return fmt.Errorf("cannot read %q", statement)
	}
	threads := threadsPattern.FindStringSubmatch(doc)
	if threads == nil {
		return fmt.Errorf("%s does not say which threads may call it: end its comment with [any], [host] or [writer]", m[2])
	}
	params, err := parseParams(m[3])
	h.functions = append(h.functions, function{name: m[2], result: m[1], doc: doc, threads: threads[1], params: params})
	return err
}

func (h *header) declareEnum(body string) error {
	var e enum
	for item := range strings.SplitSeq(body, ",") {
		m := constantPattern.FindStringSubmatch(item)
		if m == nil {
			return fmt.Errorf("cannot read the constant %q: give it a decimal value", item)
		}
		value, err := strconv.ParseInt(m[2], 10, 32)
		if err != nil {
			return err
		}
		e = append(e, constant{m[1], value})
	}
	h.enums = append(h.enums, e)
	return nil
}

func (h *header) declareRecord(name, body string) error {
	r := record{name: name}
	for item := range strings.SplitSeq(body, ";") {
		m := fieldPattern.FindStringSubmatch(item)
		if m == nil {
			return fmt.Errorf("cannot read the field %q of %s", item, name)
		}
		length, _ := strconv.Atoi(m[3]) // 0 unless it is an array
		r.fields = append(r.fields, field{name: m[2], kind: m[1], length: length})
	}
	err := h.layOut(&r)
	h.records = append(h.records, r)
	return err
}

func parseParams(list string) (params []param, err error) {
	if list == "void" {
		return nil, nil
	}
	for item := range strings.SplitSeq(list, ", ") {
		m := paramPattern.FindStringSubmatch(item)
		if m == nil {
			return nil, fmt.Errorf("cannot read the parameter %q", item)
		}
		params = append(params, param{name: m[5], kind: m[3], optional: m[1] != "", constant: m[2] != "", pointer: m[4] != ""})
	}
	return params, nil
}
