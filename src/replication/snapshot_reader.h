// The client's end of replication.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "replication/ring.h"
#include "replication/snapshot_format.h"

namespace sightline {

class SnapshotReader {
 public:
  /// What a part says besides its entities.
  struct Part {
    Tick tick;
    int trail = 0;
    std::optional<OwnerState> owner;
  };

  /// The two states to blend to draw an entity. They are the same one if it is to be held still.
  struct Bracket {
    const EntityState* from = nullptr;
    const EntityState* to = nullptr;
    float fraction = 0;
  };

  /// `near` is any tick within nine minutes of the server's, which the 16 bits on the wire are taken relative to.
  SnapshotReader(std::size_t entities, Tick near) : tracks_(entities), newest_(near) {}

  /// Returns nothing, and stores nothing, for a part that is damaged, late, or relative to a state that is not held.
  std::optional<Part> read(BitReader& in);

  std::size_t capacity() const { return tracks_.size(); }
  /// The state that was decoded for exactly this tick.
  const EntityState* find(Tick tick, EntityId id) const;
  /// Nothing if the entity is hidden or does not exist at that moment.
  std::optional<Bracket> bracket(EntityId id, const Moment& moment) const;

 private:
  /// A tick has no entry if its packet has not arrived, and an empty one if the entity was not in it.
  using Track = Ring<std::optional<EntityState>, SnapshotLimits::kHistory>;

  struct Sample {
    EntityId id = 0;
    Tick tick;
    std::optional<EntityState> state;
  };

  void read_owner(BitReader& in, Part& part) const;
  void read_entity(BitReader& in, EntityId id, const Part& part, std::int64_t& last_age);
  void store(const Part& part, EntityId begin, EntityId end);

  /// Null until the entity is first seen.
  std::vector<std::unique_ptr<Track>> tracks_;
  Ring<OwnerState, SnapshotLimits::kHistory> owner_states_;
  Tick newest_;
  std::vector<Sample> decoded_;
};

}  // namespace sightline
