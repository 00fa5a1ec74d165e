// Package conformance holds the tests that span every stage: written replies with
// their readings, the library's promises as properties and fuzz targets, the
// comparison with other parsers, and input that is meant to be costly.
package conformance
