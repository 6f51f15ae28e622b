// Movement settings in the form that a step uses. Stepping and bounding the reach share them, so they cannot drift.
#pragma once

#include <cmath>

#include "geometry/trigonometry.h"
#include "sightline/movement.h"

namespace sightline {

inline float quantized(float value) { return std::round(value / Character::kQuantum) * Character::kQuantum + 0.0F; }
inline Vec3 quantized(Vec3 v) { return {quantized(v.x), quantized(v.y), quantized(v.z)}; }

struct Rules : MovementSettings {
  /// The furthest that the end of a step moves a body, along each axis, to round it and keep it off the walls.
  static constexpr float kMaxNudge = 0.003F;

  explicit Rules(const MovementSettings& settings)
      : MovementSettings(settings),
        dt(1.0F / static_cast<float>(tick_rate)),
        jump_speed(quantized(std::sqrt(2 * gravity * jump_height))),
        gravity_per_tick(quantized(gravity * dt)),
        wedged_speed(std::min(std::max(gravity * 0.4F, 2 * gravity_per_tick), max_fall_speed)),
        above_eye(quantized(height) - quantized(eye_height)),
        ground_normal_y(cosine(max_slope * kPi / 180)),
        steepest_rise(sine(max_slope * kPi / 180) / ground_normal_y) {}

  bool is_ground(Vec3 normal) const { return normal.y >= ground_normal_y; }

  /// How far a body that has just run `distance` can drop and still be on the ground.
  float ground_snap(float distance) const { return std::max(step_height, distance * steepest_rise) + 0.01F; }

  /// The furthest that a body can move horizontally in any one of its next `ticks` ticks, rounding included.
  float longest_run(const Character& character, int ticks) const {
    const float fastest =
        std::max(speed, length(flat(character.velocity))) + Character::kQuantum * static_cast<float>(ticks + 1);
    return fastest * dt + 1.5F * kMaxNudge;
  }

  /// Applies one tick of gravity to a vertical speed, and returns the height gained in that tick.
  float fly(float& vertical_speed) const {
    const float before = vertical_speed;
    vertical_speed = std::max(before - gravity_per_tick, -max_fall_speed);
    return (before + vertical_speed) / 2 * dt;
  }

  float dt;
  float jump_speed;
  float gravity_per_tick;
  /// A body wedged between steep slopes gets its footing, and so can jump out, once it is trying to fall this fast.
  float wedged_speed;
  float above_eye;
  float ground_normal_y;
  /// Per metre run.
  float steepest_rise;
};

}  // namespace sightline
