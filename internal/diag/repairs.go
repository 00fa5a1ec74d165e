package diag

import (
	"maps"
	"slices"
)

// A RepairCode names one kind of repair. Codes are stable: callers match on them.
type RepairCode string

// Repairs made while finding the data.
const (
	Fence          RepairCode = "fence"
	Envelope       RepairCode = "envelope"
	Token          RepairCode = "token"
	Prose          RepairCode = "prose"
	Reasoning      RepairCode = "reasoning"
	LaterTurn      RepairCode = "later-turn"
	RepeatedAnswer RepairCode = "repeated-answer"
)

// Repairs made while reading values.
const (
	ColonInText   RepairCode = "colon-in-text"
	HashInText    RepairCode = "hash-in-text"
	SymbolInText  RepairCode = "symbol-in-text"
	InnerQuote    RepairCode = "inner-quote"
	CurlyQuote    RepairCode = "curly-quote"
	MissingQuote  RepairCode = "missing-quote"
	Backslash     RepairCode = "backslash"
	LineBreak     RepairCode = "line-break"
	PythonLiteral RepairCode = "python-literal"
	Comment       RepairCode = "comment"
)

// Repairs made while reading structure.
const (
	TabIndent     RepairCode = "tab-indent"
	Indentation   RepairCode = "indentation"
	MissingSpace  RepairCode = "missing-space"
	InlineDash    RepairCode = "inline-dash"
	Punctuation   RepairCode = "punctuation"
	ExtraComma    RepairCode = "extra-comma"
	MissingComma  RepairCode = "missing-comma"
	ExtraBracket  RepairCode = "extra-bracket"
	MissingCloser RepairCode = "missing-closer"
)

// Repairs made while fitting the data to what is wanted.
const (
	AsText         RepairCode = "as-text"
	Coercion       RepairCode = "coercion"
	SingleItem     RepairCode = "single-item"
	CommaList      RepairCode = "comma-list"
	EmbeddedJSON   RepairCode = "embedded-json"
	JSONText       RepairCode = "json-text"
	EnumSpelling   RepairCode = "enum-spelling"
	KeySpelling    RepairCode = "key-spelling"
	Alias          RepairCode = "alias"
	RepeatedKey    RepairCode = "repeated-key"
	MisplacedKey   RepairCode = "misplaced-key"
	MissingWrapper RepairCode = "missing-wrapper"
	ExtraWrapper   RepairCode = "extra-wrapper"
	ExtraDash      RepairCode = "extra-dash"
	EmptyAsAbsent  RepairCode = "empty-as-absent"
	Commentary     RepairCode = "commentary"
	IgnoredKey     RepairCode = "ignored-key"
)

// Repairs made while reading tool calls.
const (
	OKSpelling RepairCode = "ok-spelling"
	NativeCall RepairCode = "native-call"
	ToolName   RepairCode = "tool-name"
)

var repairMessages = map[RepairCode]string{
	Fence:          "skipped a code fence",
	Envelope:       "skipped a tag around the data",
	Token:          "skipped a chat token or terminal escape",
	Prose:          "set aside prose around the data",
	Reasoning:      "set aside a reasoning block",
	LaterTurn:      "set aside turns that the model made up after its answer",
	RepeatedAnswer: "read a repeated answer once",

	ColonInText:   "read a colon as part of the text",
	HashInText:    "read # as part of the text",
	SymbolInText:  "read a symbol of YAML as part of the text",
	InnerQuote:    "read a quote as part of the text",
	CurlyQuote:    "read a curly quote as a straight one",
	MissingQuote:  "closed a quote at the end of its line",
	Backslash:     "read a backslash as it was meant",
	LineBreak:     "kept a line break in the text",
	PythonLiteral: "read a Python literal",
	Comment:       "set aside a comment",

	TabIndent:     "read tabs or no-break spaces as indentation",
	Indentation:   "corrected the indentation",
	MissingSpace:  "supplied the space after a colon or dash",
	InlineDash:    "read a list that starts on its key's line",
	Punctuation:   "read a full-width or mistaken mark as the one that it stands for",
	ExtraComma:    "skipped a comma that is not needed",
	MissingComma:  "supplied a comma",
	ExtraBracket:  "skipped a bracket that is not needed",
	MissingCloser: "supplied a closing bracket or tag",

	AsText:         "read what looks like structure as text",
	Coercion:       "converted a value to the wanted type",
	SingleItem:     "read one item as a list",
	CommaList:      "converted between a list and comma-separated text",
	EmbeddedJSON:   "read the JSON inside a string",
	JSONText:       "wrote a mapping as JSON text",
	EnumSpelling:   "matched an allowed value spelt another way",
	KeySpelling:    "matched a key spelt another way",
	Alias:          "matched a key by its alias",
	RepeatedKey:    "read a repeated key once",
	MisplacedKey:   "moved a key to the one place that takes it",
	MissingWrapper: "supplied a missing outer key",
	ExtraWrapper:   "removed an outer key that is not needed",
	ExtraDash:      "read keys that each have a dash as one mapping",
	EmptyAsAbsent:  "read an empty value as absent",
	Commentary:     "set aside commentary beside the data",
	IgnoredKey:     "set aside a key that is ignored",

	OKSpelling: "read another spelling of OK",
	NativeCall: "read a call in the model's own syntax",
	ToolName:   "matched a tool name written another way",
}

// RepairCodes lists every repair code, sorted.
func RepairCodes() []RepairCode { return slices.Sorted(maps.Keys(repairMessages)) }

// Message says what the repair does. It is empty for an unknown code.
func (c RepairCode) Message() string { return repairMessages[c] }

// SetsAside reports whether the repair leaves words of the reply out of the value.
func (c RepairCode) SetsAside() bool {
	return c == Prose || c == Reasoning || c == LaterTurn || c == Comment || c == Commentary || c == IgnoredKey
}
