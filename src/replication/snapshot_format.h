// What the two ends of snapshot replication agree on. docs/protocol.md has the layout.
#pragma once

#include <cstdint>
#include <optional>

#include "replication/fields.h"

namespace sightline {

using EntityId = std::uint32_t;

/// What others are told of a body: feet (3), height, yaw, pitch, facing, stance, life and animations (4).
using EntityState = Fields<13>;
inline constexpr FieldOrders<13> kEntityOrders{7, 6, 7, 5, 6, 4, 4};

/// What a client is told of itself: its whole character, and two clock readings. Feet (3), velocity (3), facing, eye
/// height and height come first.
using OwnerState = Fields<66>;
inline constexpr FieldOrders<66> kOwnerOrders{9, 9, 9, 11, 11, 11, 8, 8, 8};

struct SnapshotLimits {
  static constexpr int kTrailBits = 5;
  /// Earlier ticks that go with an entity that is sent whole.
  static constexpr int kTrail = (1 << kTrailBits) - 1;
  /// Ticks of states that each end keeps.
  static constexpr std::size_t kHistory = 64;
  /// A packet that this many newer ticks have overtaken is dropped.
  static constexpr int kLateness = 16;
  /// So a baseline is still held when the latest usable packet that names it arrives.
  static constexpr int kBaselineAge = kHistory - kLateness - 1;
};

}  // namespace sightline
