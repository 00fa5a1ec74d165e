package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxBytes is the longest text that the command decodes.
const maxBytes = 16 << 20

// stdinPath stands for standard input wherever a file is named.
const stdinPath = "-"

// A source is a text, and the name under which diagnostics show it.
type source struct{ name, text string }

// optionalFile accepts the arguments [FILE].
func optionalFile(cmd *cobra.Command, args []string) error {
	if len(args) > 1 {
		return usageError(cmd, fmt.Errorf("got %d files, but reads only one", len(args)))
	}
	return nil
}

// inputPath returns the file that the arguments [FILE] name.
func inputPath(args []string) string {
	if len(args) == 0 {
		return stdinPath
	}
	return args[0]
}

func displayName(path string) string {
	if path == stdinPath {
		return "<stdin>"
	}
	return path
}

func open(cmd *cobra.Command, path string) (io.ReadCloser, error) {
	if path == stdinPath {
		return io.NopCloser(cmd.InOrStdin()), nil
	}
	return os.Open(path)
}

// asUTF8 drops a byte order mark, and converts UTF-16 that starts with one, marking
// any damage with U+FFFD. Other bytes pass unchanged, so that the library sees those
// that are not text.
func asUTF8(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// readSource reads a file as UTF-8. It stops one byte past maxBytes, which is enough
// for the library to refuse the text as too large.
func readSource(cmd *cobra.Command, path string) (source, error) {
	file, err := open(cmd, path)
	if err != nil {
		return source{}, err
	}
	defer file.Close()

	text, err := io.ReadAll(io.LimitReader(asUTF8(file), maxBytes+1))
	return source{displayName(path), string(text)}, err
}

// compileFile reads a schema or a tool list, and names the file in any error.
func compileFile[T any](cmd *cobra.Command, path string, compile func([]byte) (T, error)) (compiled T, err error) {
	src, err := readSource(cmd, path)
	if err != nil {
		return compiled, err
	}
	if len(src.text) > maxBytes {
		return compiled, fmt.Errorf("%s: the file is larger than %d MiB", src.name, maxBytes>>20)
	}
	if compiled, err = compile([]byte(src.text)); err != nil {
		err = fmt.Errorf("%s: %w", src.name, err)
	}
	return compiled, err
}
