#include "cli/console.h"
#include "cli/json.h"
#include "cli/simulation_setup.h"
#include "tools/output_file.h"
#include "tools/simulator/trace_writer.h"

namespace sightline::cli {
namespace {

void print(const tools::SimulationReport& report, bool json) {
  const std::string hash = fmt::format("{:016x}", report.state_hash);
  if (json) {
    print_json({{"ticks", report.ticks},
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
                {"largest_datagram", report.largest_datagram}});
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
  if (!match.run(options.simulation.seconds, trace ? &*trace : nullptr)) {
    return fail(kFailure, {"interrupted"});
  }
  if (auto error = file ? file->finish() : std::nullopt) return fail(kFailure, *error);
  print(match.simulation().report(), json);
  return kSuccess;
}

}  // namespace sightline::cli
