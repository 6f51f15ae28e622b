#include "cli/console.h"
#include "cli/json.h"
#include "cli/setup.h"
#include "cli/simulation_setup.h"
#include "tools/audit/report.h"
#include "tools/output_file.h"

namespace sightline::cli {
namespace {

std::string conditions_of(const SimulationOptions& options) {
  return fmt::format(
      "{} {} bots, a third of which peek at corners, for {} s{}. Round trip {} ms, jitter {} ms, loss {}%. Seed {}.",
      options.match.bots, options.peaceful ? "peaceful" : "armed", options.seconds,
      options.props ? " with fixtures, modes and smoke" : "", options.ping_ms, options.jitter_ms, options.loss_percent,
      options.match.seed);
}

Json describe(const tools::Trial& trial) {
  const tools::Verdict& verdict = trial.verdict;
  Json first_miss;
  if (!verdict.misses.empty()) {
    const tools::Verdict::Miss& miss = verdict.misses[0];
    first_miss = {{"time", miss.time.count()}, {"viewer", miss.viewer}, {"target", miss.target}};
  }
  return {{"missed_frames", verdict.missed_frames},
          {"missed_after_loss", verdict.missed_after_loss},
          {"first_miss", first_miss},
          {"sightings", verdict.sightings},
          {"late_sightings", verdict.late_sightings},
          {"leak", verdict.leak()},
          {"early_ms", {{"median", verdict.disclosure(0.5).count()}, {"p90", verdict.disclosure(0.9).count()}}},
          {"cull_ms", json_of(trial.report.cull_time)}};
}

void note_likely_causes(const SimulationOptions& options) {
  // A horizon is about this much longer than the round trip.
  constexpr double kHorizonOverhead = 70;
  if (options.match.radius) note("Players who are in view beyond --radius count as missed.");
  if (options.ping_ms + options.jitter_ms + kHorizonOverhead > options.match.max_horizon_ms) {
    note("This link needs a longer horizon than --max-horizon allows, so pop-in is expected.");
  }
}

void print(const tools::AuditReport& report, const std::string& path, bool passed, bool json) {
  if (json) {
    Json methods;
    for (const auto& [name, trial] : report.methods) methods[name] = describe(trial);
    return print_json({{"passed", passed}, {"floor", report.floor}, {"methods", methods}, {"report", path}});
  }
  fmt::print("{}\n\n", report.conditions);
  for (const std::vector<std::string>& row : report.table()) {
    fmt::print("{:<38}{:>16}\n", row[0], fmt::join(row.begin() + 1, row.end(), ""));
  }
  fmt::print("\n{}\nThe report is in {}\n", report.conclusion(), printable(path));
}

}  // namespace

ExitStatus audit(const AuditOptions& options, bool json) {
  SimulationOptions played = options.simulation;
  played.peekers = true;
  const Cull on_trial = std::exchange(played.match.cull, Cull::kProof);
  if (auto error = tools::check_distinct(options.report, played.match.level.map)) return fail(kBadInput, *error);
  if (auto error = tools::OutputFile(options.report).error()) return fail(kBadInput, *error);
  const Result<tools::Stage> stage = prepare_stage(played.match);
  if (!stage) return fail(kBadInput, stage.error());

  tools::ThreadPool cullers(played.match.threads);
  tools::ThreadPool judges(std::max(1U, std::thread::hardware_concurrency()));
  const tools::Auditor auditor(*stage, &judges);
  tools::AuditReport report{std::filesystem::path(played.match.level.map).filename().string(), conditions_of(played)};
  std::vector<Cull> methods{on_trial};
  for (const Cull other : {Cull::kProof, Cull::kRays}) {
    if (other != on_trial) methods.push_back(other);
  }
  for (const Cull method : methods) {
    const std::string name = method == Cull::kProof ? "proof" : method == Cull::kRays ? "rays" : "off";
    note("Playing and judging: " + name);
    played.match.cull = method;
    Result<tools::Trial> trial = auditor.run(simulation_settings(played, cullers), played.match.bots,
                                             Seconds{played.seconds}, method == Cull::kProof);
    if (!trial) return fail(kFailure, trial.error());
    report.floor = std::max(report.floor, trial->floor);
    report.methods.push_back({name, *std::move(trial)});
  }

  tools::OutputFile file(options.report);
  file.stream() << report.html(stage->world->level());
  if (auto error = file.finish()) return fail(kFailure, *error);
  const bool passed = report.methods[0].trial.verdict.missed_frames == 0;
  print(report, options.report, passed, json);
  if (!passed) note_likely_causes(played);
  return passed ? kSuccess : kFailure;
}

}  // namespace sightline::cli
