// What the two ends of snapshot replication agree on. docs/protocol.md has the layout.
#pragma once

#include <cstdint>
#include <optional>

#include "replication/fields.h"

namespace sightline {

using EntityId = std::uint32_t;

/// What others are told of a body: feet (3), height, yaw, pitch and life.
using EntityState = Fields<7>;
inline constexpr FieldOrders<7> kEntityOrders{7, 6, 7, 5, 6, 4, 0};

/// What a client is told of itself: feet (3), velocity (3), height, eye height, footing, life, and two clock readings.
using OwnerState = Fields<12>;
inline constexpr FieldOrders<12> kOwnerOrders{9, 9, 9, 11, 11, 11, 8, 8, 0, 0, 0, 0};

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
