#include "movement/step/step.h"

#include "movement/step/abilities.h"
#include "movement/step/riding.h"
#include "movement/step/steering.h"
#include "movement/step/travel.h"
#include "movement/step/volumes.h"

namespace sightline {
namespace {

// A body's velocity is relative to what it stands on, so it changes when that does. Neither change can be repeated to
// build up speed.
void change_platform(Character& character, std::uint16_t left, const StepContext& context) {
  const Vec3 gained = platform_velocity(left, character.feet, context);
  const Vec3 change = gained - platform_velocity(character.platform, character.feet, context);
  if (change == Vec3{}) return;
  const Vec3 velocity = character.velocity;
  const float limit = std::max(length(flat(velocity)) - 2 * kQuantum, context.rules.top_speed + length(flat(gained)));
  if (flat(change) != Vec3{}) character.velocity = no_longer_than(flat(velocity + change), limit);
  const float lifted = std::min(velocity.y, context.rules.jump_speed) + std::max(gained.y, 0.0F);
  character.velocity.y = character.grounded ? 0 : std::max(velocity.y, lifted);
  character.velocity = quantized(character.velocity);
}

void turn(Character& character, const Command& command, const Rules& rules) {
  const Vec3 move = flat(command.move());
  const float wanted = !rules.faces_movement ? command.aim().yaw
                       : move != Vec3{}      ? Aim::along(move).yaw
                                             : character.facing;
  const float limit = rules.turn_rate * kPi / 180 * rules.dt;
  character.facing =
      quantized(wrapped_angle(character.facing + std::clamp(wrapped_angle(wanted - character.facing), -limit, limit)));
}

Gait gait_of(const Character& character, const Rules& rules) {
  constexpr float kStill = 0.2F;
  if (character.mode == Mode::kLadder) return Gait::kClimb;
  if (character.mode == Mode::kSwim) return Gait::kSwim;
  if (character.mode != Mode::kWalk) return Gait::kFly;
  if (!character.grounded) return character.velocity.y > 0 ? Gait::kRise : Gait::kFall;
  if (rules.is_ducking(character)) return Gait::kCrouch;
  return length(character.velocity) > kStill ? Gait::kRun : Gait::kIdle;
}

}  // namespace

void step_character(Character& character, Command command, const StepContext& context,
                    std::vector<FixtureId>& watched) {
  for (const Memory timer : {kJumpWait, kCoyoteLeft, kBufferLeft, kThrustLeft, kLadderWait}) {
    if (character.memory[timer] > 0) --character.memory[timer];
  }
  const Vec3 start = character.feet;
  const bool was_grounded = character.grounded;
  const std::uint16_t platform = character.platform;

  if (!character.permitted.has(Mode::kSpectate)) ride(character, context);
  run_abilities(character, command, context);
  steer(character, command, context);
  const bool walks = character.mode == Mode::kWalk;
  const bool stood = character.grounded;
  travel(character, command.crouch && (walks || is_ability(character.mode)), character.feet.y - start.y, context);

  if (character.platform != platform) change_platform(character, platform, context);
  if (walks && stood && !character.grounded && character.velocity.y <= 0)
    character.memory[kCoyoteLeft] = context.rules.coyote_ticks + 1;
  if (walks && character.grounded && !was_grounded) fire(character, Effect::kLanded);
  turn(character, command, context.rules);
  use_volumes(character, start, context, watched);
  if (!is_ability(character.mode))
    character.animations[0].clip = static_cast<std::uint8_t>(gait_of(character, context.rules));
}

}  // namespace sightline
