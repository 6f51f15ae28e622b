#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "tools/output_file.h"
#include "cli/setup.h"
#include "import/files.h"
#include "tools/audit/embree_scene.h"
#include "tools/simulator/simulation.h"
#include "tools/simulator/trace_writer.h"
#include "tools/thread_pool.h"

namespace sightline::cli {
namespace {

constexpr std::size_t kMaxScriptBytes = std::size_t{64} << 20;

Result<tools::Script> read_script(const std::string& path) {
  if (path.empty()) return tools::Script{};
  Result<std::string> text = read_file(path, kMaxScriptBytes + 1);
  if (text && text->size() > kMaxScriptBytes) text = Error{"a script can be at most 64 MiB"};
  Result<tools::Script> script = text ? tools::parse_script(*text) : text.error();
  if (!script) return Error{path + ": " + script.error().message};
  return script;
}

std::optional<Error> check_starts(const tools::Script& script, const tools::Stage& stage) {
  Result<Movement> movement = Movement::create(stage.world, stage.movement);
  if (!movement) return movement.error();
  for (std::size_t i = 0; i < script.size(); ++i) {
    const std::optional<Character> placed = movement->place(script[i].at);
    if (!placed || length(placed->feet - script[i].at) > stage.movement.step_height) {
      return Error{fmt::format("players[{}].at: the body does not fit there; `at` is the middle of the feet", i)};
    }
  }
  return std::nullopt;
}

// Returns false if it was interrupted.
bool run(tools::Simulation& simulation, double seconds, int tick_rate, tools::Recorder* recorder) {
  Progress progress;
  const auto ticks = std::llround(seconds * tick_rate);
  for (long long tick = 0; tick < ticks; ++tick) {
    if (asked_to_stop()) return false;
    simulation.run_for(Seconds{1.0 / tick_rate}, recorder);
    if (tick % tick_rate == 0) progress.show(fmt::format("Simulated {} of {} s", tick / tick_rate, seconds));
  }
  return true;
}

void print(const tools::SimulationReport& report, bool json) {
  const std::string hash = fmt::format("{:016x}", report.state_hash);
  if (json) {
    const auto summary = [](const tools::TimeSummary& time) {
      return nlohmann::ordered_json{{"mean", time.mean.count()}, {"p99", time.p99.count()}};
    };
    const nlohmann::ordered_json result{{"ticks", report.ticks},
                                        {"mispredictions", report.mispredictions},
                                        {"shots", report.totals.shots},
                                        {"hits", report.totals.hits},
                                        {"kills", report.totals.kills},
                                        {"state_hash", hash},
                                        {"tick_ms", summary(report.tick_time)},
                                        {"cull_ms", summary(report.cull_time)},
                                        {"down_bytes_per_client_second", report.down_bytes_per_client_second},
                                        {"largest_datagram", report.largest_datagram}};
    fmt::print("{}\n", result.dump());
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
  fmt::print("To each client  {:.0f} bytes a second\n", report.down_bytes_per_client_second);
  fmt::print("Largest packet  {} bytes\n", report.largest_datagram);
  fmt::print("State hash      {}\n", hash);
}

}  // namespace

ExitStatus simulate(const SimulateOptions& options, bool json) {
  const Result<tools::Script> script = read_script(options.script);
  if (!script) return fail(kBadInput, script.error());
  const Result<tools::Stage> stage = prepare_stage(options.match, script->empty());
  if (!stage) return fail(kBadInput, stage.error());
  if (auto error = check_starts(*script, *stage)) return fail(kBadInput, {options.script + ": " + error->message});

  tools::ThreadPool pool(options.match.threads);
  tools::SimulationSettings settings{
      .server = {.sight = {.method = options.match.cull, .jobs = &pool}},
      .link = {Milliseconds{options.ping_ms}, Milliseconds{options.jitter_ms}, options.loss_percent / 100,
               options.duplicate_percent / 100, options.reorder_percent / 100},
      .frame_rate = options.fps,
      .seed = options.match.seed,
      .peaceful = options.peaceful};
  std::optional<tools::EmbreeScene> baseline;
  if (options.match.cull == SightMethod::kRays) {
    settings.server.sight.rays.caster = &baseline.emplace(stage->world->level(), tools::EmbreeScene::Use::kBaseline);
  }
  const auto simulation = tools::Simulation::start(
      *stage, settings,
      script->empty() ? bots_for(*stage, settings, options.match.bots) : actors_for(*script, settings));
  if (!simulation) return fail(kFailure, simulation.error());

  std::optional<tools::OutputFile> file;
  std::optional<tools::TraceWriter> trace;
  if (!options.trace.empty()) {
    for (const std::string& input : {options.script, options.match.level.map}) {
      if (auto error = tools::check_distinct(options.trace, input)) return fail(kBadInput, *error);
    }
    if (auto error = file.emplace(options.trace).error()) return fail(kBadInput, *error);
    trace.emplace(file->stream());
  }
  if (!run(**simulation, options.seconds, stage->movement.tick_rate, trace ? &*trace : nullptr)) {
    return fail(kFailure, {"interrupted"});
  }
  if (auto error = file ? file->finish() : std::nullopt) return fail(kFailure, *error);
  print((*simulation)->report(), json);
  return kSuccess;
}

}  // namespace sightline::cli
