// Keeps a loop to a steady rate in real time.
#pragma once

#include <thread>

#include "tools/timing.h"

namespace sightline::tools {

class Pacer {
 public:
  explicit Pacer(double rate) : period_(1 / rate), next_(stopwatch()) {}

  /// Sleeps until the next turn is due. After a stall it catches up, but on no more than a quarter of a second.
  void wait() {
    next_ = std::max(next_ + period_, stopwatch() - Seconds{0.25});
    std::this_thread::sleep_for(next_ - stopwatch());
  }

 private:
  Seconds period_;
  Seconds next_;
};

}  // namespace sightline::tools
