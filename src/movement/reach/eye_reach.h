// A bound on where a character's eye can get to, whatever its commands. step.h lists the properties it relies on.
#pragma once

#include "movement/reach/height_bound.h"

namespace sightline {

class EyeReach {
 public:
  Reach find(const Character& character, int ticks, const Rules& rules, const Solids& solids);

 private:
  Surroundings surroundings_;
  HeightBound heights_;
  std::vector<const Surroundings::Nearby*> obstacles_;
};

}  // namespace sightline
