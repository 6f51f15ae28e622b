// Judges a recording by casting rays, knowing nothing of how it was culled.
#pragma once

#include <cstdint>
#include <optional>

#include "sightline/jobs.h"
#include "tools/audit/embree_scene.h"
#include "tools/simulator/records.h"

namespace sightline::tools {

struct Verdict {
  struct Miss {
    Seconds time{0};
    PlayerId viewer{};
    PlayerId target{};
  };

  /// Frames, for each viewer and target, in which some of the target could be seen and the client did not have it.
  std::uint64_t missed_frames = 0;
  std::optional<Miss> first_miss;
  /// Times that a target came into view, and how many of those began with a missed frame.
  std::uint64_t sightings = 0;
  std::uint64_t late_sightings = 0;
  /// Pairs, on the ticks sampled, where none of the target could be seen from the viewer's true eye.
  std::uint64_t hidden_pairs = 0;
  std::uint64_t hidden_pairs_sent = 0;

  double leak() const {
    return hidden_pairs == 0 ? 0 : static_cast<double>(hidden_pairs_sent) / static_cast<double>(hidden_pairs);
  }
};

class Oracle {
 public:
  /// Leak is measured on one tick in this many, since it changes slowly.
  static constexpr std::size_t kLeakSampling = 4;

  explicit Oracle(const Level& level) : scene_(level, EmbreeScene::Use::kOracle) {}

  /// Tries the box's corners, the middles of its edges and faces, and some points that differ with `salt`.
  bool can_see(Vec3 eye, const Box& box, std::uint64_t salt) const;

  Verdict judge(const Recording& recording, JobSystem* jobs = nullptr) const;

 private:
  void judge_frames(const Recording& recording, PlayerId viewer, Verdict& verdict) const;
  void judge_leak(const Recording& recording, PlayerId viewer, Verdict& verdict) const;

  EmbreeScene scene_;
};

}  // namespace sightline::tools
