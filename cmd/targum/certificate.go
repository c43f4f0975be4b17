package main

import (
	"crypto/tls"
	"sync/atomic"
)

// A certificate is a server's TLS key pair, which can be replaced while it serves. A nil one stands for plain HTTP.
type certificate struct {
	chainFile, keyFile string
	current            atomic.Pointer[tls.Certificate]
}

func loadCertificate(chainFile, keyFile string) (*certificate, error) {
	if chainFile == "" {
		return nil, nil
	}
	c := &certificate{chainFile: chainFile, keyFile: keyFile}
	return c, c.reload()
}

// reload reads the files again. If that fails, the old pair stays.
func (c *certificate) reload() error {
	if c == nil {
		return nil
	}
	pair, err := tls.LoadX509KeyPair(c.chainFile, c.keyFile)
	if err == nil {
		c.current.Store(&pair)
	}
	return err
}

func (c *certificate) config() *tls.Config {
	return &tls.Config{
		MinVersion:     tls.VersionTLS12,
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return c.current.Load(), nil },
	}
}
