#include "sightline/character.h"

namespace sightline {
namespace {

constexpr float kAngleQuantum = 2 * kPi / 65536;

}  // namespace

void Command::set_move(Vec3 direction) {
  if (!is_finite(direction)) direction = {};
  // Dividing by the largest part first keeps the length of a huge vector from overflowing.
  const Vec3 size = magnitudes(direction);
  direction = direction / std::max({size.x, size.y, size.z, 1.0F});
  if (length(direction) > 1) direction = normalized(direction);
  move_x = static_cast<std::int8_t>(std::lround(direction.x * kFullMove));
  move_y = static_cast<std::int8_t>(std::lround(direction.y * kFullMove));
  move_z = static_cast<std::int8_t>(std::lround(direction.z * kFullMove));
}

Vec3 Command::move() const {
  const Vec3 move =
      Vec3{static_cast<float>(move_x), static_cast<float>(move_y), static_cast<float>(move_z)} / kFullMove;
  return length(move) > 1 ? normalized(move) : move;
}

void Command::set_aim(Aim aim) {
  const auto steps = [](float angle) { return std::lround(std::remainder(angle, 2 * kPi) / kAngleQuantum); };
  yaw = static_cast<std::int16_t>(std::isfinite(aim.yaw) ? steps(aim.yaw) : 0);
  pitch = static_cast<std::int16_t>(std::isfinite(aim.pitch) ? steps(std::clamp(aim.pitch, -kPi / 2, kPi / 2)) : 0);
}

Aim Command::aim() const {
  return {static_cast<float>(yaw) * kAngleQuantum,
          std::clamp(static_cast<float>(pitch) * kAngleQuantum, -kPi / 2, kPi / 2)};
}

}  // namespace sightline
