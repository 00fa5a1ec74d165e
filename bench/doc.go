// Package bench times agentdecode beside other decoders. It is a module of its own,
// so that they stay out of the library's requirements.
package bench
