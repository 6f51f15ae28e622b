// What `serve` and `play` share: a server in real time, its status pages, and bots of its own.
#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "cli/commands.h"
#include "tools/dedicated/bot_squad.h"
#include "tools/dedicated/dedicated_server.h"
#include "tools/thread_pool.h"

namespace sightline::cli {

class LiveMatch {
 public:
  /// On failure it has told the user why, and returns the status to exit with.
  ExitStatus open(const ServeOptions& options);

  /// Until the time is up or the user stops it. `after_tick` must be quick.
  void run(std::optional<double> seconds, const std::function<void()>& after_tick);

  tools::DedicatedServer& server() { return *server_; }
  Address http_address() const { return http_->address(); }
  tools::SquadReport bot_report() const;

 private:
  void run_bots(const std::stop_token& stop);

  std::optional<tools::ThreadPool> pool_;
  tools::Metrics metrics_;
  std::unique_ptr<tools::HttpServer> http_;
  std::unique_ptr<tools::DedicatedServer> server_;
  tools::SquadSettings squad_;
  mutable std::mutex bot_report_mutex_;
  tools::SquadReport bot_report_;
};

}  // namespace sightline::cli
