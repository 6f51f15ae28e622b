#include "movement/step/riding.h"

#include "movement/step/settle.h"
#include "world/separation.h"

namespace sightline {
namespace {

constexpr int kMaxPushes = 8;
constexpr int kMaxSlides = 3;

const Installed* mover_of(Surroundings::Owner owner, const StepContext& context) {
  const std::span<const Installed> slots = context.scenery.slots();
  if (owner == Surroundings::kLevel || owner > slots.size()) return nullptr;
  const Installed& fixture = slots[owner - 1U];
  return fixture.exists(context.tick) && fixture.moves(context.tick) ? &fixture : nullptr;
}

// How far this tick moves the point of the fixture that was here. Without a turn it is exact.
Vec3 displacement(const Installed& fixture, Vec3 point, Tick tick) {
  const Transform before = fixture.transform(tick - 1);
  const Transform after = fixture.transform(tick);
  const Vec3 arm = point - before.position;
  return after.position - before.position +
         (fixture.fixture.motion.turn == 0 ? Vec3{} : after.turned(before.unturned(arm)) - arm);
}

class Ride {
 public:
  Ride(Character& character, const StepContext& context, const Shove& limit)
      : character_(character), context_(context), surroundings_(context.surroundings), limit_(limit) {}

  // Returns false if the body is left inside a fixture.
  bool run() {
    const Box range = context_.body(character_).grown({limit_.level, limit_.vertical, limit_.level});
    surroundings_.gather(context_.solids, character_.feet, range);
    context_.add_solid_fixtures(character_.feet, range);
    if (const Installed* platform = mover_of(character_.platform, context_)) carry(*platform);
    for (int i = 0; i < kMaxPushes; ++i) {
      const std::optional<Push> push = deepest_push();
      if (!push || push->motion == Vec3{}) break;
      slide(push->motion, push->owner);
    }
    const bool is_clear = settle(feet_, character_, context_);
    // What it cannot get out of passes through it, but nothing else does.
    if (!is_clear) surroundings_.drop_enclosing(context_.body(character_, feet_));
    if (is_clear || settle(feet_, character_, context_)) character_.feet += feet_;
    return is_clear;
  }

 private:
  struct Push {
    Vec3 motion;
    Surroundings::Owner owner = Surroundings::kLevel;
  };

  void carry(const Installed& platform) {
    slide(displacement(platform, character_.feet, context_.tick), character_.platform);
    if (platform.fixture.motion.turn == 0) return;
    character_.facing = quantized(
        character_.facing + yaw_between(platform.transform(context_.tick - 1), platform.transform(context_.tick)));
  }

  void slide(Vec3 motion, Surroundings::Owner mover) {
    for (int i = 0; i < kMaxSlides && motion != Vec3{}; ++i) {
      Vec3 end = no_longer_than(flat(feet_ + motion), limit_.level);
      end.y = std::clamp(feet_.y + motion.y, -limit_.vertical, limit_.vertical);
      motion = end - feet_;
      const auto contact = surroundings_.sweep(context_.body(character_, feet_), motion, mover);
      feet_ += contact ? motion * contact->fraction : motion;
      motion = contact ? without_part_into(motion * (1 - contact->fraction), contact->normal) : Vec3{};
    }
  }

  std::optional<Push> deepest_push() const {
    std::optional<Push> deepest;
    const Box body = context_.body(character_, feet_);
    for (const Surroundings::Nearby& solid : surroundings_.nearby()) {
      if (solid.owner == Surroundings::kLevel || !shallowest_side(solid, body.grown(kComfortableGap))) continue;
      const Vec3 way = way_out(solid, body.grown(Surroundings::kRestGap));
      if (!deepest || length(way) > length(deepest->motion)) deepest = {way, solid.owner};
    }
    return deepest;
  }

  // The shortest that the limit allows. A thin, fast wall may be mostly through the body, and must still push it ahead.
  Vec3 way_out(const Surroundings::Nearby& solid, const Box& box) const {
    const Installed* mover = mover_of(solid.owner, context_);
    const Vec3 heading =
        mover != nullptr ? normalized(displacement(*mover, character_.feet + box.center(), context_.tick)) : Vec3{};
    const Shove own = Shove::of(context_.scenery.slots()[solid.owner - 1U], context_);
    Vec3 best;
    float best_cost = Box::kFar;
    each_side(solid, box, [&](Vec3 normal, float distance) {
      const Vec3 way = normal * -distance;
      if (length(flat(way)) > own.level || std::abs(way.y) > own.vertical) return true;
      const bool backwards = dot(normal, heading) < -0.5F && -distance > Shove::kGraze;
      const float cost = -distance + (backwards ? 100.0F : 0) + (is_blocked(way, solid) ? 50.0F : 0);
      if (cost < best_cost) best = way;
      best_cost = std::min(best_cost, cost);
      return true;
    });
    return best;
  }

  // Whether something faces the way squarely, so that sliding along it would be no help.
  bool is_blocked(Vec3 way, const Surroundings::Nearby& solid) const {
    const auto contact = surroundings_.sweep(context_.body(character_, feet_), way, solid.owner);
    return contact && dot(contact->normal, normalized(way)) < -0.9F;
  }

  Character& character_;
  const StepContext& context_;
  Surroundings& surroundings_;
  Shove limit_;
  // From where the step began.
  Vec3 feet_;
};

}  // namespace

Shove Shove::of_moving(const Installed& fixture) {
  constexpr float kSliding = 1.5F;
  const float level = fixture.level_step + (fixture.is_square() ? 0 : fixture.vertical_step);
  return {kSliding * level + kGraze, kSliding * (fixture.level_step + fixture.vertical_step) + kGraze};
}

Shove Shove::of(const Installed& fixture, const StepContext& context) {
  if (fixture.appears(context.tick)) return of_appearing(context.rules);
  return fixture.moves(context.tick) ? of_moving(fixture) : Shove{kGraze, kGraze};
}

Vec3 platform_velocity(std::uint16_t platform, Vec3 feet, const StepContext& context) {
  const Installed* mover = mover_of(platform, context);
  if (mover == nullptr) return {};
  const Vec3 moved = displacement(*mover, feet, context.tick);
  Vec3 limited = no_longer_than(flat(moved), mover->level_step);
  limited.y = std::clamp(moved.y, -mover->vertical_step, mover->vertical_step);
  return limited / context.rules.dt;
}

void ride(Character& character, const StepContext& context) {
  const auto is_stirring = [&](const Installed& fixture) {
    return fixture.blocks(Blocks::kMovement) && (fixture.moves(context.tick) || fixture.appears(context.tick));
  };
  const Box body = context.body(character, character.feet).grown(2 * Surroundings::kRestGap);
  Shove limit;
  for (const std::uint32_t slot : context.fixtures_near(body, is_stirring)) {
    const Installed& fixture = context.scenery.slots()[slot];
    if (!fixture.bounds(context.tick - 1, 1).touches(body)) continue;
    const Shove shove = Shove::of(fixture, context);
    limit = {std::max(limit.level, shove.level), std::max(limit.vertical, shove.vertical)};
  }
  const bool crushed = limit.level > 0 && !Ride(character, context, limit).run();
  if (set(character, kBeingCrushed, crushed)) fire(character, Effect::kCrushed);
}

}  // namespace sightline
