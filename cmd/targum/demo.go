package main

import (
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/server"
	"github.com/targum-mt/targum/training"
)

// sample is everyday English and Spanish sentences, model-written.
//
//go:embed sample
var sample embed.FS

func demoCommand() *cobra.Command {
	var l listening
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Train on a built-in English-Spanish sample, and serve the result",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			model, err := trainOnSample()
			if err != nil {
				return err
			}
			return l.serve(server.Defaults(), func(s *server.Server) error { return s.Add(model) }, func(url string) {
				const request = `{"q": "My sister wants to buy a new car."}`
				fmt.Fprintf(os.Stderr, "\nOpen %s in a browser, or try\n  curl %[1]s/translate -d '%s'\n", url, request)
			})
		},
	}
	listenFlag(cmd, &l)
	return cmd
}

func trainOnSample() (model *decoder.Model, err error) {
	folder, err := os.MkdirTemp("", "targum-demo-")
	if err != nil {
		return model, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	if err := os.CopyFS(folder, sample); err != nil {
		return model, err
	}
	return training.Train(training.Options{
		Languages: training.Languages{Source: "en", Target: "es"},
		Corpora:   []string{filepath.Join(folder, "sample", "everyday")},
		Log:       os.Stderr,
	})
}
