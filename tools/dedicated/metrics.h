// A server's health and figures, written by its tick and read over HTTP.
#pragma once

#include <memory>
#include <string_view>

#include "tools/dedicated/http_server.h"

namespace sightline::tools {

/// Running totals since the server started.
struct ServerTotals {
  std::uint64_t ticks = 0;
  Seconds tick_time{0};
  Seconds cull_time{0};
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;
  /// Pairs of a living viewer and a target, summed over the ticks.
  std::uint64_t pairs = 0;
  std::uint64_t pairs_withheld = 0;
  std::uint64_t shots = 0;
  std::uint64_t hits = 0;
  std::uint64_t kills = 0;
  /// Now.
  std::size_t players = 0;
};

class Metrics {
 public:
  Metrics();
  ~Metrics();

  /// After each tick.
  void publish(const ServerTotals& totals);

  /// `/healthz` and `/metrics`. It may be called from any thread.
  HttpServer::Page page(std::string_view path) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sightline::tools
