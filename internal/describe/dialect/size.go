package dialect

import (
	"fmt"
	"strings"
)

// A size counts what providers limit. As a limit, zero stands for none.
type size [measures]int

// What a size counts.
const (
	properties = iota
	levels
	enumValues
	optionalKeys // from here on, the limit is on a whole request
	unions
	strictSchemas
	measures
)

var measureNames = [measures]string{
	"properties", "levels", "enum values", "optional properties", "properties with a union", "strict schemas",
}

// after returns s with what earlier schemas have used of their request's limits.
func (s size) after(earlier size) size {
	for m := optionalKeys; m < measures; m++ {
		s[m] += earlier[m]
	}
	return s
}

// within returns an error that names each limit that s passes.
func (s size) within(limits size) error {
	var passed []string
	for m, limit := range limits {
		if limit > 0 && s[m] > limit {
			passed = append(passed, fmt.Sprintf("%d %s, and the limit is %d", s[m], measureNames[m], limit))
		}
	}
	if passed == nil {
		return nil
	}
	return fmt.Errorf("the request would have %s", strings.Join(passed, "; "))
}
