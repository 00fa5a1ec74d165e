package dialect

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// maxWritten bounds the forms of the output, in which shared definitions are written
// out in full. An enum counts as one more for every valuesPerForm.
const (
	maxWritten    = 50_000
	valuesPerForm = 10
)

// notInName matches what llama.cpp does not tell apart in the names of definitions.
var notInName = regexp.MustCompile(`[^a-zA-Z0-9]`)

var errTooLarge = errors.New("the schema is too large once its references and unions are written out")

// Reshape returns a normalised document in the dialect, and a sentence for each
// constraint that the provider will not enforce. Only recursion keeps its $ref.
func (d Dialect) Reshape(doc *tree.Node) (out *tree.Node, left []string, err error) {
	r := d.reshape(doc, size{})
	return r.out, schemadoc.Distinct(r.left), r.err
}

// reshape writes doc for a request of which other schemas have used a part. Variants
// make a schema larger, so it does without them if it must.
func (d Dialect) reshape(doc *tree.Node, used size) (r *reshaper) {
	for _, withVariants := range []bool{true, false} {
		r = &reshaper{
			Dialect:      d,
			Unfolder:     schemadoc.NewUnfolder(doc),
			withVariants: withVariants,
			names:        schemadoc.Names{},
			visits:       map[string]*visit{},
			size:         size{strictSchemas: 1}.after(used),
		}
		if r.root(doc); r.err == nil || !r.hasVariants {
			break
		}
	}
	return r
}

type reshaper struct {
	Dialect
	*schemadoc.Unfolder
	withVariants bool
	hasVariants  bool
	names        schemadoc.Names
	visits       map[string]*visit // the lists and objects being written, and the recursive ones
	defs         []*tree.Node
	written      int
	size         size

	out  *tree.Node
	left []string
	err  error
}

func (r *reshaper) root(doc *tree.Node) {
	forms := r.Forms(doc)
	if r.objectRoot {
		if forms = schemadoc.Objects(forms); len(forms) != 1 {
			r.err = errors.New("the root must be one object; put the value under a key")
			return
		}
	}
	r.out = r.union(forms, place{})
	r.err = cmp.Or(r.err, r.size.within(r.limits))
	if len(r.defs) > 0 {
		schemadoc.Set(r.out, "$defs", schemadoc.Map(r.defs...))
	}
}

// A visit is a list or an object that is being written, or is a definition.
type visit struct {
	at   place
	name string // once it turns out to be recursive
	done bool
}

// A place is where a value stands.
type place struct {
	path      string
	depth     int // in objects
	optionals int // optional keys on the way
}

func (p place) String() string { return cmp.Or(strings.TrimPrefix(p.path, "."), "the root") }

func (p place) to(step string) place {
	const longest = 400
	if p.path += diag.Printable(diag.Clip(step)); len(p.path) > longest {
		p.path = "…" + strings.ToValidUTF8(p.path[len(p.path)-longest/2:], "")
	}
	return p
}

func (r *reshaper) fail(at place, reason string) *tree.Node {
	r.err = cmp.Or(r.err, fmt.Errorf("%s %s", at, reason))
	return schemadoc.Map()
}

// leave notes a constraint that is left to the decoder.
func (r *reshaper) leave(at place, demand string) {
	r.left = append(r.left, at.String()+" must "+demand)
}

// union returns the schema of a value that has one of the forms.
func (r *reshaper) union(forms []schemadoc.Form, at place) *tree.Node {
	if r.written += len(forms); r.written > maxWritten || slices.ContainsFunc(forms, func(f schemadoc.Form) bool { return f.Partial }) {
		r.err = cmp.Or(r.err, errTooLarge)
	}
	if r.err != nil || len(forms) == 0 {
		return r.fail(at, "allows no value")
	}
	shared := forms[0].Get("description")
	differs := func(f schemadoc.Form) bool { return f.Type != schemadoc.TypeNull && f.Get("description") != shared }
	if slices.ContainsFunc(forms, differs) {
		shared = nil
	}
	var options []*tree.Node
	for _, form := range forms {
		option := r.form(form, at.option(form, forms))
		if shared == nil {
			option = describe(option, form.Text("description"))
		}
		options = append(options, option)
	}
	if len(options) > 1 && slices.ContainsFunc(forms, schemadoc.Form.Exclusive) {
		r.leave(at, "fit only one of its forms")
	}
	return describe(describe(anyOf(options), defaultOf(forms[0])), tree.TextOf(shared))
}

// anyOf returns the union of the options, with those of a bare union among them in its place.
func anyOf(options []*tree.Node) *tree.Node {
	if len(options) == 1 {
		return options[0]
	}
	var flat []*tree.Node
	for _, option := range options {
		if inner := option.Get("anyOf"); inner != nil && len(option.Kids) == 1 {
			flat = append(flat, inner.Kids...)
		} else {
			flat = append(flat, option)
		}
	}
	return schemadoc.AnyOf(flat...)
}

// defaultOf puts a default into words, since not every provider takes the keyword.
func defaultOf(form schemadoc.Form) string {
	if value := form.Default(); value != nil {
		return "The default is " + string(value.AppendJSON(nil)) + "."
	}
	return ""
}

// option names a form by its title, if that tells it from the other forms.
func (p place) option(form schemadoc.Form, forms []schemadoc.Form) place {
	title := form.Get("title")
	if title != nil && (title != forms[0].Get("title") || title != forms[len(forms)-1].Get("title")) {
		return p.to("(" + title.Text + ")")
	}
	return p
}

// describe puts text at the start of a schema's description.
func describe(schema *tree.Node, text string) *tree.Node {
	if text == "" {
		return schema
	}
	if schemadoc.Has(schema, "$ref") { // which may have no siblings
		schema = schemadoc.AnyOf(schema)
	}
	if rest := schema.Get("description"); rest != nil {
		text += "\n" + rest.Text
	}
	out := schemadoc.Map(slices.Clone(schema.Kids)...)
	schemadoc.Delete(out, "description")
	out.Kids = slices.Insert(out.Kids, 0, schemadoc.Entry("description", schemadoc.Text(text)))
	return out
}

// form returns the schema of one form, or a reference if it lies within itself.
func (r *reshaper) form(form schemadoc.Form, at place) *tree.Node {
	if form.Type != schemadoc.TypeObject && form.Type != schemadoc.TypeArray {
		return r.body(form, at)
	}
	// One place may limit a definition further than another, and then they cannot share it.
	key := r.FormKey(form) + r.ConstraintKey(form)
	if outer := r.visits[key]; outer != nil {
		return r.refer(outer, at)
	}
	v := &visit{at: at}
	r.visits[key] = v
	body := r.body(form, at)
	if v.name == "" {
		delete(r.visits, key)
		return body
	}
	v.done = true
	r.defs = append(r.defs, schemadoc.Entry(v.name, body.Clone()))
	if at.path == "" {
		return body
	}
	return r.refer(v, at)
}

func (r *reshaper) refer(target *visit, at place) *tree.Node {
	switch {
	case r.recursion == never:
		return r.fail(at, "is recursive, which this dialect cannot express")
	case r.recursion == throughOptionalKeys && !target.done && at.optionals == target.at.optionals:
		return r.fail(at, "is recursive through required keys only, which this dialect cannot express; make one optional")
	case target.name == "":
		target.name = r.names.Take(cmp.Or(notInName.ReplaceAllString(diag.Clip(target.at.path), ""), "root"))
	}
	return schemadoc.Ref(target.name)
}
