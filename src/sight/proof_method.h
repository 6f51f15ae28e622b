// Culling by proof: a target is withheld only if no segment from the camera's region to the target's can be clear.
#pragma once

#include <array>
#include <vector>

#include "sight/method.h"
#include "sight/region.h"

namespace sightline {

class ProofMethod : public Method {
 public:
  ProofMethod(const CellGraph& graph, const SightSettings& settings);

  void prepare(std::span<const Viewer> viewers, const Targets& targets, Seconds elapsed) override;
  void cull(const Viewer& viewer, const Targets& targets, IdSet& visible, std::size_t worker) override;

 private:
  /// What is known of one viewer's roomy region and the targets' in the same tier.
  struct Leases {
    IdSet tried;
    IdSet hidden;
  };

  struct ViewerState {
    NestedRegions regions;
    std::array<Leases, NestedRegions::kTiers> leases;
    IdSet was_visible;
    /// For each target that was visible, in how many updates it is next examined.
    std::vector<std::uint8_t> rest;
    std::uint64_t last_update = 0;
  };

  Box bounds_over(const Target& target, std::uint32_t trail) const;
  bool is_hidden(const Region& camera, const Target& target, std::uint32_t trail, Flood& flood) const;
  void expire_leases(ViewerState& state) const;
  bool takes_lease(ViewerState& state, std::uint32_t target, Flood& flood) const;

  const CellGraph& graph_;
  std::uint64_t update_ = 0;
  std::uint8_t rest_ = 1;
  std::vector<Flood> floods_;
  std::vector<ViewerState> viewers_;
  std::vector<NestedRegions> targets_;
  /// For each tier, the targets whose region was replaced in this update.
  std::array<IdSet, NestedRegions::kTiers> replaced_;
};

}  // namespace sightline
