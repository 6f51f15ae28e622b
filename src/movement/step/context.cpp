#include "movement/step/context.h"

namespace sightline {

void StepContext::gather(const Character& character, const Box& range) const {
  surroundings.gather(solids, character.feet, range);
  if (character.mode == Mode::kSpectate) return;
  const std::size_t fixed = surroundings.nearby().size();
  add_solid_fixtures(character.feet, range);
  surroundings.add_bodies(bodies, range);
  if (surroundings.nearby().size() > fixed) surroundings.drop_enclosing(body(character));
}

void StepContext::add_solid_fixtures(Vec3 origin, const Box& range) const {
  const auto is_solid = [](const Installed& fixture) { return fixture.blocks(Blocks::kMovement); };
  for (const std::uint32_t slot : fixtures_near(range.moved(origin), is_solid)) {
    const Installed& fixture = scenery.slots()[slot];
    surroundings.add_fixture(fixture, slot, fixture.transform(tick), range);
  }
}

std::optional<Surroundings::Contact> StepContext::probe(const Character& character, Vec3 motion) const {
  Box range = body(character);
  range.add(range.moved(motion));
  gather(character, range);
  return surroundings.sweep(body(character), motion);
}

void throw_body(Character& character, Vec3 velocity) {
  character.velocity = quantized(no_longer_than(velocity, Character::kMaxSpeed));
  character.memory[kCoyoteLeft] = character.memory[kThrustLeft] = 0;
  if (character.velocity.y > 0) {
    character.grounded = false;
    character.platform = 0;
  }
  if (character.grounded) character.velocity.y = 0;
}

}  // namespace sightline
