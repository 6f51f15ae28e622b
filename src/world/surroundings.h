// The solids near one place, gathered once and then swept against many times.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "world/solids.h"

namespace sightline {

/// Every position here is relative to the origin given to gather(), so precision is the same all over a level.
///
/// Bodies keep a gap from solids. A sweep collides at kContactGap but stops at kRestGap, so a body sliding along a
/// surface passes over the seams in it, and a position rounded for the wire is still outside the walls.
class Surroundings {
 public:
  static constexpr float kContactGap = 0.003F;
  static constexpr float kRestGap = 0.006F;

  struct Nearby {
    Box bounds;
    /// What the facets' offsets are measured from.
    Vec3 center;
    std::span<const Facet> facets;
    float lowest_ground = 0;
    std::uint32_t index = 0;
  };

  struct Contact {
    /// How much of the motion can be made.
    float fraction = 0;
    Vec3 normal;
  };

  enum class Order : std::uint8_t { kFixed, kAny };

  /// Finds all that a body could touch while it stays within `range`.
  void gather(const Solids& solids, Vec3 origin, const Box& range, Order order = Order::kFixed);

  std::span<const Nearby> nearby() const { return nearby_; }

  /// The first contact of a moving box. A box that starts too close to a solid may move away from it or along it.
  std::optional<Contact> sweep(const Box& body, Vec3 motion) const;

  /// If the box is within `gap` of a solid, the shortest move that frees it from the one it is deepest in.
  std::optional<Vec3> escape(const Box& body, float gap) const;

 private:
  std::vector<std::uint32_t> found_;
  std::vector<Nearby> nearby_;
};

}  // namespace sightline
