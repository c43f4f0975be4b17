package main

import (
	"cmp"
	"errors"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder/server"
)

func serveCommand() *cobra.Command {
	var models []string
	var l listening
	o := server.Defaults()
	cmd := &cobra.Command{
		Use:   "serve --model MODEL...",
		Short: "Translate over HTTP, for LibreTranslate, DeepL and Moses clients",
		Long: "Translate over HTTP: POST /translate with {\"q\": \"text\"} gives {\"translatedText\": \"…\"},\n" +
			"and / is a page to try it.\n" +
			"Each flag can also be set in the environment: --max-body as TARGUM_MAX_BODY.",
		Annotations: map[string]string{readsEnvironment: "yes"},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&models, "model", nil,
		"a `MODEL` file, reloaded when it changes or on SIGHUP; may be repeated (required)")
	cobra.CheckErr(cmd.MarkFlagRequired("model"))
	listenFlag(cmd, &l)
	flags.StringVar(&l.certificate, "tls-cert", "",
		"serve HTTPS with the certificate chain in a PEM `FILE`, read again on SIGHUP")
	flags.StringVar(&l.key, "tls-key", "", "the PEM `FILE` of its private key")
	cmd.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	flags.StringVar(&o.APIKey, "api-key", "", "require this `KEY`; prefer TARGUM_API_KEY, which other users cannot see")
	flags.StringVar(&l.profiling, "pprof", "", "serve Go's profiles on a second `HOST:PORT`, with no key")
	flags.StringSliceVar(&o.CORS, "cors", nil, "let the web pages of an `ORIGIN` use the server; may be repeated")
	flags.Var(byteSize{&o.Memory}, "max-memory",
		"memory for the requests under way; more get 429 (default: by the cores, --max-body and the container)")
	cmd.Flag("max-memory").DefValue = ""
	flags.IntVar(&o.Queue, "queue", o.Queue, "let `N` requests wait for a worker; more get 429")
	flags.DurationVar(&o.Deadline, "deadline", o.Deadline, "the `TIME` that translating a request may take")
	flags.DurationVar(&o.ClientTimeout, "client-timeout", o.ClientTimeout,
		"the `TIME` that a client has to send a request, and to take its reply")
	flags.DurationVar(&o.DrainDelay, "drain-delay", 0, "on SIGTERM, go on serving for this `TIME` while /ready fails")
	flags.Var(byteSize{&o.MaxBody}, "max-body", "refuse larger requests")
	flags.IntVar(&o.MaxBatch, "max-batch", o.MaxBatch, "refuse requests of over `N` texts")
	flags.IntVar(&o.MaxAlternatives, "max-alternatives", o.MaxAlternatives, "refuse requests for over `N` alternatives")
	flags.IntVar(&o.MaxEffort, "max-effort", o.MaxEffort, "refuse requests for a pop limit over `N`")
	flags.Var(byteSize{&o.CacheSize}, "cache", "memory for recent translations; 0 for none")
	flags.BoolVar(&o.LogRequests, "log-requests", false, "log each request's path, status, size and time")
	popLimitFlag(cmd, &o.PopLimit)
	terms := termFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, moreModels []string) error {
		models = append(models, moreModels...)
		o.APIKey = strings.TrimSpace(o.APIKey) // a secret made from a file ends in a newline
		if cmd.Flag("api-key").Changed && o.APIKey == "" {
			return errors.New("the API key is empty, which would let everyone in")
		}
		terms.shared = len(models) > 1
		o.Terms, o.Log = terms.load, slog.New(slog.NewJSONHandler(os.Stderr, nil))
		return l.serve(o, func(s *server.Server) (err error) {
			for _, path := range models {
				err = errors.Join(err, s.Open(path))
			}
			return cmp.Or(err, terms.checkUsed())
		}, func(url string) { o.Log.Info("serving", "url", url, "models", models) })
	}
	return cmd
}
