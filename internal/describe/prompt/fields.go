package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/tree"
)

const (
	maxNesting = 4  // to which lists of lists are spelt out
	maxPattern = 40 // bytes, past which a description says it better
)

// Outline describes a normalised document: what its root is, such as "a list of
// text", and a line for each field, to be read under that indent.
func Outline(doc *tree.Node, indent string) (root, fields string) {
	o := &outliner{Unfolder: schemadoc.NewUnfolder(doc), listed: map[string]string{}}
	root, objects := o.value(o.Forms(doc), 0)
	o.objects(objects, "the top level", indent)
	return root, o.String()
}

type outliner struct {
	*schemadoc.Unfolder
	strings.Builder
	listed map[string]string // for each object whose fields are written, under which name
}

// value puts the forms into words, and returns the objects whose fields explain them.
func (o *outliner) value(forms []schemadoc.Form, nesting int) (words string, objects []schemadoc.Form) {
	var options []string
	for _, form := range forms {
		option, inner := o.form(form, nesting)
		if objects = append(objects, inner...); !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	return cmp.Or(strings.Join(options, ", or "), "nothing"), objects
}

func (o *outliner) form(form schemadoc.Form, nesting int) (words string, objects []schemadoc.Form) {
	if values, limited := form.Values(); limited {
		return choice(values), nil
	}
	words = schemadoc.Kinds[form.Type].String()
	var demands []string
	for _, entry := range form.Constraints() {
		noise := entry.Key == "pattern" && len(entry.Text) > maxPattern && form.Get("description") != nil
		if demand, telling := schemadoc.Words(entry); telling && !noise {
			demands = append(demands, demand)
		}
	}
	if len(demands) > 0 {
		words += " that must " + strings.Join(demands, " and ")
	}
	part := func(label string, schemas []*tree.Node) {
		if forms := o.Forms(schemas...); nesting < maxNesting && len(forms) > 0 && forms[0].Type != schemadoc.TypeAny {
			inner, more := o.value(forms, nesting+1)
			words, objects = words+"; "+label+" is "+inner, append(objects, more...)
		}
	}
	switch form.Type {
	case schemadoc.TypeArray:
		for i := range form.PrefixLen() {
			part(fmt.Sprint("item ", i+1), form.Item(i))
		}
		part("each item", form.Item(form.PrefixLen()))
	case schemadoc.TypeObject:
		if len(form.Properties()) > 0 {
			objects = append(objects, form)
		}
		if rest, open := form.Rest(); open {
			part("each value under a key of your choice", rest)
		}
	}
	return words, objects
}

func choice(values []*tree.Node) string {
	names := make([]string, len(values))
	for i, value := range values {
		if names[i] = string(value.AppendJSON(nil)); value.Kind == tree.String {
			names[i] = Name(value.Text)
		}
	}
	if len(names) == 1 {
		return "exactly " + names[0]
	}
	return "one of: " + strings.Join(names, ", ")
}

// objects lists the fields of the objects that a value may be or hold.
func (o *outliner) objects(objects []schemadoc.Form, name, indent string) {
	if len(objects) == 1 {
		o.fields(objects[0], name, indent)
		return
	}
	for i, object := range objects {
		label := fmt.Sprint("form ", i+1)
		o.line(indent, "In "+label+":", schemadoc.TextOf(object.Get("title")))
		o.fields(object, label+" of "+name, indent+"  ")
	}
}

func (o *outliner) fields(object schemadoc.Form, name, indent string) {
	key := o.FormKey(object)
	if first, ok := o.listed[key]; ok {
		o.line(indent, "The fields are those of "+first+".", "")
		return
	}
	o.listed[key] = name
	for _, property := range object.Properties() {
		forms, presence := o.Forms(property.Schemas...), "required"
		if len(forms) == 0 {
			continue
		}
		description := schemadoc.TextOf(forms[0].Get("description"))
		if !property.Required {
			forms, presence = schemadoc.Filled(forms), "optional"
		}
		if fallback := forms[0].Get("default"); fallback != nil && fallback.Kind != tree.Null {
			presence += ", default " + strings.TrimPrefix(choice([]*tree.Node{fallback}), "exactly ")
		}
		words, objects := o.value(forms, 0)
		o.line(indent, fmt.Sprintf("- %s (%s): %s.", Name(property.Key), presence, words), description)
		o.objects(objects, Name(property.Key), indent+"  ")
	}
}

func (o *outliner) line(indent, text, description string) {
	o.WriteString(indent + strings.TrimSpace(text+" "+Line(description)) + "\n")
}
