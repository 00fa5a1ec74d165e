package locate

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// An envelope is an open tag or brace around the data.
type envelope struct {
	span   diag.Span
	name   string
	closer string
	sure   bool // it is not just markup in prose
}

// skipTag moves past a tag that opens or closes an envelope.
func (s *scanner) skipTag() bool {
	line := s.line()
	tag, ok := marker.ScanTag(line)
	if !ok {
		tag, ok = scanOpenTag(line)
	}
	if !ok || !s.isAroundData(tag) || s.isWordOfSentence(tag) {
		return false
	}
	span := diag.SpanAt(s.pos, tag.Length)
	s.html = s.html || tag.Name == "pre"
	s.markBreak(diag.Envelope, tag.Length, "")
	s.envelope = envelope{}
	if !tag.Closing {
		s.opener = tag.Name
		sure := tag.IsEnvelope() || s.line() == "" || s.html
		s.envelope = envelope{span: span, name: tag.Name, closer: closerOf(line[:tag.Length]), sure: sure}
	}
	return true
}

// closerOf returns the closing tag for an opening one, with the name spelled alike.
func closerOf(opener string) string {
	name := opener[len("<"):]
	if end := strings.IndexAny(name, " >"); end >= 0 {
		name = name[:end]
	}
	return "</" + strings.TrimSuffix(name, ":") + ">"
}

// isAroundData reports whether the tag at pos is an envelope. One of the model's own
// invention, such as <review>, must start a line and stand before what may be data.
func (s *scanner) isAroundData(tag marker.Tag) bool {
	switch {
	case tag.IsEnvelope(), s.reader.Markers.OpensCall(tag.Name), tag.Name == "pre", tag.Name == "code" && s.html && (tag.Closing || s.envelope.name == "pre"):
		return true
	case tag.Closing:
		return tag.Name == s.envelope.name
	case !s.startsLine, strings.HasPrefix(tag.Rest, "="):
		return false
	}
	rest := lex.TrimLeadingBlanks(s.line()[tag.Length:])
	_, block := syntax.StartsBlock(lex.Near(rest))
	return rest == "" || block || lex.StartsWithAny(rest, "{[")
}

// isWordOfSentence reports whether the tag at pos stands between words, as in "put it in
// <answer> tags.", or starts a quotation, and so is only talked about.
func (s *scanner) isWordOfSentence(tag marker.Tag) bool {
	after := lex.Near(s.line()[tag.Length:])
	switch {
	case s.startsLine, tag.Closing, s.followsStop():
		return false
	case !strings.HasSuffix(s.text[:s.pos], " ") || !prose.ContinuesSentence(after):
		return prose.OpensQuotation(s.text[:s.pos])
	}
	return !strings.Contains(after, "</") && prose.GoesOnAfterWord(after)
}

// scanOpenTag finds an envelope's opening tag that has lost its >, as in <answer [1].
func scanOpenTag(line string) (marker.Tag, bool) {
	n := lex.NameLength(line[1:])
	tag := marker.Tag{Name: line[1 : 1+n], Length: 1 + n}
	rest := strings.TrimLeft(line[tag.Length:min(len(line), tag.Length+len(":  ["))], ": ")
	if strings.HasPrefix(line[tag.Length:], ":") {
		tag.Length++
	}
	return tag, tag.IsEnvelope() && (rest == "" || lex.StartsWithAny(rest, "{["))
}

// checkEscaped refuses data in an HTML code block that has entities, which may stand for its own characters.
func (s *Survey) checkEscaped(answer *Candidate) *diag.Problem {
	if !s.html {
		return nil
	}
	for _, entity := range []string{"&quot;", "&lt;", "&gt;", "&amp;", "&#"} {
		if i := strings.Index(s.textOf(answer.Span), entity); i >= 0 {
			span := diag.SpanAt(answer.Span.Start+i, len(entity))
			return diag.Problemf(diag.AmbiguousEscape, span, "this may be text, or an escape of the HTML around the data").
				WithHint("write the data without HTML")
		}
	}
	return nil
}
