package prompt

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/tree"
)

const (
	maxNesting  = 4  // to which lists of lists are spelt out
	maxIndent   = 16 // spaces, past which a mapping gets a section of its own
	maxPattern  = 40 // bytes, past which a description or a sample says it better
	maxRepeated = 20 // values of an enum that are listed wherever it is used
)

// Outline describes a normalised document: what its root is, such as "a list of
// text", and a line for each key, under that indent. What the document uses in
// several places is spelt out once, so the outline grows with the document alone.
func Outline(doc *tree.Node, indent string) (root, keys string) {
	o := &outliner{Unfolder: schemadoc.NewUnfolder(doc), owners: map[string]string{}, at: "the top level"}
	root, objects := o.value(o.Forms(doc), 0)
	o.objects(objects, o.at, indent)
	for i := 0; i < len(o.sections); i++ {
		o.line(indent, "The keys of "+sectionName(i)+":", "")
		o.alternatives(o.sections[i], sectionName(i), indent)
	}
	return root, o.String()
}

type outliner struct {
	*schemadoc.Unfolder
	strings.Builder
	owners   map[string]string  // for each mapping, union and long enum, the name under which it is spelt out
	sections [][]schemadoc.Form // the mappings that lie too deep to be listed in place
	at       string             // the key being described
}

func sectionName(i int) string { return fmt.Sprint("mapping ", i+1) }

// value puts the forms into words, and returns the objects whose keys explain them.
func (o *outliner) value(forms []schemadoc.Form, nesting int) (words string, objects []schemadoc.Form) {
	var options []string
	for _, form := range forms {
		option, inner := o.form(form, nesting)
		options, objects = append(options, option), append(objects, inner...)
	}
	return cmp.Or(strings.Join(schemadoc.Distinct(options), "; or "), "nothing"), objects
}

func (o *outliner) form(form schemadoc.Form, nesting int) (words string, objects []schemadoc.Form) {
	if form.Values != nil {
		return o.enum(form), nil
	}
	words, details := schemadoc.Kinds[form.Type].String(), limitsOf(form)
	part := func(label string, schemas []*tree.Node) {
		forms := o.Forms(schemas...)
		if nesting == maxNesting || len(forms) == 0 || forms[0].Type == schemadoc.TypeAny {
			return
		}
		inner, more := o.value(forms, nesting+1)
		objects = append(objects, more...)
		if label == "each item" && inner == schemadoc.Kinds[forms[0].Type].String() {
			words += " of " + plural(inner)
		} else {
			details += "; " + label + " is " + inner
		}
	}
	switch form.Type {
	case schemadoc.TypeArray:
		label := "each item"
		for i := range form.PrefixLen() {
			part(fmt.Sprint("item ", i+1), form.Item(i))
			label = "each further item"
		}
		part(label, form.Item(form.PrefixLen()))
	case schemadoc.TypeObject:
		if form.ListsKeys() {
			objects = append(objects, form)
		}
		if rest, open := form.Rest(); open {
			part("each value under a key of your choice", rest)
		}
	}
	return words + details, objects
}

// plural turns "a number" into "numbers", and leaves "text" as it is.
func plural(kind string) string {
	if noun, counted := strings.CutPrefix(kind, "a "); counted {
		return noun + "s"
	}
	return kind
}

// limitsOf returns the constraints of a form and any sample of it, each after a comma.
func limitsOf(form schemadoc.Form) (words string) {
	sample := form.Get("examples").Item(0)
	for _, entry := range form.Constraints() {
		demand, sufficient := form.Words(entry)
		saidBetter := entry.Key == "pattern" && len(entry.Text) > maxPattern && cmp.Or(sample, form.Get("description")) != nil
		if saidBetter || !sufficient {
			continue
		}
		if state, ok := strings.CutPrefix(strings.Replace(demand, "not be ", "be not ", 1), "be "); ok {
			words += ", " + state
		} else {
			words += ", must " + demand
		}
	}
	if sample != nil && sample.IsScalar() && form.Get("pattern") != nil {
		words += ", such as " + literal(sample)
	}
	return words
}

func (o *outliner) enum(form schemadoc.Form) string {
	key := o.FormKey(form)
	if owner, ok := o.owners[key]; ok {
		return "one of the values of " + owner
	}
	values := form.Values
	if len(values) > maxRepeated {
		o.owners[key] = o.at
	} else if allowed := valuesOf(form, maxRepeated); allowed != nil {
		values = allowed
	}
	if len(values) == 1 {
		return "exactly " + literal(values[0])
	}
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = literal(value)
	}
	return "one of: " + strings.Join(names, ", ")
}

func literal(value *tree.Node) string {
	if value.Kind == tree.String {
		return Name(value.Text)
	}
	return string(value.AppendJSON(nil))
}

// objects lists the keys of the objects that a value may be or hold.
func (o *outliner) objects(objects []schemadoc.Form, name, indent string) {
	key := o.FormKey(objects...)
	if _, listed := o.owners[key]; !listed && len(indent) > maxIndent && len(objects) > 0 {
		o.owners[key], o.sections = sectionName(len(o.sections)), append(o.sections, objects)
	}
	if owner, listed := o.owners[key]; listed {
		o.line(indent, "It has the keys of "+owner+".", "")
	} else if len(objects) > 0 {
		o.owners[key] = name
		o.alternatives(objects, name, indent)
	}
}

func (o *outliner) alternatives(objects []schemadoc.Form, name, indent string) {
	if len(objects) == 1 {
		o.keys(objects[0], indent)
		return
	}
	label := "Either:"
	for i, object := range objects {
		o.line(indent, label, object.Text("title"))
		o.objects(objects[i:i+1], fmt.Sprint("alternative ", i+1, " of ", name), indent+"  ")
		label = "Or:"
	}
}

func (o *outliner) keys(object schemadoc.Form, indent string) {
	for _, property := range object.Properties() {
		forms := o.Forms(property.Schemas...)
		if len(forms) == 0 {
			continue
		}
		name, description, presence := Name(property.Key), forms[0].Text("description"), "required "
		if !property.Required {
			forms, presence = schemadoc.Filled(forms), "optional " // it is to be left out instead
		}
		if strings.HasPrefix(name, "optional_") && !property.Required {
			presence = ""
		}
		o.at = name
		words, objects := o.value(forms, 0)
		if forms[0].Values != nil && presence != "" {
			presence = strings.TrimSpace(presence) + ", "
		}
		if value := forms[0].Default(); value != nil {
			words += "; default " + literal(value)
		}
		text := "- " + name + " (" + presence + strings.TrimPrefix(words, "a ") + ")"
		if Line(description) != "" {
			text += ":"
		}
		o.line(indent, text, description)
		o.objects(objects, name, indent+"  ")
	}
}

func (o *outliner) line(indent, text, description string) {
	o.WriteString(indent + strings.TrimSpace(text+" "+Line(description)) + "\n")
}
