// A bound on where a character's eye can get to, whatever its commands. step.h lists the properties it relies on.
#pragma once

#include "movement/reach/height_bound.h"
#include "movement/reach/run_bound.h"

namespace sightline {

class EyeReach {
 public:
  Reach find(const Character& character, int ticks, const Rules& rules, const Solids& solids);

 private:
  Altitudes survey(const Character& character, int ticks, const Rules& rules, const Solids& solids);
  Floor bound_run(const Character& character, int ticks, Altitudes altitudes, const Rules& rules);
  RunBound::Obstacles obstacles_within(const Altitudes& altitudes, float lowest_side, const Rules& rules);

  Surroundings surroundings_;
  HeightBound heights_;
  RunBound run_;
  std::vector<const Surroundings::Nearby*> obstacles_;
};

}  // namespace sightline
