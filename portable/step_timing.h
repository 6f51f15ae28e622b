// What movement costs on one level, measured in the same way on every platform.
#pragma once

#include <vector>

#include "sightline/movement.h"

namespace sightline::portable {

struct StepTiming {
  Seconds step{0};
  /// Taking a state and replaying 250 ms of commands from it.
  Seconds rollback{0};
  /// Where the characters' eyes were, now and then.
  std::vector<Vec3> eyes;
};

/// Characters start at the level's spawns, and run, jump and crouch at random.
Result<StepTiming> time_steps(const std::shared_ptr<const World>& world, const MovementSettings& settings);

/// The quickest of several runs, since a shared machine can only add time.
template <typename Work>
Seconds best_time(const Work& work) {
  Seconds best = Seconds::max();
  for (int run = 0; run < 7; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min<Seconds>(best, std::chrono::steady_clock::now() - start);
  }
  return best;
}

}  // namespace sightline::portable
