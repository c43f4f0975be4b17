package main

import (
	"bufio"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"math/big"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// writeCertificate writes a new key pair for loopback into one PEM file, and returns a client that trusts only that.
func writeCertificate(path string) *http.Client {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	der := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	chain := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
	private := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))})
	must(0, os.WriteFile(path, append(chain, private...), 0o600))
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(chain)
	return &http.Client{
		Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}, DisableKeepAlives: true},
	}
}

func TestServeReloadsItsCertificateAndTrimsItsKey(t *testing.T) {
	pair := filepath.Join(t.TempDir(), "pair.pem")
	client := writeCertificate(pair)
	serve := exec.CommandContext(t.Context(), "targum", "serve", "--listen", "127.0.0.1:0",
		"--model", pinnedFile(t, 1, "phrase"), "--tls-cert", pair, "--tls-key", pair)
	serve.Env = append(os.Environ(), "TARGUM_API_KEY=k\r\n")
	log := bufio.NewReader(must(serve.StderrPipe()))
	must(0, serve.Start())
	url := regexp.MustCompile(`https://[\d.:]+`).FindString(must(log.ReadString('\n')))
	check := func(when string) {
		reply, err := client.Post(url+"/translate?q=a&api_key=k", "", nil)
		if err != nil {
			t.Fatalf("%s: %v", when, err)
		}
		if body := must(io.ReadAll(reply.Body)); reply.Body.Close() != nil || reply.StatusCode != http.StatusOK {
			t.Errorf("%s: %s", when, body)
		}
	}
	hangUp := func(want string) {
		must(0, serve.Process.Signal(syscall.SIGHUP))
		for line := ""; !strings.Contains(line, want); {
			line = must(log.ReadString('\n'))
		}
	}
	check("at first")
	client = writeCertificate(pair)
	hangUp(`"reloaded"`)
	check("with a new pair")
	must(0, os.WriteFile(pair, nil, 0o600))
	hangUp("the old certificate stays")
	check("with a broken one")
	must(0, serve.Process.Signal(syscall.SIGTERM))
	must(0, serve.Wait())
}
