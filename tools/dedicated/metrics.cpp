#include "tools/dedicated/metrics.h"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include <mutex>

#include "tools/timing.h"

namespace sightline::tools {
namespace {

constexpr Seconds kStall{2};

std::string render(const ServerTotals& totals) {
  std::vector<prometheus::MetricFamily> families;
  const auto add = [&](prometheus::MetricType type, const std::string& name, const char* help, auto value) {
    prometheus::ClientMetric metric;
    metric.counter.value = metric.gauge.value = static_cast<double>(value);
    families.push_back({"sightline_" + name, help, type, {metric}});
  };
  const auto count = [&](const std::string& name, const char* help, auto value) {
    add(prometheus::MetricType::Counter, name + "_total", help, value);
  };
  add(prometheus::MetricType::Gauge, "players", "Players in the match.", totals.players);
  count("ticks", "Ticks run.", totals.ticks);
  count("tick_seconds", "Time spent in ticks, sockets included.", totals.tick_time.count());
  count("cull_seconds", "Time spent deciding who sees whom.", totals.cull_time.count());
  count("sent_bytes", "UDP payload sent.", totals.bytes_sent);
  count("received_bytes", "UDP payload received.", totals.bytes_received);
  count("pairs", "Pairs of a living viewer and a target, summed over ticks.", totals.pairs);
  count("pairs_withheld", "Those pairs in which the target was withheld, or when observing would have been.",
        totals.pairs_withheld);
  count("shots", "Shots fired.", totals.shots);
  count("hits", "Shots that hit a player.", totals.hits);
  count("kills", "Players killed by others.", totals.kills);
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace

struct Metrics::State {
  std::mutex mutex;
  ServerTotals totals;
  Seconds last_tick = stopwatch();
};

Metrics::Metrics() : state_(std::make_unique<State>()) {}
Metrics::~Metrics() = default;

void Metrics::publish(const ServerTotals& totals) {
  const std::lock_guard lock(state_->mutex);
  state_->totals = totals;
  state_->last_tick = stopwatch();
}

HttpServer::Page Metrics::page(std::string_view path) const {
  std::unique_lock lock(state_->mutex);
  const ServerTotals totals = state_->totals;
  const bool stalled = stopwatch() - state_->last_tick > kStall;
  lock.unlock();
  if (path == "/healthz")
    return stalled ? HttpServer::Page{503, "ticks have stalled\n"} : HttpServer::Page{200, "ok\n"};
  if (path == "/metrics") return {200, render(totals), "text/plain; version=0.0.4; charset=utf-8"};
  return {404, "there are only /healthz and /metrics\n"};
}

}  // namespace sightline::tools
