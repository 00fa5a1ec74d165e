// Package bench times agentdecode beside other decoders. It is a module of its own,
// so that they stay out of the library's requirements.
//
// A benchmark is named input=…/with=…, and agentdecode comes first, so that
//
//	go test -run '^$' -bench . -count 10 -seed 7 > runs.txt
//	benchstat -col /with runs.txt
//
// gives each peer's time as a change from ours. The inputs are generated from the seed:
// take a fresh one for inputs that nothing was tuned to. Before it times them, each
// benchmark checks that all sides give the same value.
package bench
