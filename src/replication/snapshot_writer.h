// The server's end of replication.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "replication/ring.h"
#include "replication/snapshot_format.h"

namespace sightline {

/// Every entity's recent states. They are the same for all clients, so they are kept once.
class EntityHistory {
 public:
  explicit EntityHistory(std::size_t entities) : entities_(entities) {}

  std::size_t capacity() const { return entities_; }
  /// Starts a tick, on which no entity exists until it is set.
  void begin(Tick tick) { ticks_.claim(tick.count).assign(entities_, std::nullopt); }
  void set(Tick tick, EntityId id, const EntityState& state) { (*ticks_.find(tick.count))[id] = state; }

  const EntityState* find(Tick tick, EntityId id) const {
    const auto* row = ticks_.find(tick.count);
    return row != nullptr && (*row)[id] ? &*(*row)[id] : nullptr;
  }

 private:
  std::size_t entities_;
  Ring<std::vector<std::optional<EntityState>>, SnapshotLimits::kHistory> ticks_;
};

/// Writes one client's snapshots, and remembers what that client is known to hold.
class SnapshotWriter {
 public:
  explicit SnapshotWriter(std::size_t entities) : runs_(entities) {}

  /// Starts a snapshot, on every tick. `visible` is ascending. An entity that goes whole takes `trail` ticks with it.
  void begin(Tick tick, const OwnerState& owner, std::span<const EntityId> visible, int trail);
  bool finished() const { return !unwritten_from_; }

  /// Fills the rest of a packet with as much of the snapshot as fits. Each such part decodes without the others.
  void write_part(BitWriter& out, std::int64_t sequence, const EntityHistory& history);

  void acknowledge(std::int64_t sequence);

 private:
  /// An unbroken stretch of snapshots that had an entity's current state in them.
  struct Run {
    Tick first;
    std::optional<Tick> last;
    std::optional<Tick> acknowledged;
  };

  struct Part {
    Tick tick;
    bool has_owner = false;
    EntityId begin = 0;
    EntityId end = 0;
  };

  void write_owner(BitWriter& out) const;
  void write_entity(BitWriter& out, EntityId id, const EntityHistory& history, std::int64_t& last_age);

  Tick tick_;
  int trail_ = 0;
  std::vector<EntityId> visible_;
  std::size_t written_ = 0;
  std::optional<EntityId> unwritten_from_;
  bool owner_written_ = false;
  std::vector<Run> runs_;
  Ring<OwnerState, SnapshotLimits::kHistory> owner_states_;
  std::optional<Tick> owner_acknowledged_;
  Ring<Part, 512> parts_;
};

}  // namespace sightline
