// Keeps one client's scenery up to date: each change goes in every snapshot until one of those is acknowledged.
#pragma once

#include "match/scenery_change.h"
#include "replication/ring.h"

namespace sightline {

class SceneryFeed {
 public:
  /// When not all fit, those nearest to `near` go first.
  void write(BitWriter& out, std::int64_t sequence, const Scenery::Data& scenery, Vec3 near);
  void acknowledge(std::int64_t sequence);

  /// Whether the last packet left some out.
  bool is_behind() const { return behind_; }

 private:
  struct Sent {
    std::size_t count = 0;
    std::array<std::uint16_t, kMaxSceneryChanges> slots;
    std::array<std::uint32_t, kMaxSceneryChanges> revisions;
  };

  /// By slot.
  std::vector<std::uint32_t> acknowledged_;
  /// The scenery's revision when the client was last known to have all of it.
  std::uint64_t complete_at_ = 0;
  /// Distances and slots.
  std::vector<std::pair<float, std::uint16_t>> owed_;
  /// Made when first needed, since many matches have no changes.
  std::unique_ptr<Ring<Sent, 256>> sent_;
  bool behind_ = false;
};

}  // namespace sightline
