package rules

import (
	"math"
	"reflect"
	"testing"
	"time"
)

func TestShortcutsPassOnlyWhatTheValidatorDoes(t *testing.T) {
	values := []any{
		"", " ", "\u00a0", "\x1c", "a", "é", "a b", "abc", 0, 1, 2, -1, 8, math.MaxInt64, uint8(0), uint8(2), uint64(math.MaxUint64),
		0.0, 0.1, 2.0, math.NaN(), float32(0.1), float32(2), time.Duration(2), []int(nil), []int{}, []int{1, 2}, [2]int{}, map[int]int{1: 1},
	}
	tags := []string{"required", "notblank", "oneof=a 'a b' 2", "oneof='' a", "oneof=it's"}
	for name := range comparisons {
		for _, bound := range []string{"0", "1", "2", "-1", "0.1", "010", "1m"} {
			tags = append(tags, name+"="+bound)
		}
	}
	passed := 0
	for _, tag := range tags {
		for _, value := range values {
			v := reflect.ValueOf(value)
			set, err := Funcs(nil).Parse(tag, v.Type(), reflect.TypeFor[struct{}]())
			if err != nil || set.Rules[0].shortcut == nil || !set.Rules[0].shortcut(v) {
				continue
			}
			if passed++; engine().Var(value, tag) != nil {
				t.Errorf("%#v passes the shortcut of %s, and not the rule", value, tag)
			}
		}
	}
	if passed == 0 {
		t.Error("no value passed a shortcut")
	}
}
