package diag

import (
	"maps"
	"slices"
)

// A RepairCode names one kind of repair. Codes are stable: callers match on them.
type RepairCode string

// Repairs made while finding the data.
var (
	Fence          = repair("fence", "skipped a code fence")
	Envelope       = repair("envelope", "skipped a tag around the data")
	Token          = repair("token", "skipped a chat token or terminal escape")
	Prose          = repair("prose", "set aside prose around the data")
	Reasoning      = repair("reasoning", "set aside a reasoning block")
	LaterTurn      = repair("later-turn", "set aside turns that the model made up after its answer")
	RepeatedAnswer = repair("repeated-answer", "read a repeated answer once")
)

// Repairs made while reading values.
var (
	ColonInText   = repair("colon-in-text", "read a colon as part of the text")
	HashInText    = repair("hash-in-text", "read # as part of the text")
	SymbolInText  = repair("symbol-in-text", "read a symbol of YAML as part of the text")
	InnerQuote    = repair("inner-quote", "read a quote as part of the text")
	CurlyQuote    = repair("curly-quote", "read a curly quote as a straight one")
	MissingQuote  = repair("missing-quote", "closed a quote at the end of its line")
	Backslash     = repair("backslash", "read a backslash as it was meant")
	LineBreak     = repair("line-break", "kept a line break in the text")
	PythonLiteral = repair("python-literal", "read a Python literal")
	Comment       = repair("comment", "set aside a comment")
)

// Repairs made while reading structure.
var (
	TabIndent     = repair("tab-indent", "read tabs or no-break spaces as indentation")
	Indentation   = repair("indentation", "corrected the indentation")
	MissingSpace  = repair("missing-space", "supplied the space after a colon or dash")
	InlineDash    = repair("inline-dash", "read a list that starts on its key's line")
	Punctuation   = repair("punctuation", "read a full-width or mistaken mark as the one that it stands for")
	ExtraComma    = repair("extra-comma", "skipped a comma that is not needed")
	MissingComma  = repair("missing-comma", "supplied a comma")
	ExtraBracket  = repair("extra-bracket", "skipped a bracket that is not needed")
	MissingCloser = repair("missing-closer", "supplied a closing bracket or tag")
)

// Repairs made while fitting the data to what is wanted.
var (
	AsText         = repair("as-text", "read what looks like structure as text")
	Coercion       = repair("coercion", "converted a value to the wanted type")
	SingleItem     = repair("single-item", "read one item as a list")
	CommaList      = repair("comma-list", "converted between a list and comma-separated text")
	EmbeddedJSON   = repair("embedded-json", "read the JSON inside a string")
	JSONText       = repair("json-text", "wrote a mapping as JSON text")
	EnumSpelling   = repair("enum-spelling", "matched an allowed value spelt another way")
	KeySpelling    = repair("key-spelling", "matched a key spelt another way")
	Alias          = repair("alias", "matched a key by its alias")
	RepeatedKey    = repair("repeated-key", "read a repeated key once")
	MisplacedKey   = repair("misplaced-key", "moved a key to the one place that takes it")
	MissingWrapper = repair("missing-wrapper", "supplied a missing outer key")
	ExtraWrapper   = repair("extra-wrapper", "removed an outer key that is not needed")
	ExtraDash      = repair("extra-dash", "read keys that each have a dash as one mapping")
	EmptyAsAbsent  = repair("empty-as-absent", "read an empty value as absent")
	Commentary     = repair("commentary", "set aside commentary beside the data")
	IgnoredKey     = repair("ignored-key", "set aside a key that is ignored")
)

// Repairs made while reading tool calls.
var (
	OKSpelling = repair("ok-spelling", "read another spelling of OK")
	NativeCall = repair("native-call", "read a call in the model's own syntax")
	ToolName   = repair("tool-name", "matched a tool name written another way")
)

var repairMessages = map[RepairCode]string{}

// repair declares a code, with what the repair does.
func repair(code RepairCode, message string) RepairCode {
	repairMessages[code] = message
	return code
}

// RepairCodes lists every repair code, sorted.
func RepairCodes() []RepairCode { return slices.Sorted(maps.Keys(repairMessages)) }

// Message says what the repair does. It is empty for an unknown code.
func (c RepairCode) Message() string { return repairMessages[c] }
