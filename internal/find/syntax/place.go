package syntax

import (
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A level is an open block collection.
type level struct {
	kind      tree.Kind
	col       int
	tabs      bool       // it is indented with tabs, so that a line with spaces alone is not comparable
	count     int        // of its entries so far
	list      *tree.Node // the latest of its values that is a block list
	hasEmpty  bool       // one of its keys has no value
	flush     bool       // it is a list whose items have had keys level with its dashes
	lowerCase bool       // its first key starts in lower case
}

// innerLevel returns the innermost open block collection.
func (r *Reader) innerLevel() *level { return &r.levels[len(r.levels)-1] }

// linesUp reports whether l stands in the column of an open collection of that kind.
func (r *Reader) linesUp(l *line, kind tree.Kind) bool { return r.levelAt(kind, l.col) >= 0 }

// continues reports whether the current line is the next entry of the innermost level.
func (r *Reader) continues() bool {
	l := &r.line
	if !l.placed && r.problem == nil {
		l.placed, l.owner = true, r.place(l)
	}
	return r.problem == nil && l.owner == len(r.levels)-1
}

// place returns the index of the level that l continues, or -1 if the data has ended.
func (r *Reader) place(l *line) int {
	if l.kind == endLine {
		r.checkFence(l)
		return -1
	}
	if l.col <= r.rootCol() && r.startsTrailer(l) {
		return -1
	}
	r.supplySpace(l)
	switch l.kind {
	case keyLine:
		return r.placeKey(l)
	case dashLine:
		return r.placeDash(l)
	default:
		if r.startsFullYAML(l.text) {
			r.leaveToYAML()
		}
		r.failStray(l)
		return -1
	}
}

// levelAt returns the index of the innermost level of that kind and column, or -1.
func (r *Reader) levelAt(kind tree.Kind, col int) int {
	for i := len(r.levels) - 1; i >= 0; i-- {
		if r.levels[i].kind == kind && r.levels[i].col == col {
			return i
		}
	}
	return -1
}

// around returns the nearest levels of a kind to the left and the right of col.
// A missing one is -1.
func (r *Reader) around(kind tree.Kind, col int) (outer, inner int) {
	outer, inner = -1, -1
	for i, lv := range r.levels {
		switch {
		case lv.kind != kind:
		case lv.col < col:
			outer = i
		case inner < 0:
			inner = i
		}
	}
	return outer, inner
}

// oneOff returns the level that is one column from col, if exactly one of the two is.
func (r *Reader) oneOff(outer, inner, col int) int {
	nearOuter := outer >= 0 && col-r.levels[outer].col == 1
	nearInner := inner >= 0 && r.levels[inner].col-col == 1
	switch {
	case nearOuter == nearInner:
		return -1
	case nearOuter:
		return outer
	default:
		return inner
	}
}

// placeKey finds the mapping of a key line. A key that lines up with none goes to
// the nearest, with a mark if it could belong elsewhere.
func (r *Reader) placeKey(l *line) int {
	if i := r.levelAt(tree.Map, l.col); i >= 0 {
		return i
	}
	if l.col == r.rootCol() && l.blanks > 0 {
		return -1 // the root is a list, and something else starts here
	}
	outer, inner := r.around(tree.Map, l.col)
	if l.key.name && r.isTabbedInItem(l, outer) {
		r.levels[outer].col, r.levels[outer].tabs = l.col, true
		return outer
	}
	if l.col < r.rootCol() {
		return r.placeLeftOfRoot(l)
	}
	r.repair(diag.Indentation, l.start, l.start+len(l.key.text))
	switch near := r.oneOff(outer, inner, l.col); {
	case inner >= 0 && near >= 0 && l.tabs == r.levels[near].tabs:
		return near
	case inner > 0 && r.slippedInItem(l, inner):
		return inner
	case inner >= 0:
		l.marks = tree.MayBeOuter
		return inner
	case outer == len(r.levels)-1:
		l.marks = r.weighDeeperKey(l)
		return outer
	case outer >= 0 && l.col <= r.levels[outer+1].col: // level with the dashes of a list, or left of them
		if near < 0 {
			l.marks = tree.MayBeOuter
		}
		return outer
	}
	r.fail(diag.AmbiguousPlace, l.start, l.start+len(l.key.text),
		"the key %s is indented under a list item that is not a mapping", diag.Quote(l.key.text))
	return -1
}

// isTabbedInItem reports whether l is one tab further in than the dash of an item, whose
// first key opened the level outer. That is as near to the key as tabs come.
func (r *Reader) isTabbedInItem(l *line, outer int) bool {
	if outer < 1 || !l.tabs {
		return false
	}
	list, keys := &r.levels[outer-1], &r.levels[outer]
	startsItem := list.kind == tree.List && keys.kind == tree.Map && keys.count == 1 && keys.col == list.col+len("- ")
	return startsItem && l.col == list.col+tabWidth && (list.tabs || list.col == 0)
}

// slippedInItem reports whether l belongs to the keys of a list item, which are the level inner:
// it stands between them and the dash, or level with the dash in a list that goes on below.
func (r *Reader) slippedInItem(l *line, inner int) bool {
	list, keys := &r.levels[inner-1], &r.levels[inner]
	if list.kind != tree.List || l.tabs != keys.tabs {
		return false
	}
	if l.col != list.col {
		return l.col == list.col+1 && keys.col == l.col+1
	}
	if l.isKeyAlone() && !list.flush {
		return false // the dashes below may be its own
	}
	for below := *l; !list.flush && below.kind != endLine && below.col >= l.col && below.blanks == 0; {
		below = r.lineBelow(&below)
		list.flush = below.kind == dashLine && below.col == l.col && below.blanks == 0
	}
	return list.flush
}

// weighDeeperKey weighs a key that is indented under a finished value. It is that
// value's sibling for sure only if it cannot be more of the value.
func (r *Reader) weighDeeperKey(l *line) tree.Marks {
	switch mapping := r.innerLevel(); {
	case l.tabs != mapping.tabs && len(r.levels) > 1:
		return tree.MayBeOuter
	case l.col == mapping.col+1 && l.key.name:
		return 0
	case !r.last.IsScalar(), mapping.hasEmpty, l.isKeyAlone() && !r.opensBlock(l): // some other line may have slipped
		return tree.MayBeOuter
	case r.last.Is(tree.MayBeText), r.last.IsPlainText() && !r.opensBlock(l):
		return tree.MayBeText
	}
	return 0
}

// opensBlock reports whether l has a name as its key, and a block mapping or list below it.
func (r *Reader) opensBlock(l *line) bool {
	below := r.lineBelow(l)
	return l.key.name && l.isKeyAlone() && below.col > l.col && below.isStructure()
}

// placeLeftOfRoot handles a first line that was indented by mistake. Otherwise a
// line to the left of all the data is no part of it.
func (r *Reader) placeLeftOfRoot(l *line) int {
	root := &r.levels[0]
	sameKind := (root.kind == tree.Map) == (l.kind == keyLine)
	followsFirst := root.count <= 1 && l.blanks == 0
	mayNest := root.count > 1 && r.pending[0].IsUnwritten() // the lines since the first may be its value
	slipped := root.col-l.col <= 1 && !mayNest || followsFirst
	if !sameKind || !slipped {
		if l.blanks == 0 {
			r.failLine(diag.AmbiguousPlace, l, "this line stands to the left of the data above it")
		}
		return -1
	}
	r.repair(diag.Indentation, r.Start, r.Start+1)
	root.col, root.tabs = l.col, l.tabs
	return 0
}

// placeDash finds the list of a dash line, or the mapping whose earlier list it resumes.
func (r *Reader) placeDash(l *line) int {
	if i := r.levelAt(tree.List, l.col); i >= 0 {
		return i
	}
	if l.col < r.rootCol() && r.levels[0].kind == tree.List {
		return r.placeLeftOfRoot(l)
	}
	if i := r.levelAt(tree.Map, l.col); i >= 0 && r.levels[i].list != nil && l.blanks == 0 {
		// The keys since that list may be those of its last item, not indented.
		l.marks = tree.Resumed
		r.repair(diag.Indentation, l.start, l.start+1)
		return i
	}
	outer, inner := r.around(tree.List, l.col)
	near := r.oneOff(outer, inner, l.col)
	oneSided := (outer < 0) != (inner < 0)
	if near < 0 && oneSided && l.blanks == 0 {
		near = max(outer, inner)
		if inner <= 0 || l.col <= r.levels[inner-1].col { // unlike one that is still under the key of the only list
			l.marks = tree.MayBeOuter
		}
	}
	switch {
	case near >= 0:
		r.repair(diag.Indentation, l.start, l.start+1)
	case l.blanks == 0 || l.col > r.rootCol() || outer >= 0 || inner >= 0:
		r.failLine(diag.AmbiguousPlace, l, "this item lines up with no list")
	}
	return near
}

// failStray refuses a line of text that is neither data nor surely prose.
func (r *Reader) failStray(l *line) {
	switch text := l.text; {
	case prose.IsEllipsis(lex.TrimBlanks(text)):
		r.failLine(diag.Ellipsis, l, "... stands for data that was left out")
	case r.endsInKey(l):
		r.failUnfinished(diag.SpanAt(l.start, len(text)), "inside the key %s", diag.Quote(text))
	case r.last != nil && r.last.Kind == tree.String:
		r.failLine(diag.AmbiguousText, l,
			"%s may be the rest of the value above it, or no part of the data", diag.Quote(text))
	default:
		r.failLine(diag.UnexpectedText, l, "%s is neither a key nor a list item", diag.Quote(text))
	}
}

// resumesData reports whether l is a key or item of an open collection.
func (r *Reader) resumesData(l *line) bool {
	if l.kind == dashLine {
		return r.linesUp(l, tree.List)
	}
	return l.key.name && r.linesUp(l, tree.Map)
}
