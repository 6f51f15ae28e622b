#include <fmt/format.h>

#include <numeric>

#include "cli/console.h"
#include "cli/live_match.h"

namespace sightline::cli {
namespace {

// Each row covers the time since the one before.
void print_row(const tools::ServerTotals& now, const tools::ServerTotals& before, const tools::SquadReport& bots,
               int tick_rate) {
  const auto ticks = static_cast<double>(now.ticks - before.ticks);
  const auto share = [](auto part, auto whole) {
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
  };
  fmt::print("{:>4} s {:>8} {:>8.0f}% {:>8.3f} {:>8.3f} {:>10.1f} {:>6} {:>6} {:>6} {:>12}\n",
             now.ticks / static_cast<std::uint64_t>(tick_rate), now.players,
             100 * share(now.pairs_withheld - before.pairs_withheld, now.pairs - before.pairs),
             Milliseconds(now.tick_time - before.tick_time).count() / ticks,
             Milliseconds(now.cull_time - before.cull_time).count() / ticks,
             share(now.bytes_sent - before.bytes_sent, now.players) / ticks * tick_rate / 1000, now.shots, now.hits,
             now.kills, bots.mispredictions);
  std::fflush(stdout);
}

void print_scores(std::span<const game::Deathmatch::Player> players) {
  std::vector<std::size_t> order(players.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::size_t i) { return !players[i].joined; });
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return players[a].kills > players[b].kills; });
  fmt::print("\n{:>6} {:>6} {:>7}\n", "player", "kills", "deaths");
  for (const std::size_t i : order) fmt::print("{:>6} {:>6} {:>7}\n", i, players[i].kills, players[i].deaths);
}

}  // namespace

ExitStatus play(const ServeOptions& options) {
  LiveMatch match;
  if (const ExitStatus status = match.open(options); status != kSuccess) return status;
  tools::DedicatedServer& server = match.server();
  fmt::print("{} bots play {} for {} s, over UDP {}. Ctrl-C stops.\n", options.match.bots,
             printable(options.match.level.map), options.seconds.value_or(0), to_string(server.address()));
  fmt::print("\"Withheld\" is the share of the other players that a client is not sent.\n\n");
  fmt::print("{:>6} {:>8} {:>9} {:>8} {:>8} {:>10} {:>6} {:>6} {:>6} {:>12}\n", "time", "players", "withheld",
             "tick ms", "cull ms", "kB/s each", "shots", "hits", "kills", "mispredicted");

  tools::ServerTotals before;
  match.run(options.seconds, [&] {
    server.host().take_changes();
    const int tick_rate = server.host().server().settings().movement.tick_rate;
    if (server.totals().ticks % static_cast<std::uint64_t>(tick_rate) != 0) return;
    print_row(server.totals(), before, match.bot_report(), tick_rate);
    before = server.totals();
  });
  print_scores(server.host().game().players());
  const std::string problem = match.bot_report().problem;
  return problem.empty() || asked_to_stop() ? kSuccess : fail(kFailure, {"a bot was not playing: " + problem});
}

}  // namespace sightline::cli
