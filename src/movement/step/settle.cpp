#include "movement/step/settle.h"

namespace sightline {

bool settle(Vec3& feet, const Character& character, const StepContext& context) {
  const Surroundings& surroundings = context.surroundings;
  const Box allowed = Box{feet, feet}.grown(Rules::kMaxNudge);
  std::optional<Vec3> passable;
  Vec3 tried = quantized(feet);
  for (int i = 0; i < 4 && allowed.contains(tried); ++i) {
    const Box body = context.body(character, tried);
    const std::optional<Vec3> escape = surroundings.escape(body, kComfortableGap);
    if (!escape || !surroundings.escape(body, Surroundings::kContactGap)) passable = tried;
    if (!escape) break;
    tried = quantized(tried + *escape + normalized(*escape) * kQuantum);
  }
  if (passable) feet = *passable;
  return passable.has_value();
}

std::optional<Foothold> find_foothold(Vec3 feet, Among among, const StepContext& context) {
  if (!Box{{}, {}}.grown(2 * Level::kMaxCoordinate).contains(feet)) return std::nullopt;
  const Rules& rules = context.rules;
  Surroundings& surroundings = context.surroundings;
  const Vec3 origin = quantized(feet);
  const Box body = Box::standing({}, rules.width, quantized(rules.height));
  surroundings.gather(context.solids, origin, body.grown(rules.height));
  if (among == Among::kLevelAndFixtures) context.add_solid_fixtures(origin, body.grown(rules.height));
  const auto is_free = [&](Vec3 offset) { return !surroundings.escape(body.moved(offset), kComfortableGap); };

  // Back out of whatever is in the way; where that fails, as in a heap of solids, try again from higher up.
  constexpr int kLifts = 16;
  for (int lift = 0; lift < kLifts; ++lift) {
    Vec3 offset = quantized(Vec3{0, rules.height * static_cast<float>(lift) / kLifts, 0});
    for (int push = 0; push < 8 && !is_free(offset); ++push) {
      offset = quantized(offset + surroundings.escape(body.moved(offset), Surroundings::kRestGap).value_or(Vec3{}));
    }
    // Being pushed down is being pushed through the floor.
    if (!is_free(offset) || length(offset) > rules.height || offset.y < -rules.step_height) continue;

    const Vec3 drop{0, -0.06F, 0};
    const auto ground = surroundings.sweep(body.moved(offset), drop);
    const Vec3 dropped = ground ? quantized(offset + drop * ground->fraction) : offset;
    if (ground && rules.is_ground(ground->normal) && is_free(dropped))
      return Foothold{origin + dropped, true, ground->owner};
    return Foothold{origin + offset};
  }
  return std::nullopt;
}

void put_down(Character& character, const Foothold& foothold, const Rules& rules) {
  character.feet = foothold.feet;
  character.grounded = foothold.grounded;
  character.platform = foothold.platform;
  character.eye_height = character.height - rules.above_eye;
  // One who arrives in a teleporter must leave it before it works, so that two can lead to each other.
  set(character, kInTeleporter, true);
  throw_body(character, {});
}

bool teleport(Character& character, Vec3 feet, Among among, const StepContext& context) {
  const std::optional<Foothold> foothold = find_foothold(feet, among, context);
  if (!foothold) return false;
  put_down(character, *foothold, context.rules);
  ++character.life;
  fire(character, Effect::kTeleported);
  return true;
}

}  // namespace sightline
