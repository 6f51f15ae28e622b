#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "cli/live_match.h"

namespace sightline::cli {

ExitStatus serve(const ServeOptions& options) {
  LiveMatch match;
  if (const ExitStatus status = match.open(options); status != kSuccess) return status;
  spdlog::logger log("", std::make_shared<spdlog::sinks::stderr_color_sink_st>());
  tools::DedicatedServer& server = match.server();
  log.info("Listening on UDP {}, with /healthz and /metrics at http://{}", to_string(server.address()),
           to_string(match.http_address()));

  match.run(options.seconds, [&] {
    for (const auto& [player, what] : server.host().take_changes()) log.info("Player {} {}", index_of(player), what);
  });
  const tools::ServerTotals& totals = server.totals();
  log.info("Stopped after {} ticks, {} shots, {} hits and {} kills", totals.ticks, totals.shots, totals.hits,
           totals.kills);
  return kSuccess;
}

}  // namespace sightline::cli
