// A bound on where a character's eye can get to, whatever its commands. step.h lists the properties it relies on.
#pragma once

#include <vector>

#include "movement/rules.h"
#include "world/surroundings.h"

namespace sightline {

class EyeReach {
 public:
  Box find(const Character& character, int ticks, const Rules& rules, const Solids& solids);

 private:
  /// What the body can have done by the end of one tick, relative to where its feet began.
  struct Bound {
    /// Holds the feet. Its height is filled in after its width and depth.
    Box feet;
    /// The heights of ground that it can be on.
    float highest_ground = 0;
    float lowest_ground = 0;
  };

  void bound_running(const Character& character, int ticks, const Rules& rules);
  void tabulate_flight(int ticks, const Rules& rules);
  void bound_heights(const Character& character, const Rules& rules);

  Surroundings surroundings_;
  std::vector<Bound> bounds_;
  /// By ticks since leaving the ground: the most that a jump has risen, and the furthest that a fall has dropped.
  std::vector<float> jumped_;
  std::vector<float> dropped_;
  std::vector<const Surroundings::Nearby*> grounds_;
};

}  // namespace sightline
