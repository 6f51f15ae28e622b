#include "movement/reach/run_bound.h"

#include <array>
#include <numbers>

namespace sightline {
namespace {

constexpr float kDiagonal = std::numbers::sqrt2_v<float> / 2;
// Opposite directions are adjacent, in the order of Reach's axes.
constexpr std::array<float, 8> kX{1, -1, 0, 0, kDiagonal, -kDiagonal, kDiagonal, -kDiagonal};
constexpr std::array<float, 8> kZ{0, 0, 1, -1, kDiagonal, -kDiagonal, -kDiagonal, kDiagonal};

// The most that something can be along each direction.
using Limits = std::array<float, 8>;

// The worst that touching a solid can do to a velocity, from least to most.
enum class Effect : std::uint8_t {
  kNone,
  // Take away its part along one axis, or both.
  kStop,
  // Turn it, at the same speed.
  kTurn,
  // Bring it to the top speed, by sliding down a steep slope.
  kLaunch,
};

Effect effect_of(const Surroundings::Nearby& solid, const Box& space, const Rules& rules) {
  if (!solid.bounds.touches(space)) return Effect::kNone;
  const Vec3 center = flat(space.center() - solid.center);
  const Vec3 half = flat(space.size()) * 0.5F;
  Effect effect = Effect::kStop;
  for (const auto& [normal, offset] : solid.facets) {
    if (normal.y == 0 && dot(normal, center) - dot(magnitudes(normal), half) > offset) return Effect::kNone;
    if (rules.is_ground(normal)) continue;
    if (normal.x != 0 && normal.z != 0) effect = std::max(effect, Effect::kTurn);
    if (normal.y > 0) effect = Effect::kLaunch;
  }
  return effect;
}

class Runner {
 public:
  Runner(const Character& character, const Rules& rules) : rules_(rules), speed_(length(flat(character.velocity))) {
    for (std::size_t i = 0; i < kX.size(); ++i)
      velocity_[i] = kX[i] * character.velocity.x + kZ[i] * character.velocity.z;
  }

  void accelerate(bool may_be_grounded) {
    const float push = std::max(rules_.air_acceleration, may_be_grounded ? rules_.acceleration : 0) * rules_.dt;
    const float brake = may_be_grounded ? rules_.braking * rules_.dt : 0;
    const auto faster = [&](float v) {
      return std::max(std::max(v, std::min(v + push, rules_.speed)), std::min(v + brake, 0.0F)) + Character::kQuantum;
    };
    speed_ = faster(speed_);
    for (float& v : velocity_) v = faster(v);
  }

  void suffer(Effect effect) {
    if (effect == Effect::kLaunch) speed_ = std::max(speed_, rules_.speed + Character::kQuantum);
    if (effect >= Effect::kTurn) velocity_.fill(speed_);
    if (effect != Effect::kStop) return;
    for (std::size_t i = 0; i < 4; ++i) velocity_[i] = std::max(velocity_[i], 0.0F);
    for (std::size_t i = 4; i < 8; ++i) {
      const float along_an_axis = std::max(velocity_[kX[i] > 0 ? 0 : 1], velocity_[kZ[i] > 0 ? 2 : 3]);
      velocity_[i] = std::max(velocity_[i], along_an_axis * kDiagonal);
    }
  }

  // All that the body can touch in the coming move, at any height. Within one move it may be turned and go on.
  Box swept_space(Effect suffered) const {
    const auto edge = [&](std::size_t i) {
      const float run = suffered >= Effect::kTurn ? std::max(speed_, rules_.speed) : std::max(velocity_[i], 0.0F);
      return position_[i] + run * rules_.dt + rules_.width / 2 + 2 * Surroundings::kRestGap;
    };
    return {{-edge(1), -Level::kMaxCoordinate, -edge(3)}, {edge(0), Level::kMaxCoordinate, edge(2)}};
  }

  void move() {
    for (std::size_t i = 0; i < kX.size(); ++i) {
      position_[i] += velocity_[i] * rules_.dt + Rules::kMaxNudge / kDiagonal;
      furthest_[i] = std::max(furthest_[i], position_[i]);
    }
  }

  Reach reach() const {
    Reach reach = Box{{-furthest_[1], 0, -furthest_[3]}, {furthest_[0], 0, furthest_[2]}};
    for (const std::size_t axis : {3, 4}) {
      reach.max[axis] = std::min(reach.max[axis], furthest_[2 * axis - 2] / kDiagonal);
      reach.min[axis] = std::max(reach.min[axis], -furthest_[2 * axis - 1] / kDiagonal);
    }
    return reach;
  }

 private:
  const Rules& rules_;
  float speed_;
  Limits velocity_{};
  Limits position_{};
  Limits furthest_{};
};

}  // namespace

Reach bound_running(const Character& character, int ticks, int first_grounded,
                    std::span<const Surroundings::Nearby* const> obstacles, const Rules& rules) {
  Runner runner(character, rules);
  // Once something can have been touched, it is taken to be touched on every later tick.
  Effect worst = Effect::kNone;
  for (int tick = 1; tick <= ticks; ++tick) {
    runner.accelerate(tick > first_grounded);
    for (bool worsened = worst != Effect::kLaunch; worsened;) {
      const Effect before = worst;
      const Box space = runner.swept_space(worst);
      for (const Surroundings::Nearby* solid : obstacles) {
        if (worst == Effect::kNone || !solid->facets.empty()) worst = std::max(worst, effect_of(*solid, space, rules));
      }
      worsened = before < Effect::kTurn && worst == Effect::kTurn;
    }
    runner.suffer(worst);
    runner.move();
  }
  return runner.reach();
}

}  // namespace sightline
