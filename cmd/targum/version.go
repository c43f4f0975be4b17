package main

import (
	"fmt"
	"runtime/debug"

	"github.com/targum-mt/targum/store"
)

// version describes a build, of which info may be nil.
func version(info *debug.BuildInfo) string {
	return fmt.Sprintf("%s, model format %d", release(info), store.Version)
}

// release is the module's version, which names the commit if that has no tag, or else the commit alone.
func release(info *debug.BuildInfo) string {
	if info == nil {
		return "unknown"
	}
	if v := info.Main.Version; v != "" && v != "(devel)" {
		return v
	}
	settings := map[string]string{}
	for _, s := range info.Settings {
		settings[s.Key] = s.Value
	}
	switch commit := settings["vcs.revision"]; {
	case commit == "":
		return "unknown"
	case settings["vcs.modified"] == "true":
		return fmt.Sprintf("%.12s+dirty", commit)
	default:
		return fmt.Sprintf("%.12s", commit)
	}
}
