package server

import (
	"strconv"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/common/expfmt"
	"github.com/valyala/fasthttp"
)

type metrics struct {
	registry                     *prometheus.Registry
	requests, reloads            *prometheus.CounterVec
	durations                    *prometheus.HistogramVec
	cached, translated, repeated prometheus.Counter
}

func newMetrics(w *workers) *metrics {
	m := &metrics{registry: prometheus.NewRegistry()}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(m.registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return add.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	m.requests = counter("targum_requests_total", "Requests answered.", "path", "status")
	m.reloads = counter("targum_reloads_total", "Model reloads.", "result")
	texts := counter("targum_texts_total", "Texts and lines answered.", "by")
	m.cached, m.translated = texts.WithLabelValues("cache"), texts.WithLabelValues("search")
	m.repeated = counter("targum_repeated_requests_total", "Requests whose whole reply was cached; their texts are not counted.").WithLabelValues()
	m.durations = add.NewHistogramVec(prometheus.HistogramOpts{
		Name: "targum_request_seconds", Help: "Time from a whole request to its reply.", Buckets: prometheus.ExponentialBuckets(0.000125, 4, 10),
	}, []string{"path"})
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "targum_requests_admitted", Help: "Requests being translated or waiting."},
		func() float64 { return float64(w.requests.Load()) })
	return m
}

func (m *metrics) count(path string, status int) {
	label := "200" // spares the common case an allocation
	if status != fasthttp.StatusOK {
		label = strconv.Itoa(status)
	}
	m.requests.WithLabelValues(path, label).Inc()
}

func (s *Server) serveMetrics(ctx *fasthttp.RequestCtx) error {
	if err := s.authorize(ctx, "", fasthttp.StatusForbidden); err != nil {
		return err
	}
	families, err := s.metrics.registry.Gather()
	ctx.SetContentType(string(expfmt.NewFormat(expfmt.TypeTextPlain)))
	for i := 0; i < len(families) && err == nil; i++ {
		_, err = expfmt.MetricFamilyToText(ctx, families[i])
	}
	return err
}
