// The solids round a character as they may be over the coming ticks.
#pragma once

#include "movement/step/context.h"

namespace sightline {

/// Whether a fixture exists on any of the `ticks` after this one.
inline bool exists_within(const Installed& fixture, Tick tick, int ticks) {
  const Tick first = std::max(fixture.timeline.from, tick + 1);
  return first <= tick + ticks && fixture.exists(first);
}

/// Gathers all that the character could touch within `space`. What moves, comes, goes or can be walked through is
/// marked as in doubt. `body` is its largest now.
void gather_outlook(const Character& character, const Box& body, const Box& space, int ticks,
                    const StepContext& context, Surroundings& surroundings);

}  // namespace sightline
