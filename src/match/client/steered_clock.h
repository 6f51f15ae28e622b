// A clock that follows the local one, at an offset that is eased towards an aim.
#pragma once

#include <algorithm>
#include <cmath>

namespace sightline {

/// All times are in ticks.
class SteeredClock {
 public:
  /// The most by which the clock runs fast or slow. Nobody notices this much.
  static constexpr double kMaxSkew = 0.04;

  double offset() const { return offset_; }
  void jump_to(double offset) { offset_ = offset; }

  /// Jumps if it is more than `tolerance` out, since easing would then take too long.
  void steer(double aim, double elapsed, double tolerance) {
    const double error = aim - offset_;
    offset_ += std::abs(error) > tolerance ? error : std::clamp(error, -kMaxSkew * elapsed, kMaxSkew * elapsed);
  }

 private:
  double offset_ = 0;
};

}  // namespace sightline
