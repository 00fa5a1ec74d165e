// Package weather has the tools that the examples share.
package weather

import (
	"context"
	"fmt"
	"strings"

	"github.com/agentdecode/agentdecode/toolcall"
)

// Catalog returns the tools.
func Catalog() (*toolcall.Catalog, error) {
	return toolcall.NewCatalog(
		toolcall.Func("Temperature", "Get the temperature in a city, in degrees Celsius.", temperature),
		toolcall.Func("ToFahrenheit", "Convert degrees Celsius to Fahrenheit.", toFahrenheit),
	)
}

type temperatureArgs struct {
	City string `json:"city" validate:"notblank" jsonschema_description:"The name of the city, in English."`
}

// temperatures stands in for a weather service.
var temperatures = map[string]float64{"lisbon": 20, "oslo": 5, "tokyo": 15}

func temperature(_ context.Context, args temperatureArgs) (float64, error) {
	celsius, ok := temperatures[strings.ToLower(args.City)]
	if !ok {
		return 0, fmt.Errorf("there is no weather station in %q", args.City)
	}
	return celsius, nil
}

type fahrenheitArgs struct {
	Celsius float64 `json:"celsius" validate:"gte=-273.15"`
}

func toFahrenheit(_ context.Context, args fahrenheitArgs) (float64, error) {
	return args.Celsius*9/5 + 32, nil
}
