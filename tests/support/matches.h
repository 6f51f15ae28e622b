// Simulated matches for tests.
#pragma once

#include "tests/support/levels.h"
#include "tools/simulator/simulation.h"

namespace sightline {

inline constexpr PlayerId kViewer = player_at(0);
inline constexpr PlayerId kTarget = player_at(1);

inline tools::SimulationSettings at_ping(double milliseconds) { return {.link = {.ping = Milliseconds{milliseconds}}}; }

/// A script, played with the tactical preset unless another is given, and all that has happened in it.
struct Story {
  Story(Level level, const tools::Script& script, const tools::SimulationSettings& settings = at_ping(100),
        const MovementSettings& movement = {})
      : stage(must(tools::Stage::prepare({std::move(level), "tactical"}, {.movement = movement, .roaming = false}))),
        simulation(must(tools::Simulation::start(stage, settings, actors_for(script, settings)))) {}

  void run_for(double seconds) { simulation->run_for(Seconds{seconds}, &recording); }
  Server& server() const { return simulation->host().server(); }
  const Client& client(PlayerId player) const { return simulation->guest(player).client(); }
  Vec3 feet(PlayerId player) const { return must(server().status(player)->character).feet; }

  tools::Stage stage;
  std::unique_ptr<tools::Simulation> simulation;
  tools::Recording recording;
};

inline tools::Stage arena_stage() { return must(tools::Stage::prepare(must(tools::load_level("arena")))); }

inline std::unique_ptr<tools::Simulation> bot_match(const tools::Stage& stage,
                                                    const tools::SimulationSettings& settings, std::size_t bots) {
  return must(tools::Simulation::start(stage, settings, bots_for(stage, settings, bots)));
}

}  // namespace sightline
