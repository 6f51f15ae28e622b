// What the parts of a step share.
#pragma once

#include "movement/rules.h"
#include "world/scenery/scenery_data.h"
#include "world/surroundings.h"

namespace sightline {

struct DeclaredAbility : Ability::Declaration {
  std::shared_ptr<const Ability> ability;

  bool moves() const { return speed > 0 || rise > 0 || fall > 0; }
};

struct StepContext {
  /// Gathers every solid that stops this character within `range` of its feet.
  void gather(const Character& character, const Box& range) const;
  /// Adds the solid fixtures to what has been gathered round `origin`.
  void add_solid_fixtures(Vec3 origin, const Box& range) const;
  /// The first contact of the character's body, were it to make this motion.
  std::optional<Surroundings::Contact> probe(const Character& character, Vec3 motion) const;

  /// The slots of the fixtures that exist, pass `wanted(fixture)` and could touch the box. They are in order, since
  /// ties must not depend on the shape of a tree, and are valid until the next call.
  template <typename Wanted>
  std::span<const std::uint32_t> fixtures_near(const Box& box, const Wanted& wanted) const {
    slots.clear();
    scenery.each_near(box.grown(2 * Surroundings::kRestGap), [&](std::uint32_t slot) {
      if (scenery.slots()[slot].exists(tick) && wanted(scenery.slots()[slot])) slots.push_back(slot);
    });
    std::sort(slots.begin(), slots.end());
    return slots;
  }

  Box body(const Character& character, Vec3 feet = {}) const {
    return Box::standing(feet, rules.width, character.height);
  }

  const Rules& rules;
  const Solids& solids;
  const Scenery::Data& scenery;
  std::span<const DeclaredAbility> abilities;
  std::span<const Box> bodies;
  Tick tick;
  /// Scratch.
  Surroundings& surroundings;
  std::vector<std::uint32_t>& slots;
};

/// The places in Character::memory. The first five count ticks down.
enum Memory : std::uint8_t { kJumpWait, kCoyoteLeft, kBufferLeft, kThrustLeft, kLadderWait, kFlags };
/// What was so at the end of the last step.
enum Flag : std::uint8_t { kJumpHeld = 1, kOnPad = 2, kInTeleporter = 4, kBeingCrushed = 8 };

inline bool has(const Character& character, Flag flag) { return (character.memory[kFlags] & flag) != 0; }

/// Returns whether the flag has just come on.
inline bool set(Character& character, Flag flag, bool on) {
  const bool was = has(character, flag);
  character.memory[kFlags] = static_cast<std::uint8_t>((character.memory[kFlags] & ~flag) | (on ? flag : 0));
  return on && !was;
}

inline void fire(Character& character, Effect effect) {
  ++character.effects[static_cast<std::size_t>(effect) % kEffects];
}

inline bool is_ability(Mode mode) { return mode >= ability_mode(0); }

/// Gives a body a velocity that is not of its own making, which ends any jump that it was making or was owed.
void throw_body(Character& character, Vec3 velocity);

/// It cannot be held again for a moment.
inline void let_go_of_ladder(Character& character, const Rules& rules) {
  character.mode = Mode::kWalk;
  character.memory[kLadderWait] = rules.ticks(0.3F);
}

inline Vec3 no_longer_than(Vec3 v, float limit) {
  const float size = length(v);
  return size > limit ? v * (limit / size) : v;
}

inline Vec3 without_part_into(Vec3 v, Vec3 normal) { return v - normal * std::min(0.0F, dot(v, normal)); }

}  // namespace sightline
