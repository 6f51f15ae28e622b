#include "tools/audit/trial.h"

namespace sightline::tools {

Auditor::Auditor(Stage stage, JobSystem* jobs)
    : stage_(std::move(stage)),
      jobs_(jobs),
      baseline_(stage_.world->level(), EmbreeScene::Use::kBaseline),
      oracle_(stage_.world->level()) {}

Result<Trial> Auditor::run(SimulationSettings settings, std::size_t bots, Seconds duration) const {
  settings.server.sight.rays.caster = &baseline_;
  const auto simulation = Simulation::start(stage_, settings, bots_for(stage_, settings, bots));
  if (!simulation) return simulation.error();
  Recording recording;
  (*simulation)->run_for(duration, &recording);
  return Trial{oracle_.judge(recording, jobs_), (*simulation)->report()};
}

}  // namespace sightline::tools
