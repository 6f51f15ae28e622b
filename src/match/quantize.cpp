#include "match/quantize.h"

namespace sightline {
namespace {

constexpr float kPoseQuantum = 1.0F / 256;
constexpr float kAngleQuantum = 2 * kPi / 4096;
constexpr float kFacingQuantum = 2 * kPi / 256;
constexpr std::int32_t kNoQueue = 1 << 10;

enum EntityField : std::uint8_t { kX, kY, kZ, kHeight, kYaw, kPitch, kTwist, kStance, kLife, kAnimations };

std::int32_t steps(float value, float quantum) { return static_cast<std::int32_t>(std::lround(value / quantum)); }
float value(std::int32_t steps, float quantum) { return static_cast<float>(steps) * quantum; }

// One list serves both directions. What changes often comes first, since unchanged groups of fields cost one bit.
template <typename C, typename Extra, typename Visit>
void each_owner_field(C& body, Extra& extra, const Visit& visit) {
  const auto each = [&](auto&... fields) { (visit(fields), ...); };
  auto& [alive, lag, queue, may_fade] = extra;
  each(body.feet.x, body.feet.y, body.feet.z, body.velocity.x, body.velocity.y, body.velocity.z, body.facing,
       body.eye_height);
  each(body.height, body.grounded, lag, queue, body.animations[0].clip, body.platform, body.mode, may_fade);
  for (auto& field : body.memory) visit(field);
  for (auto& field : body.effects) visit(field);
  for (auto& field : body.state) visit(field);
  for (auto& field : body.cooldowns) visit(field);
  each(alive, body.life, body.permitted.bits, body.animations[0].plays);
  for (auto& animation : std::span(body.animations).subspan(1)) each(animation.clip, animation.plays);
}

}  // namespace

EntityState to_entity_state(const Character& character, Aim aim) {
  const Vec3 feet = character.feet;
  // Most of the time a body faces the way it aims, and then this never changes.
  const auto twist = static_cast<std::int8_t>(steps(character.facing - aim.yaw, kFacingQuantum));
  EntityState state{steps(feet.x, kPoseQuantum),
                    steps(feet.y, kPoseQuantum),
                    steps(feet.z, kPoseQuantum),
                    steps(character.height, kPoseQuantum),
                    steps(aim.yaw, kAngleQuantum),
                    steps(aim.pitch, kAngleQuantum),
                    twist,
                    static_cast<std::int32_t>(character.mode) * 2 + static_cast<std::int32_t>(character.grounded),
                    static_cast<std::int32_t>(character.life)};
  for (std::size_t i = 0; i < character.animations.size(); ++i)
    state[kAnimations + i] = character.animations[i].clip + 256 * character.animations[i].plays;
  return state;
}

Pose to_pose(const EntityState& state) {
  return {.feet = {value(state[kX], kPoseQuantum), value(state[kY], kPoseQuantum), value(state[kZ], kPoseQuantum)},
          .height = value(state[kHeight], kPoseQuantum),
          .aim = {value(state[kYaw], kAngleQuantum), value(state[kPitch], kAngleQuantum)},
          .life = static_cast<std::uint32_t>(state[kLife])};
}

Box body_of(const EntityState& state, float width) {
  const Pose pose = to_pose(state);
  return Box::standing(pose.feet, width, pose.height);
}

DrawnPlayer draw_between(EntityId entity, const EntityState& from, const EntityState& to, float fraction) {
  const auto facing_of = [](const EntityState& state) {
    Pose pose = to_pose(state);
    pose.aim.yaw += value(state[kTwist], kFacingQuantum);
    return pose;
  };
  DrawnPlayer drawn{player_of(entity), blend(to_pose(from), to_pose(to), fraction),
                    blend(facing_of(from), facing_of(to), fraction).aim.yaw, static_cast<Mode>(from[kStance] / 2),
                    from[kStance] % 2 != 0};
  for (std::size_t i = 0; i < drawn.animations.size(); ++i)
    drawn.animations[i] = {static_cast<std::uint8_t>(from[kAnimations + i]),
                           static_cast<std::uint8_t>(from[kAnimations + i] / 256)};
  return drawn;
}

OwnerState to_owner_state(const OwnerReport& report) {
  const Character body = report.character.value_or(Character{});
  const std::array<std::int32_t, 4> extra{report.character.has_value(), report.lag,
                                          report.queue ? std::min(*report.queue, kNoQueue - 1) : kNoQueue,
                                          report.may_fade};
  OwnerState state{};
  std::size_t next = 0;
  each_owner_field(body, extra, [&]<typename T>(const T& field) {
    if constexpr (std::is_same_v<T, float>) {
      state[next++] = steps(field, Character::kQuantum);
    } else {
      state[next++] = static_cast<std::int32_t>(field);
    }
  });
  return state;
}

OwnerReport to_owner_report(const OwnerState& state) {
  Character body;
  std::array<std::int32_t, 4> extra{};
  std::size_t next = 0;
  each_owner_field(body, extra, [&]<typename T>(T& field) {
    if constexpr (std::is_same_v<T, float>) {
      field = value(state[next++], Character::kQuantum);
    } else {
      field = static_cast<T>(state[next++]);
    }
  });
  const auto [alive, lag, queue, may_fade] = extra;
  return {alive != 0 ? std::optional(body) : std::nullopt, lag, queue != kNoQueue ? std::optional(queue) : std::nullopt,
          may_fade != 0};
}

}  // namespace sightline
