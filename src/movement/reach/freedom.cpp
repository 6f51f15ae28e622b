#include "movement/reach/freedom.h"

namespace sightline {
namespace {

Freedom in_any_direction(float speed) { return {1, 1, speed, speed, speed}; }

Freedom of_solid(const Installed& solid, int ticks, const StepContext& context) {
  const Rules& rules = context.rules;
  Freedom freedom;
  if (!solid.blocks(Blocks::kMovement)) return freedom;
  if (solid.drift(context.tick, ticks)) {
    // The body is rounded once more in a tick on which it is moved, and may leave with the fixture's velocity.
    const Shove shove = Shove::of_moving(solid);
    freedom = {.from = 1,
               .level_from = 1,
               .speed = rules.top_speed + solid.level_step / rules.dt,
               .rise = rules.jump_speed + solid.vertical_step / rules.dt,
               .shove_level = shove.level + 1.5F * Rules::kMaxNudge,
               .shove_vertical = shove.vertical + Rules::kMaxNudge};
  }
  if (solid.timeline.from > context.tick) {
    freedom.add({.from = 1, .level_from = 1, .ejection = Shove::of_appearing(rules).level + 1.5F * Rules::kMaxNudge});
  }
  return freedom;
}

}  // namespace

Freedom Freedom::of_character(const Character& character, int ticks, int elapsed, const StepContext& context) {
  Freedom freedom;
  if (character.permitted.has(Mode::kFly) || character.permitted.has(Mode::kSpectate))
    freedom = in_any_direction(context.rules.fly_speed);
  for (std::size_t i = 0; i < context.abilities.size(); ++i) {
    const DeclaredAbility& ability = context.abilities[i];
    const int wait = character.mode == ability_mode(i) ? 1 : std::max(character.cooldowns[i] - elapsed, 1);
    if (!character.permitted.has(ability_mode(i)) || !ability.moves() || wait > ticks) continue;
    const auto from = static_cast<std::size_t>(wait);
    freedom.add({from, ability.speed > 0 ? from : kNever, ability.speed, ability.rise, ability.fall});
  }
  return freedom;
}

Freedom Freedom::of_fixture(const Installed& fixture, const Character& character, int ticks,
                            const StepContext& context) {
  const Rules& rules = context.rules;
  const Vec3 velocity = fixture.fixture.velocity;
  Freedom freedom;
  switch (fixture.fixture.kind) {
    case Fixture::Kind::kSolid: return of_solid(fixture, ticks, context);
    case Fixture::Kind::kJumpPad: return {1, 1, length(flat(velocity)), velocity.y, -velocity.y};
    case Fixture::Kind::kLadder:
      return character.permitted.has(Mode::kLadder) ? in_any_direction(rules.ladder_speed) : freedom;
    case Fixture::Kind::kWater:
      if (character.permitted.has(Mode::kSwim))
        freedom = {1, 1, rules.swim_speed, std::max(rules.swim_speed, rules.leap_speed), rules.swim_speed};
      return freedom;
    default: return freedom;
  }
}

void Freedom::add(const Freedom& other) {
  from = std::min(from, other.from);
  level_from = std::min(level_from, other.level_from);
  for (const auto limit : {&Freedom::speed, &Freedom::rise, &Freedom::fall, &Freedom::shove_level,
                           &Freedom::shove_vertical, &Freedom::ejection})
    this->*limit = std::max(this->*limit, other.*limit);
}

float Freedom::run(const Character& character, int ticks, const Rules& rules) const {
  return rules.run_at(rules.fastest(std::max(length(flat(character.velocity)), speed), ticks)) + shove_level;
}

float Freedom::lift(const Character& character, const Rules& rules) const {
  return (std::max({rise, character.velocity.y, rules.jump_speed}) + kQuantum) * rules.dt + shove_vertical +
         Rules::kMaxNudge;
}

float Freedom::drop(const Character& character, std::size_t tick, const Rules& rules) const {
  const float fastest =
      std::max(fall, -character.velocity.y) + (rules.gravity_per_tick + kQuantum) * static_cast<float>(tick);
  return fastest * rules.dt + shove_vertical + Rules::kMaxNudge;
}

}  // namespace sightline
