// One fixture in a match, ready to be posed.
#pragma once

#include <memory>

#include "world/scenery/shape.h"
#include "world/scenery/timeline.h"

namespace sightline {

/// How far a fixture has turned about the vertical, in radians.
inline float yaw_between(const Transform& before, const Transform& after) {
  return Aim::along(after.turned(before.unturned({1, 0, 0}))).yaw;
}

struct Installed {
  Installed() = default;
  /// The fixture must have passed its check.
  Installed(const Fixture& checked, std::shared_ptr<const Shape> form, int tick_rate, Tick from);

  bool is_vacant() const { return shape == nullptr; }
  bool exists(Tick tick) const { return !is_vacant() && timeline.exists(tick); }
  bool is_solid() const { return fixture.kind == Fixture::Kind::kSolid; }
  bool blocks(Blocks what) const { return is_solid() && any_of(fixture.blocks, what); }

  /// The level's own were always there.
  bool appears(Tick tick) const { return is_added && timeline.from == tick; }
  /// Whether it is somewhere else on this tick than on the one before.
  bool moves(Tick tick) const { return timeline.progress(tick, pace) != timeline.progress(tick - 1, pace); }
  /// Its position is a multiple of 1/1024 m, as a character's is, so that a rider does not creep.
  Transform transform(Tick tick) const { return transform_at(static_cast<float>(timeline.progress(tick, pace))); }
  Transform transform(const Moment& moment) const;

  /// Every displacement that a point of it can have within `ticks` after `tick`. Nothing if it is still all that time.
  std::optional<Box> drift(Tick tick, int ticks) const;

  /// All that it occupies on `tick` and the `ticks` after.
  Box bounds(Tick tick, int ticks) const;
  /// Whether it is a box whose sides always face along the world's axes.
  bool is_square() const {
    return fixture.shape == Fixture::Shape::kBox && fixture.yaw == 0 && fixture.motion.turn == 0;
  }

  Fixture fixture;
  std::shared_ptr<const Shape> shape;
  /// For one that was added during play, as clients are sent it.
  std::vector<std::uint8_t> encoded;
  Timeline timeline;
  Pace pace;
  /// All that it can ever occupy.
  Box extent;
  /// The furthest that any point of it moves in a tick, level and up or down.
  float level_step = 0;
  float vertical_step = 0;
  /// Whether its turn is about anything but the vertical.
  bool tilts = false;
  bool is_added = false;
  std::uint16_t generation = 0;
  /// Counts the changes to this slot. `defined` is the one that put this fixture in it.
  std::uint32_t revision = 0;
  std::uint32_t defined = 0;
  /// The scenery's revision at the last change, and the tick on which that takes effect.
  std::uint64_t changed_in = 0;
  Tick changed_from;

 private:
  Transform transform_at(float progress) const;

  /// The furthest that its turn moves any point in a tick.
  float swing_ = 0;
};

}  // namespace sightline
