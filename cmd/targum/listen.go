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
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder/server"
	"github.com/targum-mt/targum/internal/run/memory"
)

// listening is where and how serve and demo take connections.
type listening struct{ address, certificate, key, profiling string }

func listenFlag(cmd *cobra.Command, l *listening) {
	cmd.Flags().StringVar(&l.address, "listen", "127.0.0.1:5000", "the `ADDRESS` to listen on: HOST:PORT, or unix:PATH")
}

// serve runs until an interrupt or SIGTERM, and then finishes the requests under way.
func (l listening) serve(o server.Options, addModels func(*server.Server) error, announce func(url string)) error {
	// With every P busy translating, Go polls the network only each 10 ms.
	// A spare one answers at once, if only with 429.
	o.Workers = runtime.GOMAXPROCS(0)
	runtime.GOMAXPROCS(o.Workers + 1)
	o.MachineMemory = memory.Allowed()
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
	memory.AimFor(s.Heap())
	certificate, err := loadCertificate(l.certificate, l.key)
	if err != nil {
		return err
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	var reloading sync.WaitGroup
	defer reloading.Wait()
	defer stop()
	reloading.Go(func() { reloadOn(ctx, hangups, s, certificate) })
	if err := l.serveProfiles(); err != nil {
		return err
	}
	listener, url, err := l.open(certificate)
	if err != nil {
		return err
	}
	announce(url)
	return s.Serve(ctx, listener)
}

func reloadOn(ctx context.Context, hangups <-chan os.Signal, s *server.Server, certificate *certificate) {
	for {
		select {
		case <-hangups:
			if err := certificate.reload(); err != nil {
				s.Log.Error("reload failed; the old certificate stays", "error", err)
			}
			s.Reload()
		case <-ctx.Done():
			return
		}
	}
}

// serveProfiles does so until the process ends.
func (l listening) serveProfiles() error {
	if l.profiling == "" {
		return nil
	}
	listener, err := listen(l.profiling)
	if err == nil {
		go func() { _ = (&http.Server{ReadHeaderTimeout: time.Minute}).Serve(listener) }()
	}
	return err
}

// open listens for HTTPS, or for HTTP if certificate is nil.
func (l listening) open(certificate *certificate) (listener net.Listener, url string, err error) {
	if listener, err = listen(l.address); err != nil {
		return nil, "", fmt.Errorf("%w; choose another address with --listen", err)
	}
	scheme := "http"
	if certificate != nil {
		listener, scheme = tls.NewListener(listener, certificate.config()), "https"
	}
	if listener.Addr().Network() == "unix" {
		return listener, l.address, nil
	}
	return listener, scheme + "://" + listener.Addr().String(), nil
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
