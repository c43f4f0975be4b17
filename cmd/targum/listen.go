package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	_ "net/http/pprof" // registers on the default mux, which only --pprof serves
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder/server"
)

// listening is where and how serve and demo take connections.
type listening struct{ address, certificate, key, profiling string }

func listenFlag(cmd *cobra.Command, l *listening) {
	cmd.Flags().StringVar(&l.address, "listen", "127.0.0.1:5000", "the `ADDRESS` to listen on: HOST:PORT, or unix:PATH")
}

// serve runs until an interrupt or SIGTERM, and then finishes the requests under way.
func (l listening) serve(o server.Options, addModels func(*server.Server) error, announce func(url string)) error {
	fitToMachine(&o)
	s, err := server.New(o)
	if err != nil {
		return err
	}
	defer s.Close()
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	if err := addModels(s); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	reloads := make(chan struct{})
	defer func() { stop(); <-reloads }()
	go func() {
		defer close(reloads)
		for {
			select {
			case <-hangups:
				s.Reload()
			case <-ctx.Done():
				return
			}
		}
	}()
	if l.profiling != "" {
		listener, err := listen(l.profiling)
		if err != nil {
			return err
		}
		go func() { _ = (&http.Server{ReadHeaderTimeout: time.Minute}).Serve(listener) }() // until the process ends
	}
	listener, url, err := l.open()
	if err != nil {
		return err
	}
	announce(url)
	return s.Serve(ctx, listener)
}

// fitToMachine keeps within a container's limits. GOMAXPROCS already follows its CPU limit.
func fitToMachine(o *server.Options) {
	// With every P busy translating, Go polls the network only each 10 ms. A spare one answers at once, if only with 429.
	o.Workers = runtime.GOMAXPROCS(0)
	runtime.GOMAXPROCS(o.Workers + 1)
	if limit, err := memlimit.FromCgroup(); err == nil && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(limit / 2)) // the mapped models count against the limit too
		o.CacheSize = min(o.CacheSize, int(limit/8))
	}
}

func (l listening) open() (listener net.Listener, url string, err error) {
	var config *tls.Config
	scheme := "http"
	if l.certificate != "" {
		pair, err := tls.LoadX509KeyPair(l.certificate, l.key)
		if err != nil {
			return nil, "", err
		}
		config, scheme = &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}, "https"
	}
	if listener, err = listen(l.address); err != nil {
		return nil, "", fmt.Errorf("%w; choose another address with --listen", err)
	}
	if url = scheme + "://" + listener.Addr().String(); listener.Addr().Network() == "unix" {
		url = l.address
	}
	if config != nil {
		listener = tls.NewListener(listener, config)
	}
	return listener, url, nil
}

func listen(address string) (net.Listener, error) {
	path, isSocket := strings.CutPrefix(address, "unix:")
	if !isSocket {
		if address == "" { // which would mean every interface
			return nil, errors.New("the address to listen on is empty")
		}
		return net.Listen("tcp", address)
	}
	// A killed server leaves its socket behind. Take that over, but nothing else.
	if info, err := os.Lstat(path); err == nil && info.Mode().Type() == fs.ModeSocket {
		if conn, err := net.Dial("unix", path); err == nil {
			_ = conn.Close()
		} else if errors.Is(err, syscall.ECONNREFUSED) {
			_ = os.Remove(path) // listening reports any failure
		}
	}
	return net.Listen("unix", path)
}
