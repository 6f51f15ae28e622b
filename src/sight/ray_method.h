// The usual way to cull: a few rays from where the viewer is predicted to be. It is the baseline for the proof.
#pragma once

#include <vector>

#include "sight/method.h"

namespace sightline {

class RayMethod : public Method {
 public:
  RayMethod(const World& world, const SightSettings& settings);

  void prepare(std::span<const Viewer> viewers, const Targets& targets, Seconds elapsed) override;
  void cull(const Viewer& viewer, const Targets& targets, IdSet& visible, std::size_t worker) override;

 private:
  struct Points;

  Vec3 predicted_motion(Vec3 velocity, float lookahead) const;
  Points origins(const Viewer& viewer, float lookahead) const;
  Points aim_points(const Target& target, float lookahead) const;
  bool blocked(Vec3 from, Vec3 to) const;

  const World& world_;
  RaySettings settings_;
  float stud_;
  std::size_t max_targets_;
  Seconds now_{0};
  Seconds tick_{0};
  /// For each viewer and target.
  std::vector<Seconds> held_until_;
};

}  // namespace sightline
