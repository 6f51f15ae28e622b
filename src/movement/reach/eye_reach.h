// A bound on where a character's eye can get to, whatever its commands. step/step.h lists the properties it relies on.
#pragma once

#include "movement/reach/height_bound.h"
#include "movement/reach/run_bound.h"

namespace sightline {

class EyeReach {
 public:
  EyeReach();

  std::span<const EyeRegion> find(const Character& character, int ticks, const StepContext& context);

 private:
  /// Where a stretch with no teleport begins.
  struct Start {
    const Character& character;
    const StepContext& context;
    int ticks = 0;
    /// Of the whole bound. Beyond a teleporter it is longer, and the stance and the tick of arrival are unknown.
    int horizon = 0;
    bool teleported = false;
  };

  /// A teleporter within reach, and the most ticks that can be left on leaving it.
  struct Exit {
    std::uint32_t slot = 0;
    int ticks = 0;
    bool bounded = false;
  };

  Reach bound(const Start& start);
  void bound_feet(const Start& start, const Freedom& freedom);
  Altitudes survey(const Start& start, const Freedom& freedom);
  Floor bound_run(const Start& start, Altitudes altitudes);
  RunBound::Obstacles obstacles_within(const Altitudes& altitudes, float lowest_side, const Rules& rules);
  Freedom meet_fixtures(const Start& start);
  void stop_at_doors(Reach& feet, const Rules& rules) const;

  Surroundings surroundings_;
  HeightBound heights_;
  RunBound run_;
  /// These two are of the last bound on the feet.
  Heights feet_;
  Altitudes altitudes_;
  std::vector<const Surroundings::Nearby*> obstacles_;
  std::vector<Exit> exits_;
  std::vector<EyeRegion> regions_;
};

}  // namespace sightline
