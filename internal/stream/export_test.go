package stream

var Readable = readable
