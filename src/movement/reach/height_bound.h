// How high and how low a character's feet can get. All heights are relative to where they begin.
#pragma once

#include <span>
#include <vector>

#include "movement/rules.h"
#include "world/surroundings.h"

namespace sightline {

class HeightBound {
 public:
  /// Starts a bound over this many ticks. Returns a guess that ignores the level. Only its heights matter.
  Box in_free_flight(const Character& character, int ticks, const Rules& rules);

  /// The true bound, given every solid that the body could touch. Only its heights matter.
  Box on_ground(const Character& character, std::span<const Surroundings::Nearby> nearby, const Rules& rules);

  /// After on_ground(): the body cannot be on the ground at the end of an earlier tick than this. The start is tick 0.
  int first_grounded_tick() const { return first_grounded_; }

 private:
  struct Heights {
    float min = 0;
    float max = 0;
  };

  struct Ground {
    const Surroundings::Nearby* solid = nullptr;
    /// Before this the body is too far away.
    std::size_t first_tick = 0;
  };

  struct Bound {
    /// Of the ground that the body can have stood on by the end of a tick.
    Heights ground;
    /// Of its feet, on the ground or off it.
    Heights feet;
  };

  void list_grounds(std::span<const Surroundings::Nearby> nearby, float run, const Rules& rules);
  void land(std::size_t tick, Heights& air, bool may_wedge, float run, const Rules& rules);
  static Heights heights_on(const Surroundings::Nearby& solid, float distance, const Rules& rules);

  /// By tick.
  std::vector<Bound> bounds_;
  /// By ticks since leaving the ground: the most that a jump has risen, and the furthest that a fall has dropped.
  std::vector<float> jumped_{0};
  std::vector<float> dropped_{0};
  std::vector<Ground> grounds_;
  int first_grounded_ = 0;
};

}  // namespace sightline
