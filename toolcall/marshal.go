package toolcall

import (
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/decode"
)

// value returns the document that stands for r.
func (r Result) value() (decode.Value, error) {
	if err := r.Validate(); err != nil {
		return decode.Value{}, err
	}
	if r.OK {
		return decode.ValueOf("OK")
	}
	written := slices.Clone(r.Calls)
	for i, call := range written {
		written[i].Arguments = call.arguments()
	}
	return decode.ValueOf(batch{written})
}

// MarshalJSON writes "OK" or {"tool_call": […]}. It fails for a result that is not valid.
func (r Result) MarshalJSON() ([]byte, error) {
	value, err := r.value()
	if err != nil {
		return nil, err
	}
	return value.MarshalJSON()
}

// MarshalYAML has yaml.v3 write the same document as [Result.MarshalJSON].
func (r Result) MarshalYAML() (any, error) { return r.value() }

// UnmarshalJSON reads what [Result.MarshalJSON] writes, with no repair. A model's
// reply needs [Decode].
func (r *Result) UnmarshalJSON(data []byte) error {
	var value decode.Value
	if err := value.UnmarshalJSON(data); err != nil {
		return err
	}
	return r.set(value)
}

// UnmarshalYAML is [Result.UnmarshalJSON] for yaml.v3.
func (r *Result) UnmarshalYAML(node *yaml.Node) error {
	var value decode.Value
	if err := value.UnmarshalYAML(node); err != nil {
		return err
	}
	return r.set(value)
}

// set is the inverse of [Result.value].
func (r *Result) set(value decode.Value) error {
	var b batch
	if value.String() != `"OK"` {
		if _, err := value.Decode(&b, decode.Strict()); err != nil {
			return err
		}
	}
	*r = b.result()
	return nil
}
