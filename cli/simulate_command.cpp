#include "cli/console.h"
#include "cli/json.h"
#include "cli/simulation_setup.h"
#include "tools/output_file.h"
#include "tools/simulator/referee.h"
#include "tools/simulator/trace_writer.h"

namespace sightline::cli {
namespace {

// What a cheating client gained, and what the server said of it.
struct CheatReport {
  PlayerId player{};
  tools::Gain gain;
  Milliseconds credit{0};
  std::vector<Suspicion> suspicions;

  // The last of each kind.
  std::map<std::string, std::string> findings() const {
    std::map<std::string, std::string> all;
    for (const Suspicion& suspicion : suspicions) all[suspicion.name()] = suspicion.describe();
    return all;
  }
};

Json json_of_cheat(const CheatReport& cheat) {
  return {{"player", index_of(cheat.player)},
          {"credit_ms", cheat.credit.count()},
          {"ahead_ms", cheat.gain.time_ahead.count()},
          {"ahead_metres", cheat.gain.distance_ahead},
          {"hover_ms", cheat.gain.hover.count()},
          {"above_jump_metres", cheat.gain.height},
          {"solids_entered", cheat.gain.solids_entered},
          {"reports", cheat.suspicions.size()},
          {"findings", cheat.findings()}};
}

void print(const CheatReport& cheat) {
  fmt::print("\nThe cheat, player {}, with a credit of {:.0f} ms\n", index_of(cheat.player), cheat.credit.count());
  fmt::print("Most ahead      {:.0f} ms and {:.2f} m, over any stretch\n", cheat.gain.time_ahead.count(),
             cheat.gain.distance_ahead);
  fmt::print("Longest hover   {:.0f} ms\n", cheat.gain.hover.count());
  fmt::print("Above a jump    {:.2f} m\n", cheat.gain.height);
  fmt::print("Solids entered  {}\n", cheat.gain.solids_entered);
  fmt::print("Reports         {}\n", cheat.suspicions.size());
  for (const auto& [name, finding] : cheat.findings()) fmt::print("  {:<14}{}\n", name, finding);
}

void print(const tools::SimulationReport& report, const std::optional<CheatReport>& cheat, bool json) {
  const std::size_t honest_reports = report.suspicions.size() - (cheat ? cheat->suspicions.size() : 0);
  const std::string hash = fmt::format("{:016x}", report.state_hash);
  if (json) {
    Json all{{"ticks", report.ticks},
             {"mispredictions", report.mispredictions},
             {"shots", report.totals.shots},
             {"hits", report.totals.hits},
             {"kills", report.totals.kills},
             {"pairs", report.sight.pairs},
             {"pairs_withheld", report.sight.withheld},
             {"state_hash", hash},
             {"tick_ms", json_of(report.tick_time)},
             {"cull_ms", json_of(report.cull_time)},
             {"down_bytes_per_client_second", report.down_bytes_per_client_second},
             {"largest_datagram", report.largest_datagram},
             {"honest_reports", honest_reports}};
    if (cheat) all["cheat"] = json_of_cheat(*cheat);
    print_json(all);
    return;
  }
  fmt::print("Ticks           {}\n", report.ticks);
  fmt::print("Mispredictions  {}\n", report.mispredictions);
  fmt::print("Shots           {}, with {} hits and {} kills\n", report.totals.shots, report.totals.hits,
             report.totals.kills);
  fmt::print("Server tick     {:.3f} ms mean, {:.3f} ms p99\n", report.tick_time.mean.count(),
             report.tick_time.p99.count());
  fmt::print("  culling       {:.3f} ms mean, {:.3f} ms p99\n", report.cull_time.mean.count(),
             report.cull_time.p99.count());
  fmt::print("Withheld        {} of {} pairs\n", report.sight.withheld, report.sight.pairs);
  fmt::print("To each client  {:.0f} bytes a second\n", report.down_bytes_per_client_second);
  fmt::print("Largest packet  {} bytes\n", report.largest_datagram);
  fmt::print("State hash      {}\n", hash);
  fmt::print("Cheat reports   {} of honest players\n", honest_reports);
  if (cheat) print(*cheat);
}

}  // namespace

ExitStatus simulate(const SimulateOptions& options, bool json) {
  SimulatedMatch match;
  if (const ExitStatus status = match.open(options.simulation); status != kSuccess) return status;

  std::optional<tools::OutputFile> file;
  std::optional<tools::TraceWriter> trace;
  if (!options.trace.empty()) {
    for (const std::string& input : {options.simulation.script, options.simulation.match.level.map}) {
      if (auto error = tools::check_distinct(options.trace, input)) return fail(kBadInput, *error);
    }
    if (auto error = file.emplace(options.trace).error()) return fail(kBadInput, *error);
    trace.emplace(file->stream());
  }
  const ServerSettings& server = match.simulation().host().server().settings();
  std::optional<tools::Referee> referee;
  if (options.simulation.cheat) referee.emplace(match.stage(), player_at(server.max_players - 1));
  tools::Recorders recorders;
  if (trace) recorders.all.push_back(&*trace);
  if (referee) recorders.all.push_back(&*referee);
  if (!match.run(options.simulation.seconds, recorders.all.empty() ? nullptr : &recorders))
    return fail(kFailure, {"interrupted"});
  if (auto error = file ? file->finish() : std::nullopt) return fail(kFailure, *error);

  const tools::SimulationReport report = match.simulation().report();
  std::optional<CheatReport> cheat;
  if (referee) cheat = {referee->player(), referee->gain(), server.command_credit};
  for (const auto& [player, suspicion] : report.suspicions) {
    if (cheat && player == cheat->player) cheat->suspicions.push_back(suspicion);
  }
  print(report, cheat, json);
  return kSuccess;
}

}  // namespace sightline::cli
