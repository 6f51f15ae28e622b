// The two ends of a proof: where a camera or a target can be.
#pragma once

#include <array>
#include <vector>

#include "sight/flood.h"

namespace sightline {

/// The part of a reach that lies in certain cells. The reach may pass through a wall, while the cells stay on one side.
struct Region {
  Reach reach;
  std::vector<CellId> cells;
};

/// An exact region, and roomier ones around it that are kept until it leaves them. What is proved of two roomy
/// regions holds until one of them is replaced, which spares most pairs a proof on most ticks.
class NestedRegions {
 public:
  static constexpr std::size_t kTiers = 2;

  NestedRegions();

  /// Both take places relative to the graph's origin.
  void set_camera(Vec3 eye, const Reach& reach, const CellGraph& graph, Flood& flood);
  void set_target(const Box& box, const CellGraph& graph, Flood& flood);
  void reset();

  /// False if the region is not a number, is outside the cells, or is inside a solid. Nothing can be proved then.
  bool usable() const { return !exact_.cells.empty(); }
  const Region& exact() const { return exact_; }
  /// Tier 0 is the roomiest.
  const Region& roomy(std::size_t tier) const { return roomy_[tier]; }
  /// Whether the last change replaced that tier.
  bool replaced(std::size_t tier) const { return replaced_[tier]; }

 private:
  void refresh(Vec3 motion, Flood& flood);

  Region exact_;
  std::array<Region, kTiers> roomy_;
  std::array<bool, kTiers> replaced_{};
};

}  // namespace sightline
