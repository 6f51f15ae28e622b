// One fixture's state on the wire. Changes travel with the snapshots, so that a client predicts from a snapshot with
// just the plans that the server had when it decided what that snapshot holds.
#pragma once

#include <vector>

#include "replication/bit_stream.h"
#include "world/scenery/scenery_data.h"

namespace sightline {

/// The most that one snapshot carries.
inline constexpr std::size_t kMaxSceneryChanges = 32;
inline constexpr int kMaxSceneryBits = 8 * 540;

/// `whole` is for a client that may not know what is in the slot. A list of changes ends with a clear flag.
void write_scenery_change(BitWriter& out, const Scenery::Data& scenery, std::size_t slot, bool whole);

class SceneryChanges {
 public:
  /// Takes untrusted bytes. Check the reader afterwards.
  void read(BitReader& in, const Scenery::Data& scenery);
  /// Applies those that are news.
  void apply(Scenery::Data& scenery) const;

 private:
  struct Change {
    std::size_t slot = 0;
    std::uint32_t revision = 0;
    bool whole = false;
    std::uint16_t generation = 0;
    /// Nothing for a slot that is empty, as far as a client is told.
    std::optional<Fixture> fixture;
    Timeline timeline;
  };

  std::vector<Change> changes_;
};

}  // namespace sightline
