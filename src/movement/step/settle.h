// Finding a place where a body fits.
#pragma once

#include "movement/step/context.h"

namespace sightline {

/// A body that is nearer than this to a solid is moved off it if it can be.
inline constexpr float kComfortableGap = Surroundings::kContactGap + 0.001F;

/// Rounds `feet`, which are relative to what was gathered, to a place that is clear of all of it. Returns false if
/// there is none within Rules::kMaxNudge.
bool settle(Vec3& feet, const Character& character, const StepContext& context);

struct Foothold {
  Vec3 feet;
  bool grounded = false;
  std::uint16_t platform = 0;
};

enum class Among : std::uint8_t { kLevel, kLevelAndFixtures };

/// The nearest place to `feet` where a standing body fits, or nothing if none is within its own height.
std::optional<Foothold> find_foothold(Vec3 feet, Among among, const StepContext& context);

/// Puts a character there, at rest.
void put_down(Character& character, const Foothold& foothold, const Rules& rules);

/// Does both, and begins the character's next life. Returns false, and changes nothing, if the body does not fit.
bool teleport(Character& character, Vec3 feet, Among among, const StepContext& context);

}  // namespace sightline
