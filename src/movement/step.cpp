#include "movement/step.h"

namespace sightline {
namespace {

constexpr int kMaxContacts = 6;
constexpr float kNegligible = 1e-5F;
// The share of the camera's lag behind a step that is made up in a second, and the least speed of doing so.
constexpr float kEyeRecoveryRate = 12;
constexpr float kEyeRecoverySpeed = 0.5F;

Vec3 moved_towards(Vec3 from, Vec3 to, float limit) {
  const float distance = length(to - from);
  return distance <= limit ? to : lerp(from, to, limit / distance);
}

Vec3 without_part_into(Vec3 v, Vec3 normal) { return v - normal * std::min(0.0F, dot(v, normal)); }

// A body part of the way through its move. Its position is relative to where the step began.
struct Progress {
  Vec3 feet;
  Vec3 velocity;
  // The height gained on stairs, which the camera takes gradually.
  float stepped = 0;
};

class Step {
 public:
  Step(Character& character, const Command& command, const Rules& rules, Surroundings& surroundings)
      : character_(character), command_(command), rules_(rules), surroundings_(surroundings) {}

  void run(const Solids& solids) {
    const float eye_lag = character_.height - rules_.above_eye - character_.eye_height;
    const float old_height = character_.height;
    const bool was_grounded = character_.grounded;
    accelerate();
    surroundings_.gather(solids, character_.feet, range());
    change_stance();

    const Vec3 motion = flat(now_.velocity) * rules_.dt;
    now_ = slide(now_, motion, character_.grounded);
    if (character_.grounded) {
      keep_to_ground(length(motion));
    } else {
      rise_or_fall();
    }
    if (!settle()) {
      now_ = {};
      character_.height = old_height;
      character_.grounded = was_grounded;
    }
    character_.feet += now_.feet;
    character_.velocity = quantized(now_.velocity);
    place_eye(eye_lag);
  }

 private:
  Box body_at(Vec3 feet) const { return Box::standing(feet, rules_.width, character_.height); }

  // All the space that this step can use.
  Box range() const {
    const float run = std::max(length(flat(now_.velocity)), rules_.speed) * rules_.dt;
    const float fall = (std::abs(now_.velocity.y) + rules_.gravity_per_tick) * rules_.dt;
    const float climb = run * rules_.steepest_rise + (character_.grounded ? rules_.ground_snap(run) : fall);
    return Box::standing({}, rules_.width, rules_.height).grown({run, climb, run});
  }

  void accelerate() {
    Vec3 wish = Vec3{static_cast<float>(command_.move_x), 0, static_cast<float>(command_.move_z)} / Command::kFullMove;
    if (length(wish) > 1) wish = normalized(wish);
    const bool steering = wish != Vec3{};
    const bool ducking = character_.grounded && character_.height < (rules_.height + rules_.crouched_height) / 2;
    const float rate = character_.grounded ? (steering ? rules_.acceleration : rules_.braking)
                                           : (steering ? rules_.air_acceleration : 0);
    now_.velocity = moved_towards(flat(character_.velocity), wish * (ducking ? rules_.crouched_speed : rules_.speed),
                                  rate * rules_.dt);
    now_.velocity.y = character_.velocity.y;
    if (character_.grounded && command_.jump) {
      now_.velocity.y = rules_.jump_speed;
      character_.grounded = false;
    }
  }

  void change_stance() {
    const float wanted = quantized(command_.crouch ? rules_.crouched_height : rules_.height);
    const float limit = quantized(rules_.crouch_rate * rules_.dt);
    float change = std::clamp(wanted - character_.height, -limit, limit);
    if (change > 0) {
      if (const auto ceiling = surroundings_.sweep(body_at({}), {0, change, 0})) {
        change = std::floor(change * ceiling->fraction / Character::kQuantum) * Character::kQuantum;
      }
    }
    character_.height += change;
  }

  // Moves as far as it can, and says what stopped it.
  std::optional<Surroundings::Contact> advance(Vec3& feet, Vec3 motion) const {
    const auto contact = surroundings_.sweep(body_at(feet), motion);
    feet += contact ? motion * contact->fraction : motion;
    return contact;
  }

  // Makes a horizontal motion: up slopes, along walls and, if allowed, onto one step.
  Progress slide(Progress at, Vec3 motion, bool may_step) const {
    std::optional<Progress> stepped_up;
    Vec3 last_wall;
    for (int i = 0; i < kMaxContacts && length(flat(motion)) > kNegligible; ++i) {
      const auto contact = advance(at.feet, motion);
      if (!contact) break;
      motion = flat(motion) * (1 - contact->fraction);
      if (rules_.is_ground(contact->normal)) {
        motion.y = std::max(0.0F, -dot(contact->normal, motion) / contact->normal.y);
        continue;
      }
      if (may_step && !stepped_up) stepped_up = step_up(at, motion);

      // A slope too steep to stand on is a wall, so that running at it gains no height.
      const Vec3 wall = normalized(flat(contact->normal));
      motion = without_part_into(motion, wall);
      at.velocity = without_part_into(at.velocity, wall);
      if (wall == Vec3{} || dot(motion, last_wall) < -kNegligible) {
        at.velocity = {0, at.velocity.y, 0};
        break;
      }
      last_wall = wall;
    }
    const Vec3 heading = normalized(flat(now_.velocity));
    return stepped_up && dot(stepped_up->feet - at.feet, heading) > 0 ? *stepped_up : at;
  }

  std::optional<Progress> step_up(Progress at, Vec3 motion) const {
    const float floor = at.feet.y;
    advance(at.feet, {0, rules_.step_height, 0});
    at = slide(at, motion, false);
    const auto landing = advance(at.feet, {0, floor - at.feet.y, 0});
    if (!landing || !rules_.is_ground(landing->normal)) return std::nullopt;
    at.stepped = at.feet.y - floor;
    return at;
  }

  void keep_to_ground(float distance_run) {
    Vec3 feet = now_.feet;
    const auto below = advance(feet, {0, -rules_.ground_snap(distance_run), 0});
    character_.grounded = below && rules_.is_ground(below->normal);
    if (character_.grounded) now_.feet = feet;
  }

  void rise_or_fall() {
    const float rise = rules_.fly(now_.velocity.y);
    const auto contact = advance(now_.feet, {0, rise, 0});
    if (!contact) return;
    if (rise > 0) {
      now_.velocity.y = std::min(now_.velocity.y, 0.0F);
    } else if (rules_.is_ground(contact->normal) || !slip(contact->normal, -rise * (1 - contact->fraction))) {
      now_.velocity.y = 0;
      character_.grounded = true;
    }
  }

  // Turns the rest of a fall into sliding down a steep slope. Returns false if the body comes to stand instead.
  bool slip(Vec3 normal, float drop) {
    const Vec3 downhill = normalized(flat(normal));
    const float run_per_drop = normal.y / length(flat(normal));
    const float top_speed = std::max(rules_.speed, length(flat(now_.velocity)));
    const float run_left = std::max(0.0F, top_speed * rules_.dt - length(flat(now_.feet)));
    // The slope takes the part of the fall that goes into it, and the extra millimetre clears its face.
    const float run = std::min(drop * run_per_drop + 0.001F, run_left);
    const bool blocked = advance(now_.feet, downhill * run).has_value();
    const float height = now_.feet.y;
    const auto below = advance(now_.feet, {0, -drop, 0});
    if (below && rules_.is_ground(below->normal)) return false;
    if (blocked && height - now_.feet.y < Character::kQuantum) return now_.velocity.y > -rules_.wedged_speed;

    const Vec3 along = without_part_into(now_.velocity, normal);
    const float speed = length(flat(along));
    now_.velocity = speed > top_speed ? along * (top_speed / speed) : along;
    now_.velocity.y = std::min(now_.velocity.y, 0.0F);
    return true;
  }

  // Rounds the position to one that is clear of every solid. Returns false if there is none nearby.
  bool settle() {
    constexpr float kComfortableGap = Surroundings::kContactGap + 0.001F;
    const Box allowed = Box{now_.feet, now_.feet}.grown(Rules::kMaxNudge);
    std::optional<Vec3> passable;
    Vec3 feet = quantized(now_.feet);
    for (int i = 0; i < 4 && allowed.contains(feet); ++i) {
      const std::optional<Vec3> escape = surroundings_.escape(body_at(feet), kComfortableGap);
      if (!escape || !surroundings_.escape(body_at(feet), Surroundings::kContactGap)) passable = feet;
      if (!escape) break;
      feet = quantized(feet + *escape + normalized(*escape) * Character::kQuantum);
    }
    if (passable) now_.feet = *passable;
    return passable.has_value();
  }

  // Any descent is taken out of the lag first, so that the camera does not dip after crossing a bump.
  void place_eye(float lag) const {
    lag += now_.stepped + std::min(0.0F, now_.feet.y - now_.stepped);
    lag -= std::max(lag * kEyeRecoveryRate, kEyeRecoverySpeed) * rules_.dt;
    const float resting = character_.height - rules_.above_eye;
    character_.eye_height = resting - quantized(std::clamp(lag, 0.0F, std::min(rules_.step_height, resting / 2)));
  }

  Character& character_;
  const Command& command_;
  const Rules& rules_;
  Surroundings& surroundings_;
  Progress now_;
};

}  // namespace

void step_character(Character& character, const Command& command, const Rules& rules, const Solids& solids,
                    Surroundings& scratch) {
  Step(character, command, rules, scratch).run(solids);
}

}  // namespace sightline
