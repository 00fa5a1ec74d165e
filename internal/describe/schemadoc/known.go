package schemadoc

// IsKeyword reports whether name is a keyword of a normalised document.
func IsKeyword(name string) bool { return keywords[name] != unknown }
