#include "match/quantize.h"

namespace sightline {
namespace {

constexpr float kPoseQuantum = 1.0F / 256;
constexpr float kAngleQuantum = 2 * kPi / 4096;
constexpr std::int32_t kNoQueue = 1 << 10;

enum Footing : std::int32_t { kDead, kGrounded, kAirborne };

std::int32_t steps(float value, float quantum) { return static_cast<std::int32_t>(std::lround(value / quantum)); }
float value(std::int32_t steps, float quantum) { return static_cast<float>(steps) * quantum; }

Vec3 vector(std::span<const std::int32_t> fields, float quantum) {
  return {value(fields[0], quantum), value(fields[1], quantum), value(fields[2], quantum)};
}

}  // namespace

EntityState to_entity_state(const Pose& pose) {
  return {steps(pose.feet.x, kPoseQuantum),    steps(pose.feet.y, kPoseQuantum),   steps(pose.feet.z, kPoseQuantum),
          steps(pose.height, kPoseQuantum),    steps(pose.aim.yaw, kAngleQuantum), steps(pose.aim.pitch, kAngleQuantum),
          static_cast<std::int32_t>(pose.life)};
}

Pose to_pose(const EntityState& state) {
  return {.feet = vector(state, kPoseQuantum),
          .height = value(state[3], kPoseQuantum),
          .aim = {value(state[4], kAngleQuantum), value(state[5], kAngleQuantum)},
          .life = static_cast<std::uint32_t>(state[6])};
}

OwnerState to_owner_state(const OwnerReport& report) {
  const Character body = report.character.value_or(Character{});
  const auto exact = [](float number) { return steps(number, Character::kQuantum); };
  return {exact(body.feet.x),
          exact(body.feet.y),
          exact(body.feet.z),
          exact(body.velocity.x),
          exact(body.velocity.y),
          exact(body.velocity.z),
          exact(body.height),
          exact(body.eye_height),
          report.character ? (body.grounded ? kGrounded : kAirborne) : kDead,
          static_cast<std::int32_t>(report.life),
          report.lag,
          report.queue ? std::min(*report.queue, kNoQueue - 1) : kNoQueue};
}

OwnerReport to_owner_report(const OwnerState& state) {
  OwnerReport report{.life = static_cast<std::uint32_t>(state[9]), .lag = state[10]};
  if (state[11] != kNoQueue) report.queue = state[11];
  if (state[8] == kDead) return report;
  report.character = {.feet = vector(state, Character::kQuantum),
                      .velocity = vector(std::span(state).subspan(3), Character::kQuantum),
                      .height = value(state[6], Character::kQuantum),
                      .eye_height = value(state[7], Character::kQuantum),
                      .grounded = state[8] == kGrounded};
  return report;
}

}  // namespace sightline
