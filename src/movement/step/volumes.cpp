#include "movement/step/volumes.h"

#include "movement/step/settle.h"
#include "world/separation.h"

namespace sightline {
namespace {

using Kind = Fixture::Kind;

// Calls `visit(slot, piece)` for each piece of a volume, from one kind to another, that the body touched on its way
// here. Returning false skips the rest of that volume.
template <typename Visit>
void each_touched(const Character& character, Vec3 from, Kind first, Kind last, const StepContext& context,
                  const Visit& visit) {
  const Box body = context.body(character);
  const Vec3 motion = character.feet - from;
  Box path = body;
  path.add(body.moved(-motion));
  const auto is_wanted = [&](const Installed& volume) {
    return volume.fixture.kind >= first && volume.fixture.kind <= last;
  };
  for (const std::uint32_t slot : context.fixtures_near(path.moved(character.feet), is_wanted)) {
    const Installed& volume = context.scenery.slots()[slot];
    context.surroundings.clear(character.feet);
    for (const Surroundings::Nearby& piece :
         context.surroundings.add_fixture(volume, slot, volume.transform(context.tick), path)) {
      const Box start = body.moved(-motion);
      const bool crossed = motion != Vec3{} && !shallowest_side(piece, start) && entry_into(piece, start, motion);
      if ((crossed || shallowest_side(piece, body)) && !visit(slot, piece)) break;
    }
  }
}

Vec3 direction_into(const Surroundings::Nearby& ladder, const Box& body) {
  Side best{{-1, 0, 0}};
  each_side(ladder, body, [&](Vec3 normal, float distance) {
    // Its broad faces are preferred to its edges, which a body that is off to one side may overlap less.
    const float depth = distance - 4 * dot(magnitudes(normal), ladder.bounds.size());
    if (std::abs(normal.y) < 0.7F && depth > best.distance) best = {normal, depth};
    return true;
  });
  return -normalized(flat(best.normal));
}

}  // namespace

Medium find_medium(const Character& character, const StepContext& context) {
  Medium medium;
  each_touched(character, character.feet, Kind::kLadder, Kind::kWater, context,
               [&](std::uint32_t slot, const Surroundings::Nearby& piece) {
                 if (context.scenery.slots()[slot].fixture.kind == Kind::kLadder) {
                   medium.ladder = direction_into(piece, context.body(character));
                   return false;
                 }
                 const auto holds = [&](float height) {
                   return shallowest_side(piece, {{0, height, 0}, {0, height, 0}}).has_value();
                 };
                 medium.swimming |= holds(context.rules.height / 2);
                 medium.submerged |= holds(context.rules.eye_height);
                 return true;
               });
  return medium;
}

bool pass_through(Character& character, const Fixture& teleporter, const StepContext& context) {
  // Fixtures are left out so that the place is the same on every tick, and sight can know it beforehand.
  if (!teleport(character, teleporter.destination, Among::kLevel, context)) return false;
  throw_body(character, teleporter.velocity);
  if (flat(teleporter.velocity) != Vec3{}) character.facing = quantized(Aim::along(teleporter.velocity).yaw);
  return true;
}

void use_volumes(Character& character, Vec3 from, const StepContext& context, std::vector<FixtureId>& watched) {
  const Fixture* pad = nullptr;
  const Fixture* teleporter = nullptr;
  const auto note = [&](std::uint32_t slot, const Surroundings::Nearby& /*piece*/) {
    const Fixture& fixture = context.scenery.slots()[slot].fixture;
    if (fixture.kind == Kind::kJumpPad) pad = &fixture;
    if (fixture.kind == Kind::kTeleporter) teleporter = &fixture;
    if (fixture.kind >= Kind::kKillVolume && character.mode != Mode::kSpectate)
      watched.push_back(context.scenery.id_of(slot));
    return false;
  };
  each_touched(character, from, Kind::kJumpPad, Kind::kTrigger, context, note);
  std::sort(watched.begin(), watched.end());
  if (character.mode == Mode::kSpectate || character.mode == Mode::kFly) pad = nullptr;
  if (set(character, kOnPad, pad != nullptr)) fire(character, Effect::kLaunched);
  if (pad != nullptr) throw_body(character, pad->velocity);
  if (set(character, kInTeleporter, teleporter != nullptr)) pass_through(character, *teleporter, context);
}

}  // namespace sightline
