package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"runtime/pprof"

	"github.com/klauspost/compress/gzip"
	"github.com/spf13/cobra"
)

// startProfile records until the command ends. It replaces nothing but an earlier profile,
// since a command finds some of its inputs only later: in a folder, say, or by a moses.ini.
func startProfile(path string) error {
	if old := regular(os.Stat(path)); old != nil && old.Size() > 0 && !isProfile(path) {
		return fmt.Errorf("%s may be an input, and writing there would destroy it: "+
			"--cpuprofile replaces only an earlier profile", path)
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	cobra.OnFinalize(func() {
		pprof.StopCPUProfile()
		_ = file.Close() // the profile was written unbuffered
	})
	return pprof.StartCPUProfile(file)
}

// isProfile looks for the type and unit of a CPU profile's samples, as its table of strings encodes them.
func isProfile(path string) bool {
	const sampleType, maxProfile = "\x32\x03cpu\x32\x0bnanoseconds", 32 << 20
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read
	packed, err := gzip.NewReader(file)
	if err != nil {
		return false
	}
	content, err := io.ReadAll(io.LimitReader(packed, maxProfile))
	return err == nil && bytes.Contains(content, []byte(sampleType))
}
