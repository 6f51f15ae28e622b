// One update's viewers and targets: checked, copied and indexed by id.
#pragma once

#include <vector>

#include "sight/id_set.h"
#include "sightline/sight.h"

namespace sightline {

class Roster {
 public:
  explicit Roster(const SightSettings& settings);

  /// After an error it is empty.
  std::optional<Error> take(const Scene& scene);

  const IdSet& viewers() const { return viewer_ids_; }
  /// Those that exist now, or did within some viewer's trail.
  const IdSet& targets() const { return target_ids_; }
  const Viewer& viewer(std::uint32_t id) const { return viewers_[id]; }
  /// Its `bounds` hold only the present box.
  const Target& target(std::uint32_t id) const { return targets_[id]; }

  std::uint32_t longest_trail() const { return longest_trail_; }
  /// Everywhere that a target can be drawn by a viewer with this trail. Bounds that are not numbers become boundless.
  const Reach& extent(std::uint32_t target, std::uint32_t trail) const {
    return extents_[target * (longest_trail_ + 1) + trail];
  }

 private:
  std::optional<Error> take_viewers(std::span<const Viewer> viewers);
  std::optional<Error> take_targets(std::span<const Target> targets);

  IdSet viewer_ids_;
  IdSet target_ids_;
  IdSet named_targets_;
  std::vector<Viewer> viewers_;
  std::vector<Camera> cameras_;
  std::vector<Target> targets_;
  std::vector<Box> present_bounds_;
  std::uint32_t longest_trail_ = 0;
  std::vector<Reach> extents_;
};

}  // namespace sightline
