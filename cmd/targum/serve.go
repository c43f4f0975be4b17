package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/server"
)

func serveCommand() *cobra.Command {
	var address string
	o := server.Options{MaxBody: server.DefaultMaxBody, CacheSize: server.DefaultCacheSize}
	cmd := &cobra.Command{
		Use:   "serve --model MODEL",
		Short: "Translate over HTTP",
		Long:  `Translate over HTTP: POST /translate with {"q": "text"} gives {"translatedText": "…"}.`,
		Args:  cobra.NoArgs,
	}
	listenFlag(cmd, &address)
	popLimitFlag(cmd, &o.PopLimit)
	terms := termFlags(cmd)
	cmd.Flags().Var(byteSize{&o.MaxBody}, "max-body", "refuse larger requests")
	cmd.Flags().Var(byteSize{&o.CacheSize}, "cache", "memory for recent translations; 0 for none")
	return withModel(cmd, func(model *decoder.Model, _ []string) (err error) {
		if o.Glossary, o.Memory, err = terms.load(model); err != nil {
			return err
		}
		return serve(model, o, address, "Hello")
	})
}

func listenFlag(cmd *cobra.Command, address *string) {
	cmd.Flags().StringVar(address, "listen", "127.0.0.1:5000", "the `HOST:PORT` to listen on")
}

// serve runs until an interrupt or SIGTERM, and then finishes the requests under way.
func serve(model *decoder.Model, o server.Options, address, example string) error {
	s, err := server.New(model, o)
	if err != nil {
		return err
	}
	defer s.Close()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	fmt.Fprintf(os.Stderr, "translating %s to %s at http://%s; try\n  curl http://%[3]s/translate -d '{\"q\": %q}'\n",
		model.Source, model.Target, listener.Addr(), example)
	return s.Serve(ctx, listener)
}
