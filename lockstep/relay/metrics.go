package relay

import (
	"fmt"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/shadowtick/shadowtick/internal/room"
	"github.com/shadowtick/shadowtick/internal/wire"
)

const (
	prefix = "shadowtick_relay_"
	// maxScrapes bounds the requests for metrics that are served at once.
	maxScrapes = 4
)

// metrics has a registry of its own, so that servers and their host never collide.
type metrics struct {
	handler    http.Handler
	ended      *prometheus.CounterVec
	turnedAway prometheus.Counter
}

func newMetrics(s *Server) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	made := promauto.With(registry)
	gauge := func(name, help string, read func(room.Stats) int64) {
		made.NewGaugeFunc(prometheus.GaugeOpts{Name: prefix + name, Help: help}, func() float64 { return float64(read(s.core.Stats())) })
	}
	counter := func(name, help string, read func(room.Stats) int64) {
		made.NewCounterFunc(prometheus.CounterOpts{Name: prefix + name + "_total", Help: help}, func() float64 { return float64(read(s.core.Stats())) })
	}
	gauge("connections", "Connections that are open.", func(n room.Stats) int64 { return n.Connections })
	gauge("strangers", "Connections that have not said hello.", func(room.Stats) int64 { return s.strangers.Load() })
	gauge("rooms", "Rooms, started or not.", func(n room.Stats) int64 { return n.Rooms })
	gauge("players", "Members that hold a seat.", func(n room.Stats) int64 { return n.Players })
	gauge("spectators", "Members that hold no seat.", func(n room.Stats) int64 { return n.Spectators })
	gauge("draining", "1 once the relay refuses newcomers.", func(room.Stats) int64 {
		if s.draining.Load() {
			return 1
		}
		return 0
	})
	counter("connections_opened", "Connections that were served.", func(n room.Stats) int64 { return n.Opened })
	counter("rooms_created", "Rooms that were made.", func(n room.Stats) int64 { return n.Created })
	counter("rooms_started", "Rooms whose game began.", func(n room.Stats) int64 { return n.Started })
	counter("ticks", "Ticks sealed, in all rooms.", func(n room.Stats) int64 { return n.Ticks })
	counter("received_packets", "Packets from peers.", func(n room.Stats) int64 { return n.PacketsIn })
	counter("sent_packets", "Packets to peers.", func(n room.Stats) int64 { return n.PacketsOut })
	counter("received_bytes", "Bytes from peers, without the transport's own.", func(n room.Stats) int64 { return n.BytesIn })
	counter("sent_bytes", "Bytes to peers, without the transport's own.", func(n room.Stats) int64 { return n.BytesOut })
	counter("bad_packets", "Malformed packets, which were dropped.", func(n room.Stats) int64 { return n.BadPackets })
	counter("desyncs", "Times that a room's hashes differed.", func(n room.Stats) int64 { return n.Desyncs })
	counter("snapshots", "Saves passed on, for a late join, a reconnect or a resync.", func(n room.Stats) int64 { return n.Snapshots })
	counter("failed_saves", "Saves that were asked for, and were bad or never came.", func(n room.Stats) int64 { return n.FailedSaves })
	counter("stale_verdicts", "Verdicts of a former owner, which were dropped.", func(n room.Stats) int64 { return n.StaleVerdicts })

	m := &metrics{
		handler:    promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: maxScrapes}),
		ended:      made.NewCounterVec(prometheus.CounterOpts{Name: prefix + "connections_ended_total", Help: "Connections that have ended, by reason."}, []string{"reason"}),
		turnedAway: made.NewCounter(prometheus.CounterOpts{Name: prefix + "connections_turned_away_total", Help: "Connections that were closed at once, for a limit."}),
	}
	for reason := range wire.Reasons {
		m.ended.WithLabelValues(reason.String()) // so that a rate sees the first of each
	}
	return m
}

// Metrics returns a handler of the server's figures, for Prometheus. They name no
// room or peer.
func (s *Server) Metrics() http.Handler { return s.metrics.handler }

// Health returns a handler that answers 200 until Drain or Close, and then 503.
func (s *Server) Health() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if s.draining.Load() {
			http.Error(w, "draining", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
}
