// Keeps sending one viewer's targets for a while after they were last visible, so that they do not flicker.
#pragma once

#include <vector>

#include "sight/id_set.h"
#include "sightline/types.h"

namespace sightline {

class Hold {
 public:
  Hold(Seconds duration, std::size_t max_targets)
      : duration_(static_cast<float>(duration.count())),
        was_visible_(max_targets),
        held_(max_targets),
        left_(duration_ > 0 ? max_targets : 0) {}

  /// A target that has gone is forgotten, since its id may be given to another.
  void update(const IdSet& visible, const IdSet& present, Seconds elapsed) {
    if (left_.empty()) return;
    was_visible_.remove_all(visible);
    was_visible_.each([&](std::uint32_t id) { left_[id] = duration_; });
    held_.add_all(was_visible_);
    held_.remove_all(visible);
    held_.keep_only(present);
    const auto step = static_cast<float>(elapsed.count());
    held_.each([&](std::uint32_t id) {
      left_[id] -= step;
      // Half a step keeps rounding from deciding how many updates the hold lasts.
      if (!(left_[id] > -step / 2)) held_.remove(id);
    });
    was_visible_ = visible;
  }

  void forget() {
    was_visible_.clear();
    held_.clear();
  }

  /// Those that are sent for no other reason.
  const IdSet& held() const { return held_; }

 private:
  float duration_;
  IdSet was_visible_;
  IdSet held_;
  /// In seconds, for each held target.
  std::vector<float> left_;
};

}  // namespace sightline
