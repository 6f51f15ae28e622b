#include "sightline/movement.h"

#include "movement/reach/eye_reach.h"
#include "movement/step.h"
#include "world/world_data.h"

namespace sightline {

struct Movement::State {
  std::shared_ptr<const World> world;
  Rules rules;
  Surroundings surroundings;
  EyeReach reach;
};

Result<Movement> Movement::create(std::shared_ptr<const World> world, const MovementSettings& settings) {
  if (!world) return Error{"movement needs a world"};
  if (auto error = settings.check()) return *error;
  return Movement(std::make_unique<State>(State{std::move(world), Rules(settings)}));
}

Movement::Movement(std::unique_ptr<State> state) : state_(std::move(state)) {}
Movement::Movement(Movement&&) noexcept = default;
Movement& Movement::operator=(Movement&&) noexcept = default;
Movement::~Movement() = default;

const MovementSettings& Movement::settings() const { return state_->rules; }

Box Movement::body(const Character& character) const {
  return Box::standing(character.feet, state_->rules.width, character.height);
}

std::optional<Character> Movement::place(Vec3 feet) {
  const Rules& rules = state_->rules;
  if (!Box{{}, {}}.grown(2 * Level::kMaxCoordinate).contains(feet)) return std::nullopt;
  Character character{.feet = quantized(feet), .height = quantized(rules.height)};
  character.eye_height = character.height - rules.above_eye;

  Surroundings& surroundings = state_->surroundings;
  const Box body = Box::standing({}, rules.width, character.height);
  surroundings.gather(state_->world->data().solids, character.feet, body.grown(rules.height));
  const auto is_free = [&](Vec3 offset) {
    return !surroundings.escape(body.moved(offset), Surroundings::kContactGap + 0.001F);
  };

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
    if (ground && rules.is_ground(ground->normal) && is_free(quantized(offset + drop * ground->fraction))) {
      offset = quantized(offset + drop * ground->fraction);
      character.grounded = true;
    }
    character.feet += offset;
    return character;
  }
  return std::nullopt;
}

void Movement::step(Character& character, const Command& command) {
  step_character(character, command, state_->rules, state_->world->data().solids, state_->surroundings);
}

Reach Movement::eye_reach(const Character& character, int ticks) {
  return state_->reach.find(character, std::max(ticks, 0), state_->rules, state_->world->data().solids);
}

}  // namespace sightline
