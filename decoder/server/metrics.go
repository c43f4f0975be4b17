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
	evicted                      prometheus.Counter
}

func newMetrics(s *Server) *metrics {
	m := &metrics{registry: prometheus.NewRegistry()}
	m.registry.MustRegister(collectors.NewGoCollector())
	m.registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(m.registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return add.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	m.requests = counter("targum_requests_total", "Requests answered.", "path", "status")
	m.reloads = counter("targum_reloads_total", "Model reloads.", "result")
	texts := counter("targum_texts_total", "Texts and lines answered.", "by")
	m.cached, m.translated = texts.WithLabelValues("cache"), texts.WithLabelValues("search")
	m.repeated = counter(
		"targum_repeated_requests_total", "Requests whose whole reply was cached; their texts are not counted.",
	).WithLabelValues()
	m.durations = add.NewHistogramVec(prometheus.HistogramOpts{
		Name: "targum_request_seconds", Help: "Time from a whole request to its reply.",
		Buckets: prometheus.ExponentialBuckets(0.000125, 4, 10),
	}, []string{"path"})
	m.evicted = counter("targum_connections_evicted_total", "Idle connections closed to make room.").WithLabelValues()
	gauge := func(name, help string, value func() int64) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(value()) })
	}
	gauge("targum_requests_admitted", "Requests being translated or waiting.", s.workers.requests.Load)
	gauge("targum_request_memory_bytes", "Memory set aside for the requests under way.", s.budget.used.Load)
	gauge("targum_connections", "Open connections.", func() int64 { return int64(s.connections.count()) })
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
